/* Edge lists: two vertices a row, and perhaps a label. */
#include "graph/formats/doubts.h"
#include "graph/formats/formats.h"

#include <math.h>

#define EXACT_INTEGERS 9e15

typedef struct {
  Input *input;
  GraphBuilder *builder;
  Heading heading;
  TextTable rows;
  Doubts *doubts; /* NULL if the user asked for an edge list */
  GString *scratch;
  VertexKey newest_name; /* so that each name is checked once */
} EdgeList;

/* Between blanks, as in a table, two quotes stand for one. The result lasts until the next call. */
static Text unquoted(EdgeList *list, const Row *row, Text cell) {
  if (row->separator != ' ' || cell.length > 2 * INPUT_MAX_NAME_BYTES || !text_has_any(cell, "\""))
    return cell;
  g_string_append_len(g_string_truncate(list->scratch, 0), cell.start, cell.length);
  g_string_replace(list->scratch, "\"\"", "\"", 0);
  return text_of(list->scratch->str);
}

static VertexKey read_vertex(EdgeList *list, const Row *row, gsize column) {
  Text name = row_cell(row, column);
  guint64 key, line = list->rows.lines.number;
  if (*name.start != '0' && text_to_count(name, &key) && key <= GRAPH_MAX_VERTICES) return key;
  double number;
  if (text_to_number(name, &number) && (text_contains(name, ".0") || text_contains(name, "+0")) &&
      fabs(number) < EXACT_INTEGERS && number == (gint64)number) /* 3.0 or 3E+00 */
    return graph_builder_vertex(list->builder, (Label){.number = (gint64)number});
  key = input_vertex(list->input, line, list->builder, unquoted(list, row, name));
  if (key <= list->newest_name) return key;
  list->newest_name = key;
  if (list->input->detected && !(row->quoted >> column & 1))
    doubts_check_name(list->input, line, name);
  return key;
}

/* networkx writes {'weight': 3}. The label is the value of 'label', or 'weight', or the first. */
static Text label_in_braces(Text cell) {
  const char *key = memmem(cell.start, cell.length, "'label':", strlen("'label':"));
  if (!key) key = memmem(cell.start, cell.length, "'weight':", strlen("'weight':"));
  const char *start = key ? key : cell.start, *colon = memchr(start, ':', text_end(cell) - start);
  if (!colon) return text_of("");
  Text rest = text_trim(text_between(colon + 1, text_end(cell)));
  gboolean quoted = text_starts(rest, "'");
  Text value = {rest.start + quoted, 0};
  while (text_end(value) < text_end(rest) && !strchr(quoted ? "'" : ",}", *text_end(value)))
    value.length++;
  return value;
}

/* networkx does not quote its braces, so a table's separator may have split them. */
static void join_braces(Row *row) {
  if (row->width <= 3 || !text_starts(row->cell[2], "{") || row->quoted || row->separator == ' ')
    return;
  row->cell[2] = text_between(memchr(row->line.start, '{', row->line.length), text_end(row->line));
  row->width = 3;
}

typedef enum { UNSAID, ONE_WAY, TWO_WAY } Direction;

/* Reads Gephi's column "Type", or turns "a -> b" into a row of two cells. */
static Direction take_direction(EdgeList *list, Row *row) {
  Text type = row_cell(row, list->heading.direction), sign = row->cell[1];
  if (row->width < 3 || !sign.length || g_ascii_isalnum(*sign.start) ||
      !text_among(sign, ARROWS " " LINES))
    return text_among(type, "directed")     ? ONE_WAY
           : text_among(type, "undirected") ? TWO_WAY
                                            : UNSAID;
  if (row->width > 3)
    input_fail(list->input, list->rows.lines.number, "expected one vertex on each side of \"%.*s\"",
               SHOWN(sign));
  row->cell[1] = row->cell[2];
  row->quoted = (row->quoted & 1) | (row->quoted >> 1 & 2);
  row->width = 2;
  return text_among(sign, ARROWS) ? ONE_WAY : TWO_WAY;
}

/* Whether the row is an edge. Below a table's header, only a line that cannot be one is a comment.
 */
static gboolean check_shape(EdgeList *list, const Row *row) {
  Input *input = list->input;
  guint64 line = list->rows.lines.number;
  gboolean has_ends =
      row_cell(row, list->heading.from).length && row_cell(row, list->heading.to).length;
  if (row->broken)
    return input_fail(input, line, "a quote or brace is left open, or text follows it");
  if (is_ignorable(row->line)) {
    if (!has_ends) return FALSE;
    if (text_starts(text_after(row->line, text_span(row->line, "#%/")), " "))
      return input_fail(input, line,
                        "this could be a comment or an edge; remove it, or quote its first cell");
  }
  if (list->heading.width && text_equal(row->line, list->heading.header))
    return input_fail(input, line,
                      "the header comes again; remove it, or put each graph in its own file");
  if (has_ends) return TRUE;
  const char *separator = row->separator == ' '    ? "blanks"
                          : row->separator == '\t' ? "a tab"
                          : row->separator == ','  ? "a comma"
                                                   : "a semicolon";
  return input_fail(
      input, line, "expected an edge of two vertices, separated by %s, but found \"%.*s\"%s",
      separator, SHOWN(row->line),
      list->heading.width
          ? ""
          : "; if each row is a vertex and its neighbours, use --input-format adjlist");
}

static void read_row(EdgeList *list, Row *row) {
  Input *input = list->input;
  guint64 line = list->rows.lines.number;
  join_braces(row);
  Direction direction = take_direction(list, row);
  if (!check_shape(list, row)) return;
  Edge edge = {read_vertex(list, row, list->heading.from), 0};
  edge.to = read_vertex(list, row, list->heading.to);
  if (list->doubts && !doubts_check_row(list->doubts, row, &list->rows)) return;
  Text label = row_cell(row, list->heading.label);
  label = text_starts(label, "{") ? label_in_braces(label) : unquoted(list, row, label);
  input_edge(input, line, list->builder, edge, label);
  if (direction == ONE_WAY) graph_builder_set_directed(list->builder, TRUE);
  if (direction == TWO_WAY)
    input_edge(input, line, list->builder, (Edge){edge.to, edge.from}, label);
}

static void read_rows(EdgeList *list) {
  TextTable *rows = &list->rows;
  gboolean first = TRUE, plain = list->heading.from == 0 && list->heading.to == 1;
  for (g_auto(Row) row = {0}; !list->input->error && table_take_row(rows, &row); first = FALSE) {
    read_row(list, &row);
    if (first) plain &= row.width == 2 && row_starts_with_numbers(&row);
    for (guint32 u, v; plain && !graph_builder_failed(list->builder) &&
                       lines_take_pair(&rows->lines, rows->separator, &u, &v);)
      graph_builder_add_edge(list->builder, u, v);
  }
}

static void read_edge_list(Input *input, gboolean has_header) {
  g_autoptr(GraphBuilder) builder = input_builder(input, input->directed);
  g_autoptr(GString) scratch = g_string_new(NULL);
  Heading heading = heading_find(table_of(input->source.lines, input->separator), has_header);
  Doubts doubts = {.input = input, .heading = &heading, .labels_only = has_header};
  EdgeList list = {input,
                   builder,
                   heading,
                   heading.body,
                   input->detected || has_header ? &doubts : NULL,
                   scratch,
                   GRAPH_MAX_VERTICES};
  TextTable ahead = heading.body;
  g_auto(Row) first = {0};
  if (heading.doubtful_line && input->detected)
    input_fail_ambiguous(input, heading.doubtful_line, "a header or title", "table", "an edge",
                         "edges");
  else if (!table_take_row(&ahead, &first))
    input_fail(input, heading.body.lines.number,
               "there is no graph here: the edge list has no edges");
  read_rows(&list);
  input->source.lines = list.rows.lines;
  g_autoptr(PursuitGraph) graph = input_build(input, ahead.lines.number, builder);
  if (graph && (!list.doubts || doubts_check_graph(&doubts, graph)))
    input_yield(input, ahead.lines.number, g_steal_pointer(&graph),
                heading.skipped ? "an edge list under a heading" : "an edge list");
}

void read_edges(Input *input) {
  read_edge_list(input, FALSE);
}

void read_table(Input *input) {
  read_edge_list(input, TRUE);
}
