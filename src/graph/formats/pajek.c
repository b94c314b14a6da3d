/* Pajek: "*Vertices N" and their labels, then sections of edges between the numbers 1 to N. As in
 * GML, vertices are known by their labels if each has its own, and otherwise by their numbers. */
#include "graph/formats/formats.h"

#define MEMORY_PER_BYTE 12
/* What a project holds beside its networks. None of it is an edge. */
#define OTHER_OBJECTS "*partition *vector *permutation *cluster *hierarchy"

typedef struct {
  Input *input;
  guint64 n, first_mode; /* the vertices of a two-mode network's first side, or 0 */
  VertexKey *keys;       /* by number - 1; NULL if the numbers are the labels */
  GHashTable *relations; /* number -> name */
  Direction direction;   /* of this section */
  const char *relation;  /* the name of this section's or line's, or NULL */
} Pajek;

/* A word, or what stands in quotes. A time interval such as [1-5, 8] gives nothing, so the graph
 * has every edge that exists at some time. */
static Text take_token(Text *line) {
  if (*line->start == '[' && text_take_match(line, "\\[[-\\d*, ]+\\]\\s*", NULL, 0))
    return text_of("");
  const char *close =
      text_starts(*line, "\"") ? memchr(line->start + 1, '"', line->length - 1) : NULL;
  if (!close) return text_take_word(line);
  Text token = text_between(line->start + 1, close);
  *line = text_trim(text_between(close + 1, text_end(*line)));
  return token;
}

/* Takes the next line, unless it starts a section. */
static gboolean take_in_section(Input *input, Text *line) {
  Lines ahead = input->source.lines;
  Text next;
  if (input->error || !lines_take_content(&ahead, &next) || *next.start == '*') return FALSE;
  input->source.lines = ahead;
  *line = next;
  return TRUE;
}

static void read_vertices(Pajek *pajek) {
  Input *input = pajek->input;
  g_autoptr(GHashTable) numbers = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  for (Text line; take_in_section(input, &line);) {
    guint64 number = input_take_number(pajek->input, &line, pajek->n);
    Text label = take_token(&line);
    if (label.length)
      g_hash_table_insert(numbers, g_strndup(label.start, label.length), GUINT_TO_POINTER(number));
  }
  if (g_hash_table_size(numbers) != pajek->n) {
    graph_builder_add_range(pajek->input->builder, 1, pajek->n);
    return;
  }
  input->has_roster = TRUE;
  pajek->keys = g_new0(VertexKey, pajek->n);
  GHashTableIter iterator;
  g_hash_table_iter_init(&iterator, numbers);
  for (gpointer label, number; g_hash_table_iter_next(&iterator, &label, &number);) {
    VertexKey *key = &pajek->keys[GPOINTER_TO_UINT(number) - 1];
    if (*key) input_fail(input, "vertex %u is listed twice", GPOINTER_TO_UINT(number));
    *key = input_vertex(input, text_of(label));
  }
}

/* Reads the vertices' lines again, now that their keys are known: x and y follow each label. */
static void read_points(Pajek *pajek, Lines lines) {
  Input *input = pajek->input;
  for (Text line; !input->error && lines_take_content(&lines, &line) && *line.start != '*';) {
    guint64 number = input_take_number(input, &line, pajek->n);
    take_token(&line);
    Text x = text_take_word(&line);
    input_point(input, pajek->keys ? pajek->keys[number - 1] : number, x, text_take_word(&line),
                FALSE);
  }
}

/* The labels are the edge's own, or else its relation's name and then any weight but 1. */
static void add_edge(Pajek *pajek, guint64 from, guint64 to, Text label, Text weight) {
  Input *input = pajek->input;
  Edge edge = pajek->keys ? (Edge){pajek->keys[from - 1], pajek->keys[to - 1]} : (Edge){from, to};
  const char *relation = label.length ? NULL : pajek->relation;
  if (relation) input_edge_going(input, edge, text_of(relation), pajek->direction);
  if (!relation || !text_among(weight, "1 1.0"))
    input_edge_going(input, edge, label.length ? label : weight, pajek->direction);
}

/* "1 2 WEIGHT", and then pairs such as c Red, of which l gives the label. */
static void read_edge(Pajek *pajek, guint64 from, Text line) {
  guint64 to = input_take_number(pajek->input, &line, pajek->n);
  Text rest = line, label = text_of(""), weight = label;
  if (text_is_number(text_take_word(&rest))) weight = text_take_word(&line);
  if (text_is_number(text_take_word(&rest)) && weight.length)
    input_fail(pajek->input, "this edge has more than two vertices and a weight");
  while (line.length) {
    Text key = take_token(&line), value = key.length ? take_token(&line) : key;
    if (text_among(key, "l label")) label = value;
  }
  add_edge(pajek, from, to, label, weight);
}

/* In a list, a minus sign gives the edge the weight -1. */
static void read_list(Pajek *pajek, guint64 from, Text line) {
  while (line.length) {
    gboolean negative = *line.start == '-';
    line = text_after(line, negative);
    add_edge(pajek, from, input_take_number(pajek->input, &line, pajek->n), text_of(""),
             text_of(negative ? "-1" : ""));
  }
}

/* A two-mode matrix has a row for each vertex of the first side, and a column for each of the
 * second. A long row may go on over several lines. */
static void read_matrix_section(Pajek *pajek) {
  guint64 first = pajek->first_mode, rows = first ? first : pajek->n, row = 1, column = first;
  Text line = text_of("");
  while (!line.length && take_in_section(pajek->input, &line)) {
    Text rest = line;
    for (double value; row <= rows && column < pajek->n; line = rest) {
      Text entry = text_take_word(&rest);
      if (!text_to_number(entry, &value)) break;
      column++;
      if (value != 0) add_edge(pajek, row, column, text_of(""), value == 1 ? text_of("") : entry);
    }
    row += column == pajek->n;
    if (column == pajek->n) column = first;
  }
  if (row <= rows || line.length)
    input_fail(pajek->input, "expected %u rows of %u numbers", (guint)rows,
               (guint)(pajek->n - first));
}

/* Takes the ":2" of a section or the "2:" of a line. Without one, the relation is `otherwise`. */
static gpointer take_relation(Text *text, gpointer otherwise) {
  Text digits;
  gboolean found =
      text_has_any(*text, ":") && text_take_match(text, "(?|:\\s*(\\d+)|(\\d+):)\\s*", &digits, 1);
  return found ? GSIZE_TO_POINTER(g_ascii_strtoull(digits.start, NULL, 10)) : otherwise;
}

static void read_section(Pajek *pajek, Text section, Text rest) {
  Input *input = pajek->input;
  gboolean is_matrix = text_among(section, "*matrix");
  if (!is_matrix && !text_among(section, "*edges *arcs *edgeslist *arcslist"))
    input_fail(input, "Pajek's \"%.*s\" is not supported here", SHOWN(section));
  pajek->direction =
      text_starts(section, "*edges") || (is_matrix && pajek->first_mode) ? TWO_WAY : FORWARD;
  gpointer relation = take_relation(&rest, NULL);
  Text name = text_starts(rest, "\"") ? take_token(&rest) : rest;
  if (relation && name.length)
    g_hash_table_insert(pajek->relations, relation, g_strndup(name.start, name.length));
  pajek->relation = g_hash_table_lookup(pajek->relations, relation);
  if (is_matrix) read_matrix_section(pajek);
  for (Text line; take_in_section(input, &line);) {
    pajek->relation = g_hash_table_lookup(pajek->relations, take_relation(&line, relation));
    guint64 from = input_take_number(input, &line, pajek->n);
    (text_among(section, "*edges *arcs") ? read_edge : read_list)(pajek, from, line);
  }
}

void read_pajek(Input *input) {
  Lines *lines = &input->source.lines;
  Text line;
  if (!lines_take_content(lines, &line)) return;
  Text keyword = text_take_word(&line);
  if (text_among(keyword, OTHER_OBJECTS)) {
    /* It has its own "*Vertices", and a value on each line below that. */
    if (text_matches(lines_text(*lines), GAP "\\*vertices")) lines_take_content(lines, &line);
    while (take_in_section(input, &line)) continue;
    return;
  }
  if (text_starts(keyword, "*network") && lines_take_content(lines, &line))
    keyword = text_take_word(&line);
  guint64 first_line = lines->number;
  input_begin(input, FALSE);
  g_autoptr(GHashTable) relations = g_hash_table_new_full(NULL, NULL, NULL, g_free);
  Pajek pajek = {.input = input, .relations = relations};
  if (!text_among(keyword, "*vertices") || !text_take_count(&line, &pajek.n) || !pajek.n)
    input_fail(input, "expected Pajek's \"*Vertices N\"");
  if (!text_take_count(&line, &pajek.first_mode) || pajek.first_mode >= pajek.n)
    pajek.first_mode = 0;
  if (input->error || !input_check_size(input, pajek.n, 0) ||
      !input_reserve(input, MEMORY_PER_BYTE * (lines->end - lines->at)))
    return;
  Lines vertex_lines = *lines;
  read_vertices(&pajek);
  read_points(&pajek, vertex_lines);
  gboolean has_matrix = FALSE;
  for (Lines ahead = *lines; !input->error && lines_take_content(&ahead, &line); ahead = *lines) {
    keyword = text_take_word(&line);
    if (text_starts(keyword, "*network") || text_among(keyword, OTHER_OBJECTS)) break;
    *lines = ahead;
    has_matrix |= text_among(keyword, "*matrix");
    read_section(&pajek, keyword, line);
  }
  g_free(pajek.keys);
  if (has_matrix) input_find_one_sided(input, input->directed, &(Edge){0}); /* or stays directed */
  input_yield(input, first_line, "Pajek");
}
