/* Matrix Market: a banner, the size, and the entries of an adjacency matrix, numbered from 1. */
#include "graph/formats/formats.h"

typedef struct {
  gboolean has_banner, is_array, is_general, is_skew;
  guint64 line, n, entries;
} MarketHeader;

/* The words after "%%MatrixMarket". Some collections write one '%'. */
static gboolean find_banner(Lines lines, Text *words) {
  while (lines_take_filled(&lines, words) && is_ignorable(*words)) {
    *words = text_trim(text_after(*words, text_span(*words, "%")));
    if (text_among(text_take_word(words), "matrixmarket")) return TRUE;
  }
  return FALSE;
}

static gboolean take_count(Text *line, guint64 *count) {
  return text_to_count(text_take_word(line), count);
}

gboolean is_matrix_market(Lines lines, gboolean by_name) {
  Text line;
  guint64 rows, columns, entries;
  return find_banner(lines, &line) ||
         (by_name && lines_take_content(&lines, &line) && take_count(&line, &rows) &&
          take_count(&line, &columns) && text_to_count(line, &entries) && MIN(rows, columns) > 1);
}

static gboolean read_market_header(Input *input, MarketHeader *header) {
  Lines *lines = &input->source.lines;
  Text words, line = text_of("");
  header->has_banner = find_banner(*lines, &words);
  while (header->has_banner && words.length) {
    Text word = text_take_word(&words);
    header->is_array |= text_among(word, "array");
    header->is_general |= text_among(word, "general");
    header->is_skew |= text_among(word, "skew-symmetric");
  }
  lines_take_content(lines, &line);
  header->line = lines->number;
  guint64 n, columns;
  if (!take_count(&line, &n) || !take_count(&line, &columns) ||
      (!header->is_array && !take_count(&line, &header->entries)) || line.length)
    return input_fail(input, header->line,
                      "expected Matrix Market's numbers of rows, columns and entries");
  if (n != columns)
    return input_fail(input, header->line,
                      "the matrix is not square: it has %" G_GUINT64_FORMAT
                      " rows and %" G_GUINT64_FORMAT " columns",
                      n, columns);
  header->n = n;
  if (header->is_array)
    header->entries = header->is_general ? n * n : n * (header->is_skew ? n - 1 : n + 1) / 2;
  return input_check_size(input, header->line, n, header->entries);
}

/* An array goes down each column, and starts at the diagonal unless it is general. */
static void step_in_array(const MarketHeader *header, guint64 *row, guint64 *column) {
  if (++*row <= header->n) return;
  ++*column;
  *row = header->is_general ? 1 : *column + header->is_skew;
}

static guint64 read_entries(Input *input, const MarketHeader *header, GraphBuilder *builder) {
  Lines *lines = &input->source.lines;
  guint64 count = 0, row = header->is_skew, column = 1;
  for (Text line; !input->error && lines_take_content(lines, &line); count++) {
    Text rest = line;
    if (header->is_array) step_in_array(header, &row, &column);
    gboolean placed = header->is_array || (take_count(&rest, &row) && take_count(&rest, &column));
    Text entry = text_take_word(&rest);
    double value = 1, imaginary = 0;
    if (!placed || MIN(row, column) == 0 || MAX(row, column) > header->n ||
        (entry.length && !text_to_number(entry, &value)) ||
        (rest.length && !text_to_number(rest, &imaginary)))
      input_fail(input, lines->number,
                 "expected an entry in rows and columns 1 to %" G_GUINT64_FORMAT
                 ", but found \"%.*s\"",
                 header->n, SHOWN(line));
    else if (value != 0 || imaginary != 0)
      input_edge(input, lines->number, builder, (Edge){row, column}, entry);
  }
  return count;
}

void read_matrix_market(Input *input) {
  MarketHeader header = {0};
  if (!read_market_header(input, &header)) return;
  g_autoptr(GraphBuilder) builder =
      input_builder(input, header.has_banner ? header.is_general : input->directed);
  graph_builder_add_range(builder, 1, header.n);
  guint64 count = read_entries(input, &header, builder);
  if (count != header.entries)
    input_fail(input, header.line,
               "this line promises %" G_GUINT64_FORMAT
               " entries, but the input has %" G_GUINT64_FORMAT,
               header.entries, count);
  PursuitGraph *graph = input_build(input, header.line, builder);
  Edge one_sided; /* a general matrix that has one stays directed */
  if (graph && graph->directed) graph_settle_direction(graph, input->directed, &one_sided);
  input_yield(input, header.line, graph, "Matrix Market");
}
