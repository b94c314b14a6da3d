/* DIMACS and PACE: "p edge N M", then "e u v", "a u v" or just "u v", numbered from 1. */
#include "graph/formats/formats.h"

static gboolean take_statement(Lines *lines, Text *line) {
  while (lines_take_content(lines, line))
    if (!text_starts(*line, "c") || g_ascii_isalnum(line->start[1])) return TRUE;
  return FALSE;
}

static void read_statement(Input *input, Text kind, Text rest, guint64 n) {
  if (kind.length && !text_among(kind, "e a"))
    input_fail(input, "expected an edge such as \"e 1 2\", but found \"%.*s\"", SHOWN(kind));
  Edge edge = {input_take_number(input, &rest, n), 0};
  edge.to = input_take_number(input, &rest, n);
  if (text_among(kind, "a")) graph_builder_set_directed(input->builder, TRUE);
  input_edge(input, edge, text_take_word(&rest));
  if (text_is_number(text_take_word(&rest)))
    input_fail(input, "this edge has more than two vertices and a weight");
}

void read_dimacs(Input *input) {
  Lines *lines = &input->source.lines;
  Text line, sizes[2], kind = text_of("e");
  if (!take_statement(lines, &line)) return;
  guint64 first_line = lines->number, n = 0, m = 0, count = 0;
  if (!text_take_match(&line, "p\\s+(?:edges?|col|clq|sp|tw|td|ds|vc|cep)\\s+(\\d+)\\s+(\\d+)",
                       sizes, 2))
    input_fail(input, "expected a DIMACS line such as \"p edge N M\", but found \"%.*s\"",
               SHOWN(line));
  else if (text_to_count(sizes[0], &n) && text_to_count(sizes[1], &m))
    input_check_size(input, n, m);
  input_begin(input, input->directed);
  graph_builder_add_range(input->builder, 1, n);
  while (!input->error && take_statement(lines, &line)) {
    kind = g_ascii_isdigit(*line.start) ? text_of("") : text_take_word(&line);
    if (text_among(kind, "n")) continue; /* a vertex's weight */
    read_statement(input, kind, line, n);
    count++;
  }
  /* Some files list each edge both ways, and count it once. */
  if (input_build(input) && (count != 2 * m || input->graph->edge_count != m))
    input_check_count(input, first_line, m, count, "edges");
  input_yield(input, first_line, kind.length ? "DIMACS" : "PACE");
}
