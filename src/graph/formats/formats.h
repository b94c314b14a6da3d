/* The readers, and the tests by which they know their own text. */
#pragma once

#include "graph/read/advice.h"
#include "graph/read/direction.h"
#include "graph/read/names.h"
#include "graph/read/table.h"

/* Yields at least one graph, or fails, or uses up some input. It is called again while lines are
 * left. Only read_json() and read_graph6() start before all the text is loaded. */
typedef void ReadFunction(Input *input);

ReadFunction read_json, read_judge, read_edges, read_lists, read_adjlist, read_matrix,
    read_matrix_market, read_pajek, read_pacman, read_sokoban, read_graph6, read_dimacs, read_dot,
    read_graphml, read_gml, read_map, read_maze, read_movingai;

#define CONVERT_IT "convert it to GraphML or an edge list, for example with networkx"

gboolean starts_json(Text line);
/* Whether JSON follows what is pasted along with it from a judge, such as "Example 1:". */
gboolean is_captioned_json(Lines lines);
/* Whether the line is one whole graph in graph6, sparse6 or digraph6. */
gboolean is_graph6(Text line);
gboolean is_lists(Lines lines);
gboolean is_map(Lines lines);
/* Whether brackets or "A =" start a matrix from numpy, Sage or MATLAB, and not JSON. */
gboolean is_printed_matrix(Lines lines);
/* Some collections write one '%'. */
#define MARKET_BANNER "(?:\\s*[#%].*\\n)*?\\s*%+\\s*MatrixMarket\\b"
/* MATLAB and Octave print a wide matrix in blocks, each under "Columns 1 through 13". */
#define MATLAB_BLOCKS GAP "(.*\\n" GAP "){0,3}?Columns 1 through "
/* The same matrix with one row a line, each on the line that it starts on. */
GString *unwrap_matrix(Lines lines);

/* How well rows fit the judge format. */
typedef struct {
  guint64 rows;
  guint64 misfits;    /* rows that are no edge among the vertices 0 to N */
  guint64 lone_cells; /* rows of one cell, which are not counted as misfits */
  gboolean all_fit;   /* there is no misfit, and the rows do not name both 0 and N */
  gsize widest;       /* the most cells in a row, if that is over 2 */
} EdgeFit;
/* Takes up to `most_rows` rows, as the edges of a graph on `n` vertices. */
EdgeFit measure_fit(Lines *lines, guint64 n, guint64 most_rows);
/* How many whole cases the lines are, under headers with these names; or 0. If there are any,
 * `marks_end`, which may be NULL, says whether "0 0" follows them. */
guint64 count_judge_cases(const Input *input, Lines lines, const char *names, gboolean *marks_end);

typedef enum { UNLIKELY, DOUBTFUL, CERTAIN } Likelihood;
Likelihood matrix_likelihood(Lines lines);

/* These read a graph, but do not yield it, so that a JSON record can hold one. Errors blame the row
 * that has the fault, unless the input's line is set. */
void parse_graph6(Input *input, Text text);
void parse_map(Input *input, Lines rows);
void parse_maze(Input *input, Lines rows);
