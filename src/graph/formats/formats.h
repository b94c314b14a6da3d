/* The readers, and the tests by which they know their own text. */
#pragma once

#include "graph/read/input.h"

/* Yields at least one graph, or fails, or uses up some input. It is called again while lines are
 * left. Only read_json() and read_graph6() start before all the text is loaded. */
typedef void ReadFunction(Input *input);

ReadFunction read_json, read_judge, read_edges, read_table, read_lists, read_adjlist, read_matrix,
    read_matrix_market, read_pajek, read_pacman, read_graph6, read_dimacs, read_dot, read_graphml,
    read_gml, read_map, read_maze, read_movingai, read_movingai8;

gboolean starts_json(Text line);
/* Whether JSON follows what is pasted along with it from a judge, such as "Example 1:". */
gboolean is_captioned_json(Lines lines);
/* Whether the line is one whole graph in graph6, sparse6 or digraph6. */
gboolean is_graph6(Text line);
gboolean is_lists(Lines lines);
gboolean is_dimacs(Lines lines);
gboolean is_map(Lines lines);
gboolean is_movingai(Lines lines);
/* With `by_name`, the file's extension says so, and less evidence will do. */
gboolean is_matrix_market(Lines lines, gboolean by_name);
gboolean is_pacman(Lines lines, gboolean by_name);
/* Whether brackets or "A =" start a matrix from numpy, Sage or MATLAB, and not JSON. */
gboolean is_printed_matrix(Lines lines);
/* Whether MATLAB or Octave has printed a matrix in blocks, each under "Columns 1 through 13". */
gboolean is_wrapped_matrix(Lines lines);
/* The same matrix with one row a line, each on the line that it starts on. */
GString *unwrap_matrix(Lines lines);

typedef enum { UNLIKELY, DOUBTFUL, CERTAIN } Likelihood;
Likelihood matrix_likelihood(Lines lines);

/* For graphs inside a JSON record. Each is NULL after a failure. */
PursuitGraph *parse_graph6(Input *input, guint64 line, Text text);
/* Errors blame `line` if it is not 0, and otherwise the row's own. */
PursuitGraph *parse_map(Input *input, guint64 line, Lines rows);
PursuitGraph *parse_maze(Input *input, guint64 line, Lines rows);
