/* Matrix Market: a banner, the size, and the entries of an adjacency matrix, numbered from 1. */
#include "graph/formats/formats.h"

/* `values` is how many numbers the banner, or an earlier entry, says that each entry has. */
static void read_entry(Input *input, Edge place, Text rest, guint *values) {
  Text entry = text_take_word(&rest);
  double value = 1, imaginary = 0;
  *values = MAX(*values, entry.length > 0);
  if ((*values && !text_to_number(entry, &value)) ||
      ((rest.length || *values > 1) && !text_to_number(rest, &imaginary)))
    input_fail(input, "this entry is cut short, or its value is no number");
  if (value != 0 || imaginary != 0) input_edge(input, place, entry);
}

void read_matrix_market(Input *input) {
  Lines *lines = &input->source.lines;
  Text banner = text_of(""), line = banner;
  gboolean has_banner =
      text_take_match((Text[]){lines_text(*lines)}, MARKET_BANNER "(.*)", &banner, 1);
  gboolean array = text_matches(banner, ".*array"), general = text_matches(banner, ".*general");
  gboolean skew = text_matches(banner, ".*skew");
  guint values =
      text_matches(banner, ".*complex") ? 2 : text_matches(banner, ".*(real|double|integer)");
  lines_take_content(lines, &line);
  guint64 first_line = lines->number, n = 0, columns = 0, entries = 0, count = 0;
  if (!text_take_count(&line, &n) || !text_take_count(&line, &columns) ||
      (!array && !text_take_count(&line, &entries)) || line.length)
    input_fail(input, "expected Matrix Market's numbers of rows, columns and entries");
  if (n != columns) input_fail(input, "the matrix is not square");
  if (array) entries = general ? n * n : n * (skew ? n - 1 : n + 1) / 2;
  input_check_size(input, n, entries);
  input_begin(input, has_banner ? general : input->directed);
  graph_builder_add_range(input->builder, 1, n);
  for (Edge at = {skew, 1}; !input->error && lines_take_content(lines, &line); count++) {
    /* An array goes down each column, and starts at the diagonal unless it is general. */
    if (array && ++at.from > n) at = (Edge){general ? 1 : at.to + 1 + skew, at.to + 1};
    if (!array) at.from = input_take_number(input, &line, n);
    if (!array) at.to = input_take_number(input, &line, n);
    if (count < entries) read_entry(input, at, line, &values);
  }
  input_check_count(input, first_line, entries, count, "entries");
  input_find_one_sided(input, input->directed, &(Edge){0}); /* then it stays directed */
  input_yield(input, first_line, "Matrix Market");
}
