/* Edge lists: two vertices a row, and perhaps a label. */
#include "graph/formats/doubts.h"
#include "graph/formats/json.h"

#include <math.h>

#define EXACT_INTEGERS 9e15

typedef struct {
  Input *input;
  Heading heading;
  TextTable rows;
  Doubts *doubts; /* NULL if the user asked for an edge list */
  GString *scratch;
  guint64 unsaid_line;  /* of the first edge that does not say which way it goes */
  guint64 unknown_line; /* of the first that has some other word in the direction's column */
  gboolean has_one_way, has_two_way;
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
  guint64 key;
  if (*name.start != '0' && text_to_count(name, &key) && key <= GRAPH_MAX_VERTICES) return key;
  double number;
  if (text_to_number(name, &number) && (text_contains(name, ".0") || text_contains(name, "+0")) &&
      fabs(number) < EXACT_INTEGERS && number == (gint64)number) /* 3.0 or 3E+00 */
    return graph_builder_vertex(list->input->builder, (Label){.number = (gint64)number});
  return input_checked_vertex(list->input, unquoted(list, row, name), row->quoted[column]);
}

/* networkx writes {'weight': 3}. The label is the value of 'label', or 'weight', or the first. */
static Text read_attributes(EdgeList *list, Text dict, Direction *direction) {
  Text label = text_of(""), key, value;
  for (int best = 0; take_python_entry(&dict, &key, &value);) {
    Direction said = input_direction(list->input, key, value);
    int rank = text_among(key, "label") ? 3 : text_among(key, "weight") ? 2 : !said;
    if (said) *direction = said;
    if (rank > best) label = value;
    best = MAX(best, rank);
  }
  return label;
}

/* networkx does not quote its braces, so a table's separator may have split them. */
static void join_braces(Row *row) {
  if (row->width <= 3 || !text_starts(row->cell[2], "{") || row->quoted[2] || row->separator == ' ')
    return;
  row->cell[2] = text_between(memchr(row->line.start, '{', row->line.length), text_end(row->line));
  row->width = 3;
}

/* Reads the column that says the direction, or turns "a -> b" into a row of two cells. */
static Direction take_direction(EdgeList *list, Row *row) {
  const Heading *heading = &list->heading;
  Direction direction =
      row->width > 2 && heading->to == 1 ? direction_of_sign(row->cell[1]) : UNSAID;
  if (!direction)
    return input_direction(list->input, text_of(heading->direction_key),
                           row_cell(row, heading->direction));
  if (row->width > 3)
    input_refuse(list->input, "1,3,4", "expected one vertex on each side of \"%.*s\"",
                 SHOWN(row->cell[1]));
  row->cell[1] = row->cell[2];
  row->quoted[1] = row->quoted[2];
  row->width = 2;
  return direction;
}

/* Whether the row is an edge. Below a table's header, a comment is a line that cannot be one. */
static gboolean check_shape(EdgeList *list, const Row *row) {
  Input *input = list->input;
  gboolean has_ends =
      row_cell(row, list->heading.from).length && row_cell(row, list->heading.to).length;
  if (row->broken) return input_fail(input, "a quote or brace is left open, or text follows it");
  if (is_ignorable(row->line)) {
    if (!has_ends) return FALSE;
    if (text_starts(text_after(row->line, text_span(row->line, "#%/")), " "))
      return input_fail(input, "this could be a comment or an edge; remove it, or quote its name");
  }
  if (list->heading.width && text_equal(row->line, list->heading.header))
    return input_fail(input, "the header comes again; give each graph its own file");
  if (row->width > MAX(list->heading.width, 3) && !input->options.columns)
    return input_refuse(
        input, list->heading.width ? USUAL_COLUMNS : USUAL_COLUMNS USUAL_HEADERS "matrix adjlist",
        "this row has %zu cells, which is more than %s; a name that holds the "
        "separator needs quotes",
        row->width, list->heading.width ? "the header has" : "two vertices and a label");
  const char *separators[] = {"a tab", "a semicolon", "a comma", "blanks"};
  return has_ends ||
         input_refuse(input, list->heading.width ? NULL : USUAL_HEADERS "adjlist",
                      "expected an edge of two vertices, separated by %s, but found \"%.*s\"",
                      separators[strcspn(SEPARATORS, (char[]){row->separator, 0})],
                      SHOWN(row->line));
}

/* Once some edges say which way they go, silence or another word may mean either way. */
static void check_direction(EdgeList *list, const Row *row, Direction direction) {
  Input *input = list->input;
  list->has_one_way |= direction >= FORWARD;
  list->has_two_way |= direction == TWO_WAY;
  if (!direction && !list->unsaid_line) list->unsaid_line = input->line;
  if (!direction && !list->unknown_line && row_cell(row, list->heading.direction).length)
    list->unknown_line = input->line;
  if (input->directed) return;
  if (list->has_one_way && list->unsaid_line)
    input_refuse(input_at(input, list->unsaid_line), "directed",
                 "some edges say that they are one-way, and this one does not say");
  if (list->has_two_way && list->unknown_line && input->detected)
    input_refuse(input_at(input, list->unknown_line), "directed table",
                 "some edges say that they are two-way, and this one says something else, which "
                 "could mean one-way");
}

static void read_row(EdgeList *list, Row *row) {
  Input *input = input_at(list->input, list->rows.lines.number);
  join_braces(row);
  Direction direction = take_direction(list, row);
  if (!check_shape(list, row)) return;
  Edge edge = {read_vertex(list, row, list->heading.from), 0};
  edge.to = read_vertex(list, row, list->heading.to);
  if (list->doubts && !doubts_check_row(list->doubts, row, &list->rows)) return;
  Text label = row_cell(row, list->heading.label);
  if (!label.length) label = row_cell(row, list->heading.weight);
  label = text_starts(label, "{") ? read_attributes(list, label, &direction)
                                  : unquoted(list, row, label);
  input_edge_going(input, edge, label, direction);
  check_direction(list, row, direction);
}

static void read_rows(EdgeList *list) {
  TextTable *rows = &list->rows;
  gboolean first = TRUE, plain = list->heading.from == 0 && list->heading.to == 1;
  for (g_auto(Row) row = {0}; !list->input->error && table_take_row(rows, &row); first = FALSE) {
    read_row(list, &row);
    if (first) plain &= list->unsaid_line && row.width == 2 && row_starts_with_numbers(&row);
    for (guint32 u, v; plain && !graph_builder_failed(list->input->builder) &&
                       lines_take_pair(&rows->lines, rows->separator, &u, &v);)
      graph_builder_add_edge(list->input->builder, u, v);
  }
}

void read_edges(Input *input) {
  gboolean has_header = g_str_equal(input->format, "table");
  input_begin(input, input->directed);
  g_autoptr(GString) scratch = g_string_new(NULL);
  Heading heading = heading_find(input, has_header);
  gboolean has_doubts = input->detected || has_header;
  Doubts doubts = {.input = input, .heading = &heading};
  EdgeList list = {input, heading, heading.body, has_doubts ? &doubts : NULL, .scratch = scratch};
  TextTable ahead = heading.body;
  g_auto(Row) first = {0};
  input->line = heading.body.lines.number;
  if (heading.doubtful_line && input->detected)
    input_refuse(input_at(input, heading.doubtful_line), "table edges",
                 "this could be a header or title, or an edge");
  else if (heading.from == NO_COLUMN)
    input_refuse(input, USUAL_COLUMNS "1,3 3,4 matrix",
                 "the header \"%.*s\" does not say which columns are an edge's ends",
                 SHOWN(heading.header));
  else if (!table_take_row(&ahead, &first))
    input_fail(input, "there is no graph here: the edge list has no edges");
  read_rows(&list);
  gboolean headed = heading.body.lines.at != input->source.lines.at;
  input->source.lines = list.rows.lines;
  if (input_build(input) && has_doubts) doubts_check_graph(&doubts, input->graph);
  input_yield(input, ahead.lines.number, headed ? "an edge list under a heading" : "an edge list");
}
