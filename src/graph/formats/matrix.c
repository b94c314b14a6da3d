/* Adjacency matrices. Any entry but 0 is an edge, and any but 1 is also its label. */
#include "graph/formats/formats.h"
#include "graph/read/row.h"

#define MOST_HEADING_ROWS 3

/* A row's entries, whether cells or a run of digits such as 0110. */
typedef struct {
  Cells cells;
  gboolean packed;
} Entries;

static Entries entries_of(Text line) {
  Entries entries = {cells_of(line), FALSE};
  Text rest = entries.cells.rest;
  entries.packed = text_span(rest, "01") == rest.length;
  return entries;
}

static gboolean entries_take(Entries *entries, Text *entry) {
  if (!entries->packed) return cells_take(&entries->cells, entry);
  *entry = (Text){entries->cells.rest.start, MIN(entries->cells.rest.length, 1)};
  entries->cells.rest = text_after(entries->cells.rest, 1);
  return entry->length > 0;
}

static gsize entries_count(Entries entries) {
  gsize count = 0;
  for (Text entry; entries_take(&entries, &entry);) count++;
  return count;
}

/* Drops the "A =" of MATLAB, and the brackets that open a row. */
static Text after_opening(Text line) {
  Text rest =
      text_trim(text_after(line, text_span(line, G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "_")));
  if (text_starts(rest, "=") && !text_starts(line, "sep")) line = text_after(rest, 1);
  return text_after(line, text_span(line, "[, \t"));
}

/* A rule such as "---", an end mark, or MATLAB's prompt or "4×4 logical array". */
static gboolean is_decoration(Text line) {
  return text_span(line, "-=*_+") == line.length || text_among(line, "end eof") ||
         text_starts(line, ">> ") ||
         (g_ascii_isdigit(*line.start) && text_ends(line, 'y') && text_contains(line, "×"));
}

/* Brackets may enclose the rows, and then also end them, as does a semicolon inside brackets. */
static gboolean take_matrix_row(Lines *lines, Entries *entries) {
  Text whole;
  while (lines_take_content(lines, &whole)) {
    Text line = after_opening(whole);
    const char *close = memchr(line.start, ']', line.length);
    if (close) line.length = close - line.start;
    const char *semicolon =
        close || text_has_any(whole, "[") ? memchr(line.start, ';', line.length) : NULL;
    if (semicolon) line.length = semicolon - line.start;
    Text rest = text_between(text_end(line), text_end(whole));
    rest = text_after(rest, text_span(rest, "],; \t"));
    if (rest.length) lines_put_back(lines, rest.start);
    *entries = entries_of(line);
    if (!is_decoration(entries->cells.rest)) return TRUE;
  }
  return FALSE;
}

gboolean is_printed_matrix(Lines lines) {
  Text line, row = text_of("");
  while (!row.length && lines_take_content(&lines, &line)) row = after_opening(line);
  if (!row.length || is_decoration(row)) return row.length > 0;
  Text number = {row.start, text_span(row, G_CSET_DIGITS ".-+e")};
  Text next = text_trim(text_after(row, number.length));
  Text numbers = {row.start, text_span(row, G_CSET_DIGITS ".-+e, \t")};
  gboolean lone_bracket = *line.start == '[' && !text_starts(text_trim(text_after(line, 1)), "[") &&
                          text_ends(line, ']') && text_end(numbers) + 1 == text_end(line) &&
                          lines_take_content(&lines, &line) && text_starts(line, "[") &&
                          text_ends(line, ']') && !text_starts(line, "[[");
  return text_is_number(number) &&
         (lone_bracket || (next.length && g_ascii_isdigit(*next.start)) ||
          (text_has_any(numbers, ",") && text_starts(text_after(row, numbers.length), ";")));
}

typedef struct {
  Lines body;
  gsize n;
  gboolean has_names, rows_named;
  Entries names;
} MatrixLayout;

static gboolean is_numeric(Entries entries, gboolean bits_only) {
  double value;
  for (Text entry; entries_take(&entries, &entry);)
    if (!text_to_number(entry, &value) || (bits_only && value != 0 && value != 1)) return FALSE;
  return TRUE;
}

/* Whether the first row names the columns, and the rows below start with the same names. */
static gboolean names_rows(Entries names, Lines below) {
  Entries row;
  Text name, first;
  while (entries_take(&names, &name))
    if (!take_matrix_row(&below, &row) || !entries_take(&row, &first) || !text_equal(name, first))
      return FALSE;
  return !take_matrix_row(&below, &row);
}

static gboolean has_rows(Lines lines, gsize count) {
  Entries row;
  while (take_matrix_row(&lines, &row))
    if (count-- == 0) return FALSE;
  return count == 0;
}

/* As in "3 3". With two columns, that is also the judge format's header. */
static gboolean gives_both_sizes(Entries entries, gsize width) {
  guint64 size, count = 0;
  for (Text entry; entries_take(&entries, &entry); count++)
    if (!text_to_count(entry, &size) || size != width) return FALSE;
  return count == 2 && width > 2;
}

/* The first line may give the size, a title, or the vertices' names. */
static MatrixLayout layout_from_first_line(Lines lines) {
  MatrixLayout layout = {.body = lines};
  Entries first, second;
  if (!take_matrix_row(&lines, &first)) return layout;
  Lines ahead = lines;
  layout.n = entries_count(first);
  if (!take_matrix_row(&ahead, &second)) return layout;
  gsize width = entries_count(second);
  guint64 size;
  if (text_to_count(first.cells.rest, &size) && size == width && has_rows(lines, width) &&
      !(first.packed && layout.n == width && width > 1))
    return (MatrixLayout){.body = lines, .n = width};
  if (gives_both_sizes(first, width) && has_rows(lines, width))
    return (MatrixLayout){.body = lines, .n = width};

  Entries names = first;
  Text corner = text_of("");
  if (layout.n == width) entries_take(&names, &corner);
  if (width > 2 && !text_is_number(corner) && entries_count(names) == width - 1 &&
      names_rows(names, lines))
    return (MatrixLayout){lines, width - 1, TRUE, TRUE, names};
  if (is_numeric(first, TRUE) || !has_rows(lines, width)) return layout;
  if (layout.n == width) return (MatrixLayout){lines, width, TRUE, FALSE, first};
  return is_numeric(first, FALSE) ? layout : (MatrixLayout){.body = lines, .n = width};
}

/* A title may also stand above the names. */
static MatrixLayout find_layout(Lines lines) {
  MatrixLayout layout = layout_from_first_line(lines);
  Entries title;
  if (layout.has_names || !take_matrix_row(&lines, &title) || is_numeric(title, FALSE))
    return layout;
  MatrixLayout below = layout_from_first_line(lines);
  return below.has_names ? below : layout;
}

/* Whether the rows below a header or title are about as many as they are wide, and each holds a
 * name, and a 0 as if on the diagonal: a matrix whose names do not line up, or that has a column of
 * notes. */
static gboolean is_untidy_matrix(Lines lines) {
  gsize rows = 0, least_width = G_MAXSIZE;
  Entries row;
  for (gsize index = 0; rows <= least_width && take_matrix_row(&lines, &row); index++) {
    gsize width = 0;
    gboolean has_zero = FALSE, has_name = !is_numeric(row, FALSE);
    double value;
    for (Text entry; entries_take(&row, &entry); width++)
      has_zero |= text_to_number(entry, &value) && value == 0;
    if (!has_zero && !rows && index < MOST_HEADING_ROWS) continue;
    if (!has_zero || !has_name || width <= 3) return FALSE;
    least_width = MIN(least_width, width);
    rows++;
  }
  return rows >= 3 && rows <= least_width && least_width <= rows + 2;
}

/* The lines of the first of several matrices: a square of bits, with a gap below it and none
 * inside. Otherwise all the lines. */
static Lines first_matrix(Lines lines, gsize least_size) {
  Lines below = lines;
  Entries row;
  gsize n = 0, rows = 0;
  do {
    guint64 previous = below.number;
    if (!take_matrix_row(&below, &row) || !is_numeric(row, TRUE)) return lines;
    if (!rows) n = entries_count(row);
    if (n < least_size || entries_count(row) != n || (rows && below.number > previous + 1))
      return lines;
  } while (++rows < n);
  Lines ahead = below;
  if (take_matrix_row(&ahead, &row) && ahead.number > below.number + 1) lines.end = below.at;
  return lines;
}

typedef struct {
  gsize rows;
  gboolean numeric, bits, packed, ragged, zero_diagonal;
  gboolean odd_ends; /* as edges, some row would have a fraction for a vertex */
  guint64 asymmetry; /* the terms for (i, j) and (j, i) cancel */
} MatrixTraits;

static MatrixTraits find_traits(const MatrixLayout *layout) {
  MatrixTraits traits = {.numeric = TRUE, .bits = TRUE, .packed = TRUE, .zero_diagonal = TRUE};
  Lines lines = layout->body;
  Entries row;
  Text entry;
  while (traits.numeric && (traits.bits || traits.rows <= layout->n) &&
         take_matrix_row(&lines, &row)) {
    if (layout->rows_named) entries_take(&row, &entry);
    gsize i = traits.rows++, j = 0;
    for (double value = 0; entries_take(&row, &entry); j++) {
      traits.numeric &= text_to_number(entry, &value);
      traits.bits &= value == 0 || value == 1;
      traits.zero_diagonal &= i != j || value == 0;
      traits.odd_ends |= j < 2 && value > 0 && value < G_MAXINT && value != (int)value;
      if (value != 0)
        traits.asymmetry += (i - j) * (i * j + i + j + 1) * (g_double_hash(&value) | 1);
    }
    traits.packed &= row.packed;
    traits.ragged |= j != layout->n;
  }
  return traits;
}

static gboolean has_opening(Lines lines) {
  Text line;
  return lines_take_content(&lines, &line) &&
         (*line.start == '[' ||
          (text_contains(line, "=") && is_printed_matrix((Lines){line.start, lines.end, 0})));
}

static Likelihood weigh_layout(Lines lines) {
  MatrixLayout layout = find_layout(lines);
  MatrixTraits traits = find_traits(&layout);
  if (traits.rows < 2) return UNLIKELY;
  /* Rows of bits and then a word: perhaps a slip of the finger. */
  if (!traits.numeric) return traits.bits && traits.rows > 2 && layout.n > 2 ? DOUBTFUL : UNLIKELY;
  if (layout.rows_named)
    return traits.bits || layout.n > 3 || traits.zero_diagonal ? CERTAIN : UNLIKELY;
  gboolean square = traits.rows == layout.n && !traits.ragged;
  /* Rows of zeros and ones are no likely edge list: it would hold only the edge 0-1 and two loops.
   * */
  if (traits.bits && (layout.n > 2 || traits.packed) &&
      (traits.packed || !traits.ragged || traits.rows > 2))
    return layout.n > 2 || square ? CERTAIN : UNLIKELY;
  gboolean symmetric = traits.asymmetry == 0;
  if (square && traits.zero_diagonal && has_opening(lines)) return CERTAIN;
  if (layout.n <= 2) {
    if (!square || !traits.bits || layout.has_names) return UNLIKELY;
    gboolean sized = layout.body.at != lines.at;
    return sized || (symmetric && traits.zero_diagonal) ? CERTAIN : DOUBTFUL;
  }
  if (layout.n == 3)
    return square && (symmetric || traits.zero_diagonal || traits.odd_ends) ? DOUBTFUL : UNLIKELY;
  if (traits.zero_diagonal && !traits.ragged) return CERTAIN;
  return square && !layout.has_names ? DOUBTFUL : UNLIKELY;
}

Likelihood matrix_likelihood(Lines lines) {
  Likelihood likelihood = weigh_layout(first_matrix(lines, 3));
  return likelihood == UNLIKELY && is_untidy_matrix(lines) ? DOUBTFUL : likelihood;
}

/* NULL after a failure. */
static VertexKey *name_vertices(Input *input, MatrixLayout *layout, GraphBuilder *builder) {
  guint64 line = layout->body.number;
  if (!input_check_size(input, line, layout->n, 0)) return NULL;
  VertexKey *keys = g_try_new(VertexKey, layout->n);
  if (!keys) {
    input_fail_out_of_memory(input, line);
    return NULL;
  }
  if (!layout->has_names) graph_builder_add_range(builder, 0, layout->n);
  Text name;
  for (gsize i = 0; i < layout->n; i++)
    keys[i] = layout->has_names && entries_take(&layout->names, &name)
                  ? input_vertex(input, line, builder, name)
                  : i;
  return keys;
}

static void read_row(Input *input, const MatrixLayout *layout, const VertexKey *keys, gsize i,
                     Entries row, GraphBuilder *builder) {
  guint64 line = input->source.lines.number;
  Text entry;
  if (layout->rows_named) entries_take(&row, &entry);
  gsize j = 0;
  for (double value; entries_take(&row, &entry); j++) {
    if (!text_to_number(entry, &value))
      input_fail(input, line, "expected a number in the matrix, but found \"%.*s\"", SHOWN(entry));
    else if (value < 0 && input->detected)
      input_fail(input, line,
                 "a negative entry could be a weight or no edge; write 0, or use "
                 "--input-format matrix to make it an edge");
    else if (value != 0 && j < layout->n)
      input_edge(input, line, builder, (Edge){keys[i], keys[j]}, value == 1 ? text_of("") : entry);
  }
  if (j != layout->n)
    input_fail(input, line, "this row of the matrix has %zu entries, and should have %zu", j,
               layout->n);
}

static guint64 line_of_row(const MatrixLayout *layout, Vertex vertex) {
  Lines lines = layout->body;
  Entries row;
  for (Vertex v = 0; !layout->has_names && v <= vertex; v++) take_matrix_row(&lines, &row);
  return lines.number;
}

static void read_next_matrix(Input *input) {
  Lines *lines = &input->source.lines;
  const char *end = lines->end;
  MatrixLayout layout = find_layout(first_matrix(*lines, input->cases_read++ ? 1 : 3));
  if (layout.n == 0) {
    lines->at = lines->end;
    return;
  }
  g_autoptr(GraphBuilder) builder = input_builder(input, TRUE);
  g_autofree VertexKey *keys = name_vertices(input, &layout, builder);
  *lines = layout.body;
  gsize rows = 0;
  for (Entries row; keys && !input->error && take_matrix_row(lines, &row); rows++)
    if (rows < layout.n) read_row(input, &layout, keys, rows, row, builder);
  lines->end = end;
  if (rows != layout.n)
    input_fail(input, lines->number, "the matrix is not square: it has %zu rows and %zu columns",
               rows, layout.n);

  guint64 line = line_of_row(&layout, 0);
  g_autoptr(PursuitGraph) graph = input_build(input, line, builder);
  Edge edge;
  if (!graph) return;
  if (graph->n != layout.n)
    input_fail(input, line, "two columns of the matrix have the same name");
  else if (!graph_settle_direction(graph, input->directed, &edge))
    input_fail_one_sided(input, line_of_row(&layout, edge.from), graph, edge, "");
  else
    input_yield(input, line, g_steal_pointer(&graph), "an adjacency matrix");
}

void read_matrix(Input *input) {
  Lines *lines = &input->source.lines, whole = *lines;
  if (!is_wrapped_matrix(whole)) {
    read_next_matrix(input);
  } else if (input_reserve(input, whole.number + 1, 3.0 * (whole.end - whole.at))) {
    g_autoptr(GString) text = unwrap_matrix(whole);
    *lines = (Lines){text->str, text->str + text->len, whole.number};
    read_next_matrix(input);
    *lines = (Lines){whole.end, whole.end, whole.number};
  }
}
