/* The format of programming judges: T, then for each case "N M" and M lines "u v". A single case
 * may leave out T. */
#include "graph/formats/formats.h"
#include "graph/read/row.h"

typedef struct {
  guint64 line, n, m;
  guint64 zero_line, n_line; /* where the labels 0 and N appear, which cannot both be right */
} Case;

static gboolean read_header(Input *input, Case *header) {
  Lines *lines = &input->source.lines;
  Row row;
  if (!lines_take_row(lines, &row)) return FALSE;
  header->line = lines->number;
  if (row.width != 2 || !row_to_pair(&row, &header->n, &header->m))
    return input_fail(input, header->line,
                      "expected the numbers of vertices and edges, \"N M\", but found \"%.*s\"",
                      SHOWN(row.line));
  return input_check_size(input, header->line, header->n, header->m);
}

/* For an edge that touches either end of the range, or lies outside it. */
static gboolean check_labels(Input *input, Case *header, guint64 u, guint64 v) {
  guint64 line = input->source.lines.number, n = header->n;
  if (MIN(u, v) == 0 && !header->zero_line) header->zero_line = line;
  if (MAX(u, v) == n && !header->n_line) header->n_line = line;
  if (MAX(u, v) > n || n == 0)
    return input_fail(input, line,
                      "vertex %" G_GUINT64_FORMAT " is out of range: line %" G_GUINT64_FORMAT
                      " says that there are %" G_GUINT64_FORMAT " vertices",
                      MAX(u, v), header->line, n);
  if (!header->zero_line || !header->n_line) return TRUE;
  return input_fail(input, header->n_line,
                    "vertex %" G_GUINT64_FORMAT " is out of range: line %" G_GUINT64_FORMAT
                    " has a vertex 0, so the %" G_GUINT64_FORMAT
                    " vertices are 0 to %" G_GUINT64_FORMAT,
                    n, header->zero_line, n, n - 1);
}

static gboolean fail_count(Input *input, const Case *header, guint64 found) {
  return input_fail(input, header->line,
                    "the header \"%" G_GUINT64_FORMAT " %" G_GUINT64_FORMAT
                    "\" promises %" G_GUINT64_FORMAT " edge%s, but %s %" G_GUINT64_FORMAT,
                    header->n, header->m, header->m, header->m == 1 ? "" : "s",
                    found < header->m ? "the input ends after" : "the lines below it number",
                    found);
}

static gboolean read_any_edge(Input *input, Case *header, guint64 index, GraphBuilder *builder) {
  Lines *lines = &input->source.lines;
  Row row;
  guint64 u, v;
  if (!lines_take_row(lines, &row)) return fail_count(input, header, index);
  if (row.width > 3 || row.broken || !row_to_pair(&row, &u, &v))
    return input_fail(input, lines->number,
                      "expected an edge, \"u v\", of two vertex numbers, but found \"%.*s\"",
                      SHOWN(row.line));
  if (!check_labels(input, header, u, v)) return FALSE;
  input_edge(input, lines->number, builder, (Edge){u, v}, row.cell[2]);
  return !input->error;
}

static PursuitGraph *read_edges_of(Input *input, Case *header) {
  g_autoptr(GraphBuilder) builder = input_builder(input, input->directed);
  for (guint64 i = 0; i < header->m; i++) {
    guint32 u, v;
    if (lines_take_pair(&input->source.lines, &u, &v)) {
      if ((!u || !v || MAX(u, v) >= header->n) && !check_labels(input, header, u, v)) return NULL;
      graph_builder_add_edge(builder, u, v);
    } else if (!read_any_edge(input, header, i, builder)) {
      return NULL;
    }
  }
  /* A case that uses neither 0 nor N counts as the one before it did. */
  if (header->zero_line || header->n_line) input->first_label = header->n_line != 0;
  graph_builder_add_range(builder, input->first_label, header->n);
  return input_build(input, header->line, builder);
}

static guint64 count_rows(Lines lines) {
  guint64 count = lines_skip_pairs(&lines);
  for (Row row; lines_take_row(&lines, &row);) count += 1 + lines_skip_pairs(&lines);
  return count;
}

/* Lines after the last case are further cases, or else edges that its header left out. Returns
 * whether the last case stands. */
static gboolean check_end(Input *input, const Case *last) {
  Lines *lines = &input->source.lines;
  Row row;
  if (!lines_take_row(lines, &row)) return TRUE;
  guint64 n, m, below = count_rows(*lines);
  if (!input->cases || !row_to_pair(&row, &n, &m) || m == 0 || m > below)
    return fail_count(input, last, last->m + 1 + below);
  input_fail(input, lines->number,
             "the input goes on after the %" G_GUINT64_FORMAT " case%s that it promises",
             input->cases, input->cases == 1 ? "" : "s");
  return TRUE;
}

static void read_case_count(Input *input) {
  Lines ahead = input->source.lines;
  Row row;
  if (!lines_take_row(&ahead, &row) || row.width != 1 || !text_to_count(row.cell[0], &input->cases))
    return;
  input->source.lines = ahead;
  if (input->cases == 0)
    input_fail(input, ahead.number, "there is no graph: the number of cases is 0");
}

void read_judge(Input *input) {
  const Lines *lines = &input->source.lines;
  if (input->cases_read == 0) read_case_count(input);
  Case header = {0};
  if (!input->error && read_header(input, &header)) {
    g_autoptr(PursuitGraph) graph = read_edges_of(input, &header);
    if (!graph && input->cases > 1 && input->cases_read == 0)
      input_amend_error(input, "the first line was read as the number of cases");
    if (!graph || (++input->cases_read >= input->cases && !check_end(input, &header))) return;
    input_yield(input, header.line, g_steal_pointer(&graph), "the judge format");
  }
  if (!input->error && input->cases_read < input->cases && !lines_have_row(*lines)) {
    guint64 last_line = lines->number;
    input->source.lines.at = lines->end;
    input_fail(input, last_line,
               "the input ends after %" G_GUINT64_FORMAT " of the %" G_GUINT64_FORMAT
               " cases that it promises",
               input->cases_read, input->cases);
  }
}
