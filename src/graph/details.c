#include "graph/details.h"

#include <stdlib.h>

GraphDetails *graph_details(PursuitGraph *graph) {
  if (!graph->details) {
    graph->details = g_atomic_rc_box_new0(GraphDetails);
    graph->details->strings = g_string_chunk_new(1024);
  }
  return graph->details;
}

static void details_clear(gpointer data) {
  GraphDetails *details = data;
  g_string_chunk_free(details->strings);
  g_free(details->labels);
  g_free(details->coords);
  g_free(details->points);
  g_free(details->cells);
  g_free(details->marked);
  if (details->params) g_array_unref(details->params);
}

void details_unref(GraphDetails *details) {
  g_atomic_rc_box_release_full(details, details_clear);
}

void graph_set_title(PursuitGraph *graph, const char *title, gsize length) {
  GraphDetails *details = graph_details(graph);
  details->title = g_string_chunk_insert_len(details->strings, title, (gssize)length);
}

const char *pursuit_graph_title(const PursuitGraph *graph) {
  return graph->details ? graph->details->title : NULL;
}

void graph_add_param(PursuitGraph *graph, const char *name, const char *value, gboolean optional) {
  GraphDetails *details = graph_details(graph);
  if (!details->params) details->params = g_array_new(FALSE, FALSE, sizeof(GraphParam));
  GraphParam param = {g_string_chunk_insert(details->strings, name),
                      g_string_chunk_insert(details->strings, value), optional};
  g_array_append_val(details->params, param);
}

const GraphParam *graph_params(const PursuitGraph *graph, guint32 *count) {
  const GArray *params = graph->details ? graph->details->params : NULL;
  *count = params ? params->len : 0;
  return params ? (const GraphParam *)(void *)params->data : NULL;
}

const Vertex *graph_marked(const PursuitGraph *graph, char mark, guint32 *count) {
  const GraphDetails *details = graph->details;
  guchar index = mark;
  *count = 0;
  if (!details || !details->marked || index >= MARK_COUNT) return NULL;
  *count = details->first_marked[index + 1] - details->first_marked[index];
  return details->marked + details->first_marked[index];
}

gboolean pursuit_graph_coords(const PursuitGraph *graph, PursuitVertex vertex, int *row,
                              int *column) {
  g_return_val_if_fail(vertex < graph->n, FALSE);
  if (!graph->details || !graph->details->coords) return FALSE;
  Cell cell = graph->details->coords[vertex];
  if (cell.row == NO_ROW) return FALSE;
  *row = cell.row;
  *column = cell.column;
  return TRUE;
}

gboolean pursuit_graph_extent(const PursuitGraph *graph, int *rows, int *columns) {
  if (!graph->details || !graph->details->coords) return FALSE;
  *rows = graph->details->rows;
  *columns = graph->details->columns;
  return TRUE;
}

int cell_compare(const void *a, const void *b) {
  const Cell *x = a, *y = b;
  if (x->row != y->row) return x->row < y->row ? -1 : 1;
  return (x->column > y->column) - (x->column < y->column);
}

Vertex graph_cell(const PursuitGraph *graph, int row, int column) {
  const GraphDetails *details = graph->details;
  if (!details || !details->cells) return PURSUIT_NO_VERTEX;
  Cell wanted = {.row = row, .column = column};
  const Cell *cell =
      bsearch(&wanted, details->cells, details->cell_count, sizeof(Cell), cell_compare);
  return cell ? cell->vertex : PURSUIT_NO_VERTEX;
}
