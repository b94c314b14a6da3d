/* The format of programming judges: T, then for each case "N M" and M lines "u v". A tree is "N"
 * and N - 1 such lines. T may be left out if there is one case, or if "0 0" follows the last.
 * A single case may also have N and M on lines of their own. */
#include "graph/formats/judge.h"

#include "graph/formats/formats.h"
#include "graph/read/row.h"

typedef struct {
  guint64 line, n, m;
  gboolean is_tree;
  guint64 zero_line, n_line; /* where the labels 0 and N appear, which cannot both be right */
} Case;

static gboolean is_lone_count(const Row *row, guint64 *count) {
  return row->width == 1 && text_to_count(row->cell[0], count);
}

static gboolean is_end_of_cases(Lines lines) {
  Row row;
  guint64 n, m = 0;
  return lines_take_row(&lines, &row) &&
         (is_lone_count(&row, &n) || (row.width == 2 && row_to_pair(&row, &n, &m))) && n == 0 &&
         m == 0 && !lines_have_row(lines);
}

EdgeFit measure_fit(Lines *lines, guint64 n, guint64 most_rows) {
  EdgeFit fit = {0};
  gboolean has_zero = FALSE, has_n = FALSE;
  for (Row row; fit.rows < most_rows; fit.rows++) {
    guint32 a, b;
    guint64 u = 1, v = 1;
    if (lines_take_pair(lines, ' ', &a, &b) || lines_take_pair(lines, ',', &a, &b)) {
      u = a;
      v = b;
    } else if (!lines_take_row(lines, &row)) {
      break;
    } else {
      fit.widest = MAX(fit.widest, row.width);
      if (!row_to_pair(&row, &u, &v)) {
        fit.misfits += row.width > 1;
        fit.lone_cells += row.width == 1;
        continue;
      }
    }
    fit.misfits += MAX(u, v) > n;
    has_zero |= u == 0 || v == 0;
    has_n |= u == n || v == n;
  }
  fit.all_fit = !fit.misfits && !(has_zero && has_n);
  return fit;
}

guint64 count_judge_cases(Lines lines, gboolean *marks_end) {
  Row header;
  for (guint64 count = 0, n, m;; count++) {
    gboolean marked = is_end_of_cases(lines);
    if (marked || !lines_take_row(&lines, &header)) {
      if (marks_end) *marks_end = marked && count;
      return count;
    }
    if (header.width != 2 || !row_to_pair(&header, &n, &m) || n == 0) return 0;
    EdgeFit fit = measure_fit(&lines, n, m);
    if (fit.rows < m || !fit.all_fit) return 0;
  }
}

/* Takes a lone M, if exactly M edges stand below it. */
static gboolean take_edge_count(Lines *lines, guint64 n, guint64 *m) {
  Lines below = *lines;
  Row row;
  if (!lines_take_row(&below, &row) || !is_lone_count(&row, m)) return FALSE;
  EdgeFit fit = measure_fit(&(Lines){below.at, below.end, 0}, n, G_MAXUINT64);
  if (fit.rows != *m || fit.lone_cells || !fit.all_fit) return FALSE;
  *lines = below;
  return TRUE;
}

static gboolean read_header(Input *input, Case *header) {
  Lines *lines = &input->source.lines;
  Row row;
  if (!lines_take_row(lines, &row)) return FALSE;
  header->line = lines->number;
  header->is_tree = is_lone_count(&row, &header->n) && header->n > 0;
  if (header->is_tree && !input->has_case_count && take_edge_count(lines, header->n, &header->m))
    header->is_tree = FALSE;
  else if (header->is_tree)
    header->m = header->n - 1;
  else if (row.width != 2 || !row_to_pair(&row, &header->n, &header->m))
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
                    "this line promises %" G_GUINT64_FORMAT " edge%s%s, but %s %" G_GUINT64_FORMAT,
                    header->m, header->m == 1 ? "" : "s", header->is_tree ? " of a tree" : "",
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
    if (lines_take_pair(&input->source.lines, ' ', &u, &v)) {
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

/* Other inputs start with a lone number too, so edges that make no tree are not taken for one. */
static gboolean check_tree(Input *input, const Case *header, const PursuitGraph *graph) {
  g_autofree guint32 *distances = g_try_new(guint32, 2 * (gsize)graph->n);
  if (!distances) return input_fail_out_of_memory(input, header->line);
  graph_distances(graph, &graph->out, 0, distances, distances + graph->n);
  gboolean is_tree = graph->edge_count == header->m;
  for (Vertex v = 0; v < graph->n && !graph->directed; v++)
    is_tree &= distances[v] != GRAPH_UNREACHABLE;
  return is_tree ||
         input_fail(input, header->line,
                    "a lone number of vertices stands above a tree, and these edges make none; "
                    "write \"N M\", the numbers of vertices and edges");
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

/* A lone N above N - 1 lines is a tree: N cases would take N lines or more. Without a count, there
 * are as many cases as the lines make, or else one. */
static void read_case_count(Input *input) {
  Lines ahead = input->source.lines;
  Row row;
  guint64 count, m;
  if (!lines_take_row(&ahead, &row) || !is_lone_count(&row, &count)) {
    input->cases = count_judge_cases(input->source.lines, NULL);
  } else if (count == 0) {
    input_fail(input, ahead.number, "there is no graph: the number of cases is 0");
  } else if (count == 1 || (count_rows(ahead) != count - 1 &&
                            !take_edge_count(&(Lines){ahead.at, ahead.end, 0}, count, &m))) {
    input->source.lines = ahead;
    input->cases = count;
    input->has_case_count = TRUE;
  }
}

static PursuitGraph *read_case(Input *input, Case *header) {
  Lines *lines = &input->source.lines;
  g_autoptr(PursuitGraph) graph = read_edges_of(input, header);
  if (!graph || (header->is_tree && !check_tree(input, header, graph))) return NULL;
  if (++input->cases_read < input->cases) return g_steal_pointer(&graph);
  if (is_end_of_cases(*lines)) lines->at = lines->end;
  return check_end(input, header) ? g_steal_pointer(&graph) : NULL;
}

void read_judge(Input *input) {
  const Lines *lines = &input->source.lines;
  gboolean first = input->cases_read == 0;
  if (first) read_case_count(input);
  Case header = {0};
  if (!input->error && read_header(input, &header))
    input_yield(input, header.line, read_case(input, &header), "the judge format");
  if (first && input->error && !input->graphs->len) {
    if (input->has_case_count && input->cases > 1)
      input_amend_error(input, "the first line was read as the number of cases");
    else if (input->detected && !input->has_case_count && header.line && !header.is_tree)
      input_amend_error(input, "read as the judge format; if the first line is an edge, and no "
                               "header, use --input-format edges");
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
