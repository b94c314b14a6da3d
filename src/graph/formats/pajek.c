/* Pajek: "*Vertices N" and their labels, then sections of edges between the numbers 1 to N. As in
 * GML, vertices are known by their labels if each has its own, and otherwise by their numbers. */
#include "graph/formats/formats.h"

#define MEMORY_PER_BYTE 12

typedef struct {
  Input *input;
  GraphBuilder *builder;
  guint64 n;
  VertexKey *keys;  /* by number - 1; NULL if the numbers are the labels */
  gboolean one_way; /* in this section */
  guint64 rows;     /* likewise */
} Pajek;

/* A word, or what stands in quotes. */
static Text take_token(Text *line) {
  const char *close =
      text_starts(*line, "\"") ? memchr(line->start + 1, '"', line->length - 1) : NULL;
  if (!close) return text_take_word(line);
  Text token = text_between(line->start + 1, close);
  *line = text_trim(text_between(close + 1, text_end(*line)));
  return token;
}

static guint64 take_number(Pajek *pajek, Text *line) {
  Text word = text_take_word(line);
  guint64 number;
  if (text_to_count(word, &number) && number >= 1 && number <= pajek->n) return number;
  input_fail(pajek->input, pajek->input->source.lines.number,
             "expected a vertex from 1 to %" G_GUINT64_FORMAT ", but found \"%.*s\"", pajek->n,
             SHOWN(word));
  return 1;
}

/* Takes the next line, unless it starts a section. */
static gboolean take_in_section(Input *input, Text *line) {
  Lines ahead = input->source.lines;
  if (input->error || !lines_take_content(&ahead, line) || *line->start == '*') return FALSE;
  input->source.lines = ahead;
  return TRUE;
}

static void read_vertices(Pajek *pajek) {
  Input *input = pajek->input;
  g_autoptr(GHashTable) numbers = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  for (Text line; take_in_section(input, &line);) {
    guint64 number = take_number(pajek, &line);
    Text label = take_token(&line);
    if (label.length)
      g_hash_table_insert(numbers, g_strndup(label.start, label.length), GUINT_TO_POINTER(number));
  }
  if (g_hash_table_size(numbers) != pajek->n) {
    graph_builder_add_range(pajek->builder, 1, pajek->n);
    return;
  }
  pajek->keys = g_new0(VertexKey, pajek->n);
  GHashTableIter iterator;
  g_hash_table_iter_init(&iterator, numbers);
  for (gpointer label, number; g_hash_table_iter_next(&iterator, &label, &number);) {
    VertexKey *key = &pajek->keys[GPOINTER_TO_UINT(number) - 1];
    if (*key)
      input_fail(input, input->source.lines.number, "vertex %u is listed twice",
                 GPOINTER_TO_UINT(number));
    *key = input_vertex(input, input->source.lines.number, pajek->builder, text_of(label));
  }
}

static void add_edge(Pajek *pajek, guint64 from, guint64 to, Text label) {
  guint64 line = pajek->input->source.lines.number;
  Edge edge = pajek->keys ? (Edge){pajek->keys[from - 1], pajek->keys[to - 1]} : (Edge){from, to};
  input_edge(pajek->input, line, pajek->builder, edge, label);
  /* A later arc may make the graph directed, so a two-way edge goes in both ways. */
  if (pajek->one_way)
    graph_builder_set_directed(pajek->builder, TRUE);
  else
    input_edge(pajek->input, line, pajek->builder, (Edge){edge.to, edge.from}, label);
}

/* "1 2 WEIGHT", and then pairs such as c Red, of which l gives the label. */
static void read_edge(Pajek *pajek, Text line) {
  guint64 from = take_number(pajek, &line), to = take_number(pajek, &line);
  Text rest = line, label = text_take_word(&rest);
  if (text_is_number(label))
    line = rest;
  else
    label = text_of("");
  while (line.length) {
    Text key = take_token(&line), value = take_token(&line);
    if (text_among(key, "l label")) label = value;
  }
  add_edge(pajek, from, to, label);
}

static void read_matrix_row(Pajek *pajek, Text line) {
  guint64 column = 0;
  for (double value; pajek->rows <= pajek->n && column < pajek->n; column++) {
    Text entry = text_take_word(&line);
    if (!text_to_number(entry, &value)) break;
    if (value != 0) add_edge(pajek, pajek->rows, column + 1, value == 1 ? text_of("") : entry);
  }
  if (column != pajek->n || line.length)
    input_fail(pajek->input, pajek->input->source.lines.number,
               "expected %" G_GUINT64_FORMAT " rows of as many numbers", pajek->n);
}

/* Returns whether it was a matrix. */
static gboolean read_section(Pajek *pajek, Text section) {
  Input *input = pajek->input;
  gboolean is_matrix = text_among(section, "*matrix");
  if (!is_matrix && !text_among(section, "*edges *arcs *edgeslist *arcslist"))
    input_fail(input, input->source.lines.number, "Pajek's \"%.*s\" is not supported here",
               SHOWN(section));
  pajek->one_way = !text_starts(section, "*edges");
  pajek->rows = 0;
  for (Text line; take_in_section(input, &line);) {
    pajek->rows++;
    if (is_matrix)
      read_matrix_row(pajek, line);
    else if (text_among(section, "*edges *arcs"))
      read_edge(pajek, line);
    else
      for (guint64 from = take_number(pajek, &line); line.length;)
        add_edge(pajek, from, take_number(pajek, &line), text_of(""));
  }
  if (is_matrix && pajek->rows < pajek->n) read_matrix_row(pajek, text_of(""));
  return is_matrix;
}

void read_pajek(Input *input) {
  Lines *lines = &input->source.lines;
  Text line;
  if (!lines_take_content(lines, &line)) return;
  if (text_starts(line, "*network")) lines_take_content(lines, &line);
  guint64 first_line = lines->number;
  g_autoptr(GraphBuilder) builder = input_builder(input, FALSE);
  Pajek pajek = {.input = input, .builder = builder};
  if (!text_among(text_take_word(&line), "*vertices") ||
      !text_to_count(text_take_word(&line), &pajek.n) || !pajek.n)
    input_fail(input, first_line, "expected Pajek's \"*Vertices N\"");
  if (input->error || !input_check_size(input, first_line, pajek.n, 0) ||
      !input_reserve(input, first_line, MEMORY_PER_BYTE * (lines->end - lines->at)))
    return;
  read_vertices(&pajek);
  gboolean has_matrix = FALSE;
  for (Lines ahead = *lines;
       !input->error && lines_take_content(&ahead, &line) && !text_starts(line, "*network");
       ahead = *lines) {
    *lines = ahead;
    has_matrix |= read_section(&pajek, text_take_word(&line));
  }
  g_free(pajek.keys);
  PursuitGraph *graph = input_build(input, first_line, builder);
  Edge one_sided; /* a matrix that has one stays directed */
  if (graph && has_matrix && graph->directed)
    graph_settle_direction(graph, input->directed, &one_sided);
  input_yield(input, first_line, graph, "Pajek");
}
