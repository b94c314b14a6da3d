/* DIMACS and PACE: "p edge N M", then "e u v", "a u v" or just "u v", numbered from 1. */
#include "graph/formats/formats.h"

#define GRAPH_PROBLEMS "edge edges col clq sp tw td ds vc cep"

static gboolean take_statement(Lines *lines, Text *line) {
  while (lines_take_content(lines, line)) {
    gboolean comment = g_ascii_tolower(*line->start) == 'c' &&
                       (line->length == 1 || !g_ascii_isalnum(line->start[1]));
    if (!comment) return TRUE;
  }
  return FALSE;
}

static gboolean take_pair(Text *line, guint64 *first, guint64 *second) {
  return text_to_count(text_take_word(line), first) && text_to_count(text_take_word(line), second);
}

gboolean is_dimacs(Lines lines) {
  Text line;
  guint64 first, second;
  if (!take_statement(&lines, &line)) return FALSE;
  Text kind = text_take_word(&line);
  if (text_among(kind, "e")) return take_pair(&line, &first, &second);
  if (!text_among(kind, "p")) return FALSE;
  Text problem = text_take_word(&line);
  return text_among(problem, GRAPH_PROBLEMS) ||
         (!text_to_count(problem, &first) && take_pair(&line, &first, &second));
}

typedef struct {
  guint64 line, n, m;
  gboolean is_pace;
} ProblemLine;

static gboolean read_problem(Input *input, ProblemLine *problem) {
  Lines *lines = &input->source.lines;
  Text line;
  if (!take_statement(lines, &line)) return FALSE;
  problem->line = lines->number;
  Text rest = line;
  if (!text_among(text_take_word(&rest), "p") ||
      !text_among(text_take_word(&rest), GRAPH_PROBLEMS) ||
      !take_pair(&rest, &problem->n, &problem->m))
    return input_fail(input, problem->line,
                      "expected a DIMACS line such as \"p edge N M\", but found \"%.*s\"",
                      SHOWN(line));
  return input_check_size(input, problem->line, problem->n, problem->m);
}

/* Returns how many edges the line holds. */
static guint read_statement(Input *input, ProblemLine *problem, Text line, GraphBuilder *builder) {
  guint64 number = input->source.lines.number, u, v;
  Text rest = line, kind = text_of("");
  if (!g_ascii_isdigit(*line.start)) kind = text_take_word(&rest);
  if (text_among(kind, "n")) return 0; /* a vertex's weight */
  if ((kind.length && !text_among(kind, "e a")) || !take_pair(&rest, &u, &v))
    return input_fail(input, number, "expected an edge such as \"e 1 2\", but found \"%.*s\"",
                      SHOWN(line));
  if (MIN(u, v) == 0 || MAX(u, v) > problem->n)
    return input_fail(input, number,
                      "vertex %" G_GUINT64_FORMAT " is out of range: line %" G_GUINT64_FORMAT
                      " numbers the vertices 1 to %" G_GUINT64_FORMAT,
                      MIN(u, v) ? MAX(u, v) : 0, problem->line, problem->n);
  if (text_among(kind, "a")) graph_builder_set_directed(builder, TRUE);
  problem->is_pace = !kind.length;
  input_edge(input, number, builder, (Edge){u, v}, text_take_word(&rest));
  return 1;
}

void read_dimacs(Input *input) {
  ProblemLine problem = {0};
  if (!read_problem(input, &problem)) return;
  g_autoptr(GraphBuilder) builder = input_builder(input, input->directed);
  graph_builder_add_range(builder, 1, problem.n);
  guint64 count = 0;
  for (Text line; !input->error && take_statement(&input->source.lines, &line);)
    count += read_statement(input, &problem, line, builder);
  g_autoptr(PursuitGraph) graph = input_build(input, problem.line, builder);
  if (!graph) return;
  /* Some files list each edge both ways, and count it once. */
  if (count != problem.m && !(count == 2 * problem.m && graph->edge_count == problem.m))
    input_fail(input, problem.line,
               "the header promises %" G_GUINT64_FORMAT
               " edges, but the input has %" G_GUINT64_FORMAT,
               problem.m, count);
  else
    input_yield(input, problem.line, g_steal_pointer(&graph), problem.is_pace ? "PACE" : "DIMACS");
}
