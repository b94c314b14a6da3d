/* The format of programming judges: T, then for each case "N M" and M lines "u v". A tree is "N"
 * and N - 1 such lines. T may be left out if there is one case, or if "0 0" follows the last.
 * A single case may also have N and M on lines of their own. --header names other numbers. */
#include "graph/details.h"
#include "graph/formats/heading.h"

#define NOT_GIVEN G_MAXUINT64

typedef struct {
  const char *names; /* of the header's numbers */
  guint64 line, n, m;
  gboolean is_tree;
  guint64 zero_line, n_line; /* where the labels 0 and N appear, which cannot both be right */
  Heading columns;
} Case;

static gboolean is_end_of_cases(Lines lines) {
  Row row;
  if (!lines_take_row(&lines, &row) || !text_equal(row.cell[0], text_of("0"))) return FALSE;
  Text cells = cells_of(row.line).rest;
  return text_span(cells, "0 " SEPARATORS) == cells.length && !lines_have_row(lines);
}

static guint64 count_rows(Lines lines) {
  guint64 count = lines_skip_pairs(&lines);
  for (Row row; lines_take_row(&lines, &row);) count += 1 + lines_skip_pairs(&lines);
  return count;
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

/* Takes a value for each name, and says whether they fill whole lines. Without M, N vertices make a
 * tree; without either, every row below is an edge. The parameters go to `graph`, if given. */
static gboolean take_header(Lines *lines, Case *header, PursuitGraph *graph) {
  Cells names = cells_split(text_of(header->names), ','), values = cells_of(text_of(""));
  header->n = header->m = NOT_GIVEN;
  for (Text name, value; cells_take(&names, &name);) {
    for (; !cells_take(&values, &value); values = cells_of(value))
      if (!lines_take_content(lines, &value)) return FALSE;
    if (text_among(name, "n m")) {
      if (!text_to_count(value, text_among(name, "n") ? &header->n : &header->m)) return FALSE;
    } else if (graph && *name.start != '_') {
      g_autofree char *key = g_strndup(name.start, name.length);
      g_autofree char *setting = g_strndup(value.start, value.length);
      graph_add_param(graph, key, setting, FALSE);
    }
  }
  header->is_tree = header->m == NOT_GIVEN && header->n != NOT_GIVEN;
  if (header->m == NOT_GIVEN)
    header->m = header->is_tree ? MAX(header->n, 1) - 1 : count_rows(*lines);
  return !values.rest.length;
}

guint64 count_judge_cases(const Input *input, Lines lines, const char *names, gboolean *marks_end) {
  Case header = {.names = names};
  for (guint64 count = 0;; count++) {
    gboolean marked = is_end_of_cases(lines);
    if (marks_end) *marks_end = marked && count;
    if (marked || !lines_have_row(lines)) return count;
    if (!take_header(&lines, &header, NULL) || header.n == 0) return 0;
    EdgeFit fit = measure_fit(&lines, header.n, header.m);
    if (fit.rows < header.m || fit.lone_cells || !(fit.all_fit || input->options.columns)) return 0;
  }
}

static gboolean read_header(Input *input, Case *header) {
  Lines *lines = &input->source.lines, start = *lines;
  Row row;
  if (!lines_take_row(lines, &row)) return FALSE;
  header->line = lines->number;
  *lines = start;
  gboolean lacks_m = row.width == 1 && !input->options.header &&
                     (input->has_case_count || count_judge_cases(input, *lines, "n,m", NULL) != 1);
  header->names = input->options.header ? input->options.header : lacks_m ? "n" : "n,m";
  if (!take_header(lines, header, NULL))
    return input_fail(input_at(input, header->line),
                      "expected the numbers %s above the edges, but found \"%.*s\"",
                      input->options.header ? header->names : "of vertices and edges, \"N M\",",
                      SHOWN(row.line));
  return input_check_size(input, header->n == NOT_GIVEN ? 0 : header->n, header->m);
}

/* For an edge that touches either end of the range, or lies outside it. */
static gboolean check_labels(Input *input, Case *header, guint64 u, guint64 v) {
  guint64 line = input->source.lines.number, n = header->n;
  if (MIN(u, v) == 0 && !header->zero_line) header->zero_line = line;
  if (MAX(u, v) == n && !header->n_line) header->n_line = line;
  if (n == NOT_GIVEN) return input_check_size(input, MAX(u, v), 0);
  gboolean beyond = MAX(u, v) > n || n == 0;
  return (!beyond && !(header->zero_line && header->n_line)) ||
         input_fail(input_at(input, beyond ? line : header->n_line),
                    "vertex %" G_GUINT64_FORMAT " is out of range: line %" G_GUINT64_FORMAT
                    " says that there are %u vertices%s",
                    beyond ? MAX(u, v) : n, header->line, (guint)n, beyond ? "" : ", and one is 0");
}

static gboolean read_any_edge(Input *input, Case *header, guint64 index) {
  Lines *lines = &input->source.lines;
  Row row;
  guint64 u, v;
  if (!lines_take_row(lines, &row))
    return input_check_count(input, header->line, header->m, index, "edges");
  if ((row.width > 3 && !input->options.columns) || row.broken ||
      !text_to_count(row_cell(&row, header->columns.from), &u) ||
      !text_to_count(row_cell(&row, header->columns.to), &v))
    return input_refuse(input, row.width > 3 ? USUAL_HEADERS USUAL_COLUMNS : NULL,
                        "expected an edge, \"u v\", of two vertex numbers, but found \"%.*s\"",
                        SHOWN(row.line));
  if (!check_labels(input, header, u, v)) return FALSE;
  input_edge(input, (Edge){u, v}, row_cell(&row, header->columns.label));
  return TRUE;
}

static void read_edges_of(Input *input, Case *header) {
  input_begin(input, input->directed);
  for (guint64 i = 0; i < header->m && !input->error; i++) {
    guint32 u, v;
    if (!input->options.columns && lines_take_pair(&input->source.lines, ' ', &u, &v)) {
      if ((!u || !v || MAX(u, v) >= header->n) && !check_labels(input, header, u, v)) return;
      graph_builder_add_edge(input->builder, u, v);
    } else {
      read_any_edge(input, header, i);
    }
  }
  /* A case that uses neither 0 nor N counts as the one before it did. */
  if (header->zero_line || header->n_line) input->first_label = header->n_line != 0;
  if (header->n != NOT_GIVEN)
    graph_builder_add_range(input->builder, input->first_label, header->n);
}

/* Other inputs start with a lone number too, so edges that make no tree are not taken for one. */
static gboolean check_tree(Input *input, const Case *header) {
  const PursuitGraph *graph = input->graph;
  g_autofree guint32 *distances = g_try_new(guint32, 2 * (gsize)graph->n);
  if (!distances) return input_fail_out_of_memory(input);
  graph_distances(graph, &graph->out, 0, distances, distances + graph->n);
  gboolean is_tree = graph->edge_count == header->m;
  for (Vertex v = 0; v < graph->n && !graph->directed; v++)
    is_tree &= distances[v] != GRAPH_UNREACHABLE;
  return is_tree || input_fail(input, "without a number of edges, these must make a tree");
}

/* A lone N above N - 1 lines is a tree: N cases would take N lines or more. Without a count, there
 * are as many cases as the lines make, or else one. */
static void read_case_count(Input *input) {
  Lines lines = input->source.lines, below = lines;
  const char *names = input->options.header;
  Row row;
  guint64 count = 0;
  if (lines_take_row(&below, &row) && row.width == 1 && text_to_count(row.cell[0], &count))
    input->has_case_count =
        names ? (count && count_judge_cases(input, below, names, NULL) == count) ||
                    !take_header(&(Lines){lines.at, lines.end, 0}, &(Case){.names = names}, NULL)
              : count <= 1 || (count_rows(below) != count - 1 &&
                               count_judge_cases(input, lines, "n,m", NULL) != 1);
  input->cases =
      input->has_case_count ? count : count_judge_cases(input, lines, names ? names : "n,m", NULL);
  if (input->has_case_count) input->source.lines = below;
  if (input->has_case_count && !count)
    input_fail(input_at(input, below.number), "there is no graph: the number of cases is 0");
}

/* Lines after the last case are further cases, or else edges that its header left out. */
static void read_case(Input *input, Case *header, Lines start) {
  Lines *lines = &input->source.lines;
  read_edges_of(input, header);
  if (!input_build(input_at(input, header->line)) ||
      (header->is_tree && !check_tree(input, header)))
    return;
  if (input->options.header) take_header(&start, header, input->graph);
  gboolean is_last = ++input->cases_read >= input->cases;
  if (is_last && is_end_of_cases(*lines)) lines->at = lines->end;
  Row row;
  gboolean goes_on = is_last && lines_take_row(lines, &row);
  guint64 n, m, below = goes_on ? count_rows(*lines) : 0;
  if (goes_on && (!input->cases || !row_to_pair(&row, &n, &m) || m == 0 || m > below))
    input_check_count(input, header->line, header->m, header->m + 1 + below, "edges");
  input_yield(input, header->line, "the judge format");
  if (goes_on) input_fail(input_at(input, 0), "the input goes on after the cases that it promises");
}

void read_judge(Input *input) {
  Lines *lines = &input->source.lines;
  gboolean first = input->cases_read == 0;
  if (first) read_case_count(input);
  Lines start = *lines;
  Case header = {.columns = {.to = 1, .label = 2}};
  if (input->options.columns && !choose_columns(&header.columns, input->options.columns, NULL))
    input_fail(input_at(input, lines->number + 1),
               "the judge format's columns have numbers, and no names");
  if (!input->error && read_header(input, &header)) read_case(input, &header, start);
  if (!input->error && input->cases_read < input->cases && !lines_have_row(*lines)) {
    lines->at = lines->end;
    input_check_count(input, lines->number, input->cases, input->cases_read, "cases");
  }
  if (input->error && !input->remedies && !input->options.columns)
    input->remedies = input->detected && first ? USUAL_HEADERS "edges" : USUAL_HEADERS;
}
