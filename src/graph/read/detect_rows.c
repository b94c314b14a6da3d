/* Rows of numbers can be several things. A reading is chosen only if the others are absurd, or its
 * own counts confirm it; anything else is an error that names the choices. */
#include "graph/formats/heading.h"
#include "graph/read/detect.h"

/* How well some rows fit under a header "N M". */
typedef struct {
  guint64 rows, misfits; /* a misfit has a label that neither 0..N-1 nor 1..N holds */
  gboolean has_zero, has_n;
} Fit;

static void fit_pair(Fit *fit, guint64 n, guint64 u, guint64 v) {
  fit->misfits += MAX(u, v) > n;
  fit->has_zero |= u == 0 || v == 0;
  fit->has_n |= u == n || v == n;
}

static Fit measure_fit(Lines *lines, guint64 n, guint64 most_rows) {
  Fit fit = {0};
  for (; fit.rows < most_rows; fit.rows++) {
    guint32 a, b;
    guint64 u, v;
    Row row;
    if (lines_take_pair(lines, &a, &b))
      fit_pair(&fit, n, a, b);
    else if (!lines_take_row(lines, &row))
      break;
    else if (row_to_pair(&row, &u, &v))
      fit_pair(&fit, n, u, v);
    else
      fit.misfits += row.width > 1;
  }
  return fit;
}

static gboolean all_fit(Fit fit) {
  return !fit.misfits && !(fit.has_zero && fit.has_n);
}

/* Whether the rows are cases in the judge format that lack only their number. */
static gboolean is_run_of_cases(Lines lines) {
  Row header;
  while (lines_take_row(&lines, &header)) {
    guint64 n, m;
    if (header.width != 2 || !row_to_pair(&header, &n, &m) || !n || !m) return FALSE;
    Fit fit = measure_fit(&lines, n, m);
    if (fit.rows < m || !all_fit(fit)) return FALSE;
  }
  return TRUE;
}

/* Reads the body as one case in the judge format. If it is not one, this leaves the input as it
 * was, and returns what is wrong. */
static GError *try_judge(Input *input, Lines body) {
  Input before = *input;
  input->source.lines = body;
  read_judge(input);
  GError *fault = input->error;
  if (fault) *input = before;
  return fault;
}

static void fail_as_judge(Input *input, const GError *fault) {
  input->error = g_error_copy(fault);
  input_amend_error(input, "read as the judge format; if the first line is an edge, and no header, "
                           "use --input-format edges");
}

/* The first row is two integers, and no sound header. Fails unless it is no header at all. */
static void check_first_is_edge(Input *input, Lines body, Lines rest, guint64 n, guint64 m,
                                const GError *fault) {
  guint64 line = rest.number;
  Fit fit = measure_fit(&rest, n, G_MAXUINT64);
  gboolean overfull = n <= G_MAXUINT32 && m > n * (n - 1) / 2;
  if (n == 0 || (overfull && (n <= 2 || 2 * fit.misfits > fit.rows))) return;
  if (fit.rows > m && is_run_of_cases(body))
    input_fail(input, line,
               "this could be several cases in the judge format or an edge list; put the number "
               "of cases on a line above, or use --input-format edges");
  else if (fit.rows == m || all_fit(fit) || (m > n && !fit.misfits))
    fail_as_judge(input, fault);
}

/* Judges use no commas, so with them only a header that counts the rows exactly raises a doubt. */
static void check_punctuated_is_edge(Input *input, Lines rest, guint64 n, guint64 m) {
  guint64 line = rest.number;
  Fit fit = measure_fit(&rest, n, m + 1);
  if (m > 0 && fit.rows == m && all_fit(fit))
    input_fail_ambiguous(input, line, "the judge format's header \"N M\"", "judge",
                         "the first edge of an edge list", "edges");
}

static guint64 hash_text(Text text) {
  guint64 hash = 0;
  for (gsize i = 0; i < text.length; i++) hash = (hash + text.start[i]) * 0x9e3779b97f4a7c15;
  return hash ^ hash >> 29;
}

/* Whether each row could be a vertex and its neighbours, with every edge listed from both ends.
 * The terms for u-v and v-u cancel, so such lists sum to zero. */
static gboolean is_two_sided_lists(Lines lines) {
  guint64 sum = 0;
  gboolean wide = FALSE;
  Text line, cell;
  while (lines_take_content(&lines, &line)) {
    Cells cells = cells_of(line);
    guint64 u = 0;
    for (gsize column = 0; cells_take(&cells, &cell); column++) {
      guint64 v = hash_text(cell);
      if (column == 0) u = v;
      sum += u * (v >> 7) - v * (u >> 7);
      wide |= column > 1 && u != v;
    }
  }
  return wide && sum == 0;
}

static gboolean has_wide_row(Lines lines) {
  Row row;
  do {
    lines_skip_pairs(&lines);
    if (!lines_take_row(&lines, &row)) return FALSE;
  } while (row.width <= 2);
  return TRUE;
}

/* "N M K" above plain edges, or a sparse matrix's "N N ENTRIES". */
static gboolean is_wide_header(const Row *first, Lines rest) {
  guint64 n, m, third;
  if (!row_to_pair(first, &n, &m) || !text_to_count(first->cell[2], &third)) return FALSE;
  Lines all = rest;
  Fit fit = measure_fit(&all, n, G_MAXUINT64);
  if (!fit.rows || !all_fit(fit)) return FALSE;
  return !has_wide_row(rest) || (n == m && third == fit.rows);
}

static ReadFunction *choose_matrix(Input *input) {
  Likelihood likelihood = matrix_likelihood(input->source.lines, input->directed);
  if (likelihood != DOUBTFUL) return likelihood == CERTAIN ? read_matrix : NULL;
  Lines ahead = input->source.lines;
  Text first;
  lines_take_content(&ahead, &first);
  input_fail_ambiguous(input, ahead.number, "an adjacency matrix", "matrix", "an edge list",
                       "edges");
  return NULL;
}

ReadFunction *detect_rows(Input *input) {
  ReadFunction *matrix = choose_matrix(input);
  if (matrix || input->error) return matrix;

  Heading heading = heading_find(input->source.lines, FALSE);
  Lines rest = heading.body;
  Row first;
  guint64 n, m;
  if (heading.names_columns || heading.doubtful_line || !lines_take_row(&rest, &first))
    return read_edges;
  if (first.width == 1 && text_to_count(first.cell[0], &n)) {
    input->source.lines = heading.body;
    return read_judge;
  }
  gboolean is_pair = first.width == 2 && row_to_pair(&first, &n, &m);
  gboolean may_be_header = is_pair && !row_is_punctuated(&first);
  g_autoptr(GError) fault = may_be_header ? try_judge(input, heading.body) : NULL;
  if (may_be_header && !fault) return read_judge;

  if (has_wide_row(heading.body) && is_two_sided_lists(heading.body))
    input_fail_ambiguous(input, rest.number, "adjacency lists", "lists", "an edge list with labels",
                         "edges");
  else if (may_be_header)
    check_first_is_edge(input, heading.body, rest, n, m, fault);
  else if (is_pair)
    check_punctuated_is_edge(input, rest, n, m);
  else if (is_wide_header(&first, rest))
    input_fail(input, rest.number,
               "this line could be a header or an edge; cut it to \"N M\" for the judge format, or "
               "use --input-format edges");
  return read_edges;
}
