/* Edge lists: two vertices a row, and perhaps a label. */
#include "graph/formats/formats.h"
#include "graph/formats/heading.h"

#include <math.h>

#define EXACT_INTEGERS 1e15

typedef struct {
  Input *input;
  GraphBuilder *builder;
  Heading heading;
  Row first;
  guint64 line;
  GString *scratch;
  VertexKey newest_name; /* so that each name is judged once */
} EdgeList;

static Text cell_at(const Row *row, gsize column) {
  return column < MIN(row->width, ROW_CELLS) ? row->cell[column] : text_of("");
}

/* The result lasts until the next call. */
static Text undouble_quotes(EdgeList *list, Text cell) {
  if (cell.length > 2 * INPUT_MAX_NAME_BYTES || !memchr(cell.start, '"', cell.length)) return cell;
  g_string_append_len(g_string_truncate(list->scratch, 0), cell.start, cell.length);
  g_string_replace(list->scratch, "\"\"", "\"", 0);
  return text_of(list->scratch->str);
}

static gboolean is_quoted(const Row *row, Text cell) {
  return cell.start > row->line.start && cell.start[-1] == '"';
}

/* What programs write for a missing value or edge. "Na" and "Nan" are left, as real names. */
static gboolean is_placeholder(Text name) {
  static const char *const words[] = {"NA",   "N/A",  "n/a",  "NaN",   "nan",  "inf",
                                      "null", "NULL", "None", "False", "FALSE"};
  for (gsize i = 0; i < G_N_ELEMENTS(words); i++)
    if (text_equal(name, text_of(words[i]))) return TRUE;
  return is_spreadsheet_error(name);
}

/* The marks of a line that was split in the wrong place, such as "(0" or "1 2". */
static gboolean is_fragment(Text name) {
  int open = 0;
  gboolean lettered = FALSE;
  for (gsize i = 0; i < name.length; i++) {
    char c = name.start[i];
    open += (c == '(' || c == '[') - (c == ')' || c == ']');
    lettered |= g_ascii_isalpha(c) || c == '(' || (guchar)c > 0x7f;
  }
  return open || text_ends(name, ':') || text_contains(name, "->") || *name.start == '{' ||
         (!lettered && (text_has_any(name, " ,;") || text_ends(name, '.') ||
                        text_span(name, "=|-") == name.length));
}

static VertexKey read_vertex(EdgeList *list, const Row *row, Text name) {
  guint64 key;
  if (*name.start != '0' && text_to_count(name, &key) && key <= GRAPH_MAX_VERTICES) return key;
  double number;
  if (text_to_number(name, &number) && (text_contains(name, ".0") || text_contains(name, "+0")) &&
      fabs(number) < EXACT_INTEGERS && number == (gint64)number) /* 3.0 or 3E+00 */
    return graph_builder_vertex(list->builder, (Label){.number = (gint64)number});
  key = input_vertex(list->input, list->line, list->builder, undouble_quotes(list, name));
  if (key <= list->newest_name) return key;
  list->newest_name = key;
  if (list->input->detected && !is_quoted(row, name) && (is_fragment(name) || is_placeholder(name)))
    input_fail(list->input, list->line,
               "\"%.*s\" does not look like a vertex; write two vertices a line, and quote "
               "the name if it is one",
               SHOWN(name));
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

/* Totals, or words below nothing but numbers. */
static gboolean looks_like_footer(const EdgeList *list, const Row *row) {
  if (text_starts(row->cell[0], "total")) return TRUE;
  if (list->newest_name > GRAPH_MAX_VERTICES || row->line.start == list->first.line.start ||
      text_is_number(cell_at(row, list->heading.to)))
    return FALSE;
  return row->width != list->first.width || !text_is_number(cell_at(row, list->heading.from));
}

static gboolean check_plausible(EdgeList *list, const Row *row) {
  Input *input = list->input;
  gboolean spaced = row->separator == ' ', headed = list->heading.skipped;
  gboolean uneven = row->width != list->first.width && MAX(row->width, list->first.width) > 3;
  if ((uneven && (spaced || !headed)) || (row->width > 4 && spaced && !headed))
    return input_fail(
        input, list->line,
        "this row has %zu cells, which does not fit an edge list; quote names that hold "
        "spaces, or choose --input-format lists or --input-format edges",
        row->width);
  if (spaced && !headed && row->width == 3 && text_among(row->cell[1], "to and"))
    return input_fail(
        input, list->line,
        "\"%.*s\" could be a vertex or a word between two; remove it, or use --input-format edges",
        SHOWN(row->cell[1]));
  if (looks_like_footer(list, row) && !lines_have_row(input->source.lines))
    return input_fail(input, list->line,
                      "this could be a footer or an edge; remove it, or use --input-format edges");
  return TRUE;
}

static gboolean check_shape(EdgeList *list, const Row *row) {
  Input *input = list->input;
  const Heading *heading = &list->heading;
  guint64 u, v;
  if (row->broken)
    return input_fail(input, list->line, "a quote or brace is left open, or text follows it");
  if (!cell_at(row, heading->from).length || !cell_at(row, heading->to).length)
    return input_fail(input, list->line, "expected an edge of two vertices, but found \"%.*s\"",
                      SHOWN(row->line));
  if (row->separator != list->first.separator &&
      (row_is_punctuated(row) || row_is_punctuated(&list->first)) && !row_to_pair(row, &u, &v))
    return input_fail(input, list->line,
                      "this row's cells are not separated as the first edge's are");
  return !input->detected || check_plausible(list, row);
}

static void read_row(EdgeList *list, const Row *row) {
  if (!check_shape(list, row)) return;
  const Heading *heading = &list->heading;
  Text to = cell_at(row, heading->to), label = cell_at(row, heading->label);
  Text kind = cell_at(row, heading->direction);
  gboolean one_way = text_among(kind, "directed"), two_way = text_among(kind, "undirected");
  if (row->width >= 3 && !g_ascii_isalnum(*to.start)) {
    gboolean arrow = text_among(to, ARROWS), line = text_among(to, LINES);
    if ((arrow || line) && row->width > 3) {
      input_fail(list->input, list->line, "expected one vertex on each side of \"%.*s\"",
                 SHOWN(to));
      return;
    }
    if (arrow || line) {
      to = row->cell[2];
      label = text_of("");
    }
    one_way |= arrow;
    two_way |= line;
  }
  Edge edge = {read_vertex(list, row, cell_at(row, heading->from)), 0};
  if (to.length) edge.to = read_vertex(list, row, to);
  label = text_starts(label, "{") ? label_in_braces(label) : undouble_quotes(list, label);
  input_edge(list->input, list->line, list->builder, edge, label);
  if (one_way) graph_builder_set_directed(list->builder, TRUE);
  if (two_way)
    input_edge(list->input, list->line, list->builder, (Edge){edge.to, edge.from}, label);
}

/* The vertex that a name may be another spelling of: 7 for "07", or for a full-width 7. */
static Vertex find_twin(const PursuitGraph *graph, const char *name) {
  g_autofree char *folded =
      g_str_is_ascii(name) ? NULL : g_utf8_normalize(name, -1, G_NORMALIZE_NFKC);
  Text plain = text_of(folded ? folded : name);
  guint64 number;
  if (text_to_count(text_after(plain, *plain.start == '+'), &number))
    return graph_find(graph, (Label){.number = number});
  return folded && g_str_is_ascii(folded) ? graph_find(graph, (Label){.name = folded})
                                          : PURSUIT_NO_VERTEX;
}

static gboolean check_spellings(Input *input, Lines body, const PursuitGraph *graph) {
  for (Vertex v = graph->n; v-- > 0 && graph_label(graph, v).name;) {
    Text name = text_of(graph_label(graph, v).name);
    Vertex twin = find_twin(graph, name.start);
    if (twin == PURSUIT_NO_VERTEX) continue;
    for (Row row; lines_take_row(&body, &row);)
      if (text_equal(row.cell[0], name) || text_equal(row.cell[1], name)) break;
    g_autofree char *other = pursuit_graph_label(graph, twin);
    return input_fail(input, body.number,
                      "%s and %s could be one vertex or two; spell them alike, or use "
                      "--input-format edges to keep both",
                      name.start, other);
  }
  return TRUE;
}

/* Whether every row starts with a whole graph. Names such as "Dan" and "Eric" are valid graph6
 * too, so some cell must hold more than letters. */
static gboolean tabulates_graph6(Lines body, gsize column) {
  gboolean punctuated = FALSE;
  for (Row row; lines_take_row(&body, &row);) {
    Text cell = cell_at(&row, column);
    if (!is_graph6(cell)) return FALSE;
    punctuated |= text_span(cell, G_CSET_A_2_Z G_CSET_a_2_z) < cell.length;
  }
  return punctuated;
}

static void read_rows(EdgeList *list) {
  Lines *lines = &list->input->source.lines;
  gboolean plain = list->heading.from == 0 && list->heading.to == 1 && list->first.width <= 3;
  Row row;
  while (!list->input->error) {
    for (guint32 u, v; plain && lines_take_pair(lines, &u, &v);)
      graph_builder_add_edge(list->builder, u, v);
    if (!lines_take_row(lines, &row)) break;
    list->line = lines->number;
    read_row(list, &row);
  }
}

static void read_edge_list(Input *input, gboolean has_header) {
  Lines *lines = &input->source.lines;
  g_autoptr(GraphBuilder) builder = input_builder(input, input->directed);
  g_autoptr(GString) scratch = g_string_new(NULL);
  EdgeList list = {input, builder, heading_find(*lines, has_header), .scratch = scratch,
                   .newest_name = GRAPH_MAX_VERTICES};
  if (list.heading.doubtful_line && input->detected) {
    input_fail_ambiguous(input, list.heading.doubtful_line, "a header or title", "table", "an edge",
                         "edges");
    return;
  }
  Lines ahead = *lines = list.heading.body;
  if (!lines_take_row(&ahead, &list.first)) {
    input_fail(input, lines->number, "there is no graph here: the edge list has no edges");
    return;
  }
  if (input->detected && tabulates_graph6(*lines, list.heading.from)) {
    input_fail(input, ahead.number,
               "each row starts with a graph in graph6; keep that column alone, or use "
               "--input-format edges if these are vertices");
    return;
  }
  read_rows(&list);
  g_autoptr(PursuitGraph) graph = input_build(input, ahead.number, builder);
  if (!graph || (input->detected && !check_spellings(input, list.heading.body, graph))) return;
  input_yield(input, ahead.number, g_steal_pointer(&graph),
              list.heading.skipped ? "an edge list under a heading" : "an edge list");
}

void read_edges(Input *input) {
  read_edge_list(input, FALSE);
}

void read_table(Input *input) {
  read_edge_list(input, TRUE);
}
