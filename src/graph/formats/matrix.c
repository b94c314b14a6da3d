/* Adjacency matrices. Any entry but 0 is an edge, and any but 1 is also its label. */
#include "graph/formats/formats.h"

/* A row's entries, whether cells or a run of digits such as 0110. */
typedef struct {
  Cells cells;
  gboolean packed;
  Text line;
} Entries;

static Entries entries_of(Text line) {
  Entries entries = {cells_of(line), FALSE, line};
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
  text_take_match(&line, "((?!sep)\\w*[ \\t]*=)?[[, \\t]*", NULL, 0);
  return line;
}

/* A rule such as "---", an end mark, nauty's title, or MATLAB's prompt or "4×4 logical array". */
static gboolean is_decoration(Text line) {
  return text_matches(line, "([-=*_+]*|end|eof|graph \\d+, order.*|>> .*|\\d.*×.*y)$");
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
    if (rest.length) *lines = (Lines){rest.start, lines->end, lines->number - 1};
    *entries = entries_of(line);
    if (!is_decoration(entries->cells.rest)) return TRUE;
  }
  return FALSE;
}

gboolean is_printed_matrix(Lines lines) {
  Text line, row = text_of("");
  while (!row.length && lines_take_content(&lines, &line)) row = after_opening(line);
  if (!row.length || is_decoration(row)) return row.length > 0;
  /* Numbers with no comma between them, a row that ends in a semicolon, or Sage's "[0 1]" twice. */
  return text_matches(row, "[-+.\\d][-+.\\de]*+([ \\t]+\\d|[ \\t]*,[-+.\\de, \\t]*+;)") ||
         text_matches(text_between(line.start, lines.end),
                      "\\[[ \\t]*[-+.\\d][-+.\\de, \\t]*+\\][ \\t]*\\n" GAP
                      "\\[(?!\\[).*\\][ \\t]*\\n");
}

typedef struct {
  Lines body;
  gsize n;
  gboolean has_names, rows_named;
  Entries names;
} MatrixLayout;

/* Drops the row's name, if rows have names. In a spreadsheet's row, which has a separator for each
 * column, an empty cell is then 0. Returns the least number of entries that the row has. */
static gsize start_row(const MatrixLayout *layout, Entries *row) {
  if (!layout->rows_named) return 0;
  char separator = layout->names.cells.separator;
  gsize separators = 0;
  for (const char *at = row->line.start; *at != '\n'; at++) separators += *at == separator;
  row->cells.keeps_empty =
      separator == '\t' ? separators == layout->n : separator != ' ' && separators >= layout->n;
  cells_take(&row->cells, &(Text){0});
  return row->cells.keeps_empty ? layout->n : 0;
}

static gboolean entry_to_number(const Entries *row, Text entry, double *value) {
  *value = 0;
  return (row->cells.keeps_empty && !entry.length) || text_to_number(entry, value);
}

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
  for (Entries row; take_matrix_row(&lines, &row);)
    if (count-- == 0) return FALSE;
  return count == 0;
}

/* How many cells there are, if each gives the width, as in "3 3"; or 0. */
static gsize count_sizes(Cells cells, gsize width) {
  guint64 size, count = 0;
  for (Text cell; cells_take(&cells, &cell); count++)
    if (!text_to_count(cell, &size) || size != width) return 0;
  return count;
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
  /* With two columns, "2 2" is also the judge format's header. */
  gsize sizes =
      first.packed && layout.n == width && width > 1 ? 0 : count_sizes(first.cells, width);
  if ((sizes == 1 || (sizes == 2 && width > 2)) && has_rows(lines, width))
    return (MatrixLayout){.body = lines, .n = width};

  Entries names = first;
  Text corner;
  if (layout.n > 2 && entries_take(&names, &corner) && !text_is_number(corner) &&
      names_rows(names, lines))
    return (MatrixLayout){lines, layout.n - 1, TRUE, TRUE, names};
  gboolean had_corner = first.line.start > layout.body.at &&
                        first.line.start[-1] == first.cells.separator &&
                        first.cells.separator != ' ';
  if (layout.n > 1 && (width > layout.n || had_corner) && names_rows(first, lines))
    return (MatrixLayout){lines, layout.n, TRUE, TRUE, first};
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
    start_row(layout, &row);
    gsize i = traits.rows++, j = 0;
    for (double value = 0; entries_take(&row, &entry); j++) {
      traits.numeric &= entry_to_number(&row, entry, &value);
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

Likelihood matrix_likelihood(Lines lines) {
  lines = first_matrix(lines, 3);
  MatrixLayout layout = find_layout(lines);
  MatrixTraits traits = find_traits(&layout);
  if (layout.rows_named && layout.n > 2 && !is_numeric(layout.names, FALSE)) return CERTAIN;
  if (traits.rows < 2) return UNLIKELY;
  /* Rows of bits and then a word: perhaps a slip of the finger. */
  if (!traits.numeric) return traits.bits && traits.rows > 2 && layout.n > 2 ? DOUBTFUL : UNLIKELY;
  if (layout.rows_named)
    return traits.bits || layout.n > 3 || traits.zero_diagonal ? CERTAIN : UNLIKELY;
  gboolean square = traits.rows == layout.n && !traits.ragged;
  /* As an edge list, zeros and ones would hold only the edge 0-1 and two loops. */
  if (traits.bits && (layout.n > 2 || traits.packed) &&
      (traits.packed || !traits.ragged || traits.rows > 2))
    return layout.n > 2 || square ? CERTAIN : UNLIKELY;
  gboolean symmetric = traits.asymmetry == 0;
  if (square && traits.zero_diagonal &&
      text_matches(lines_text(lines), GAP "(\\[|(?!sep)\\w*[ \\t]*=)"))
    return CERTAIN;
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

static void read_row(Input *input, const MatrixLayout *layout, const VertexKey *keys, gsize i,
                     Entries row) {
  Text entry;
  gsize least = start_row(layout, &row), j = 0;
  for (double value; entries_take(&row, &entry); j++) {
    if (!entry_to_number(&row, entry, &value))
      input_fail(input, "expected a number in the matrix, but found \"%.*s\"", SHOWN(entry));
    else if (value < 0 && input->detected)
      input_refuse(input, "matrix", "a negative entry could be a weight, or no edge");
    else if (value != 0 && j < layout->n)
      input_edge(input, (Edge){keys[i], keys[j]}, value == 1 ? text_of("") : entry);
  }
  if (MAX(j, least) != layout->n)
    input_fail(input, "this row has %zu entries, and should have %zu", j, layout->n);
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
  *lines = layout.body;
  if (!input_check_size(input, layout.n, 0) ||
      !input_reserve(input, input->parsed_bytes + 4.0 * layout.n))
    return;
  input_begin(input, TRUE);
  g_autofree VertexKey *keys = g_new(VertexKey, layout.n);
  if (!layout.has_names) graph_builder_add_range(input->builder, 0, layout.n);
  Text name;
  for (gsize i = 0; i < layout.n; i++) {
    gboolean named = layout.has_names && entries_take(&layout.names, &name);
    keys[i] = named ? input_checked_vertex(input, name, layout.names.cells.quoted) : i;
  }
  gsize rows = 0;
  for (Entries row; !input->error && take_matrix_row(lines, &row); rows++)
    if (rows < layout.n) read_row(input, &layout, keys, rows, row);
  lines->end = end;
  if (rows != layout.n)
    input_refuse(input, USUAL_COLUMNS, "the matrix is not square: it has %zu rows and %zu columns",
                 rows, layout.n);
  Edge edge;
  if (input_build(input_at(input, line_of_row(&layout, 0))) && input->graph->n != layout.n)
    input_fail(input, "two columns of the matrix have the same name");
  if (input_find_one_sided(input, input->directed, &edge))
    input_fail_one_sided(input_at(input, line_of_row(&layout, edge.from)), edge, "");
  input_yield(input, input->line, "an adjacency matrix");
}

void read_matrix(Input *input) {
  Lines *lines = &input->source.lines, whole = *lines;
  if (input->cases_read || !text_matches(lines_text(whole), MATLAB_BLOCKS)) {
    read_next_matrix(input);
  } else if (input_reserve(input, 3.0 * (whole.end - whole.at))) {
    g_autoptr(GString) text = unwrap_matrix(whole);
    *lines = (Lines){text->str, text->str + text->len, whole.number};
    read_next_matrix(input);
    *lines = (Lines){whole.end, whole.end, whole.number};
  }
}
