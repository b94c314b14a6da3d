/* The graph as the rest of the library sees it. graph/builder.h makes one. */
#pragma once

#include <pursuit/graph.h>

#define GRAPH_MAX_VERTICES 20000000
#define GRAPH_MAX_EDGES 100000000

typedef PursuitVertex Vertex;

/* Compressed adjacency lists. The list of v is next[first[v]] .. next[first[v + 1] - 1], ascending
 * and without repeats. */
typedef struct {
  guint32 *first;
  Vertex *next;
} Adjacency;

/* Turns every arc of `count` lists round. `from.first` has count + 2 zeros, and each list of `from`
 * comes out ascending. Unless it is NULL, `numbers` gets each arc's index in `to` beside it. */
void adjacency_reverse(Adjacency to, gsize count, Adjacency from, guint32 *numbers);

/* What users call a vertex: `name`, or `number` if that is NULL. */
typedef struct {
  const char *name;
  gint64 number;
} Label;

/* A ruleset parameter that came with the graph. */
typedef struct {
  const char *name;
  const char *value; /* as -p takes it; a list is joined by commas */
  gboolean optional; /* it stood outside "params", so a ruleset without it ignores it */
} GraphParam;

/* The labels of the arc out.next[a] are text[first[a]] .. text[first[a + 1] - 1]. Both arrays are
 * NULL if no edge has a label. */
typedef struct {
  guint32 *first;
  const char **text;
} EdgeLabels;

typedef struct GraphDetails GraphDetails;

struct PursuitGraph {
  guint32 n;
  gboolean directed;
  Adjacency out;
  Adjacency into; /* the same arrays as `out` unless the graph is directed */

  /* The rest is private to src/graph. */
  gatomicrefcount references;
  guint32 edge_count;
  gint64 first_label;    /* v is called first_label + v, unless the details list labels */
  GraphDetails *details; /* NULL for a bare graph */
  EdgeLabels edge_labels;
  PursuitGraph *unedited; /* or NULL; an edited copy keeps it for the labels of removed edges */
  char *source;           /* a GRefString, or NULL */
  guint64 line;           /* 0 if the source has no lines */
  const char *reading;
};

/* Only an integer's usual spelling makes a number: "7" and "-7" do, "07" and "+7" are names. */
Label label_from_text(const char *text);
int label_compare(Label a, Label b);

/* A name lives as long as the graph. */
Label graph_label(const PursuitGraph *graph, Vertex vertex);
/* PURSUIT_NO_VERTEX if there is none. The name "7" finds the number 7. */
Vertex graph_find(const PursuitGraph *graph, Label label);

/* The vertex with these pursuit_graph_coords(), or PURSUIT_NO_VERTEX. */
Vertex graph_cell(const PursuitGraph *graph, int row, int column);
/* The vertices, ascending, on which a map or maze shows the character. */
const Vertex *graph_marked(const PursuitGraph *graph, char mark, guint32 *count);
const GraphParam *graph_params(const PursuitGraph *graph, guint32 *count);

/* Where out.next holds the edge, or NULL. */
const Vertex *graph_find_arc(const PursuitGraph *graph, Vertex from, Vertex to);
gboolean graph_has_edge(const PursuitGraph *graph, Vertex from, Vertex to);
/* As pursuit_graph_edge_labels(), for vertices that are known to exist. */
const char *const *graph_edge_labels(const PursuitGraph *graph, Vertex from, Vertex to,
                                     guint32 *count);

#define GRAPH_UNREACHABLE G_MAXUINT32

/* Fills distances[n] by breadth-first search: along &graph->out they are distances from `start`,
 * and along &graph->into distances to it. `queue` is room for n vertices. */
void graph_distances(const PursuitGraph *graph, const Adjacency *along, Vertex start,
                     guint32 *distances, Vertex *queue);
