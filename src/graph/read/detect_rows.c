/* Rows of numbers can be several things. A reading is chosen only if the others are absurd, or its
 * own counts confirm it; anything else is an error that names the choices. */
#include "graph/formats/heading.h"
#include "graph/formats/judge.h"
#include "graph/read/detect.h"

/* Whether each row could be a vertex and its neighbours, with every edge listed from both ends.
 * The terms for u-v and v-u cancel, so such lists sum to zero. */
static gboolean is_two_sided_lists(Lines lines) {
  guint64 sum = 0;
  gboolean wide = FALSE;
  for (Text line, cell; lines_take_content(&lines, &line);) {
    Cells cells = cells_of(line);
    for (guint64 column = 0, u = 0; cells_take(&cells, &cell); column++) {
      guint64 v = 0;
      for (gsize i = 0; i < cell.length; i++) v = (v + cell.start[i]) * 0x9e3779b97f4a7c15;
      if (column == 0) u = v;
      sum += u * (v >> 7) - v * (u >> 7);
      wide |= column > 1 && u != v;
    }
  }
  return wide && sum == 0;
}

/* For a first row of two integers: whether to read it as the header "N M". If the rows below nearly
 * fit it, the file is more likely cut short than an edge list, and the judge's reader says so. */
static gboolean is_judge_header(Input *input, Lines body, guint64 line, const guint64 *header,
                                EdgeFit fit) {
  guint64 n = header[0], m = header[1];
  gboolean marks_end = FALSE;
  guint64 cases = fit.rows == m ? fit.all_fit && n : count_judge_cases(body, &marks_end);
  if ((cases && fit.rows == m) || marks_end) return TRUE;
  gboolean overfull = n <= G_MAXUINT32 && m > n * (n - 1) / 2;
  if (n == 0 || (overfull && (n <= 2 || 2 * fit.misfits > fit.rows))) return FALSE;
  if (cases && m > 0)
    return input_fail_ambiguous(input, line, "several cases in the judge format", "judge",
                                "an edge list", "edges");
  return fit.rows == m || fit.all_fit || (m > n && !fit.misfits);
}

/* "N M K" above M edges or above plain pairs, or a sparse matrix's "N N ENTRIES". */
static gboolean is_wide_header(const Row *row, const guint64 *header, EdgeFit fit) {
  guint64 third;
  return text_to_count(row->cell[2], &third) && fit.rows && fit.all_fit &&
         (fit.widest <= 2 || (header[1] == fit.rows && header[0] > 2) ||
          (header[0] == header[1] && third == fit.rows));
}

static ReadFunction *choose_below_heading(Input *input, Lines body) {
  Lines below = body;
  Row first;
  guint64 header[2];
  if (!lines_take_row(&below, &first)) return read_edges;
  guint64 line = below.number;
  gboolean is_count = first.width == 1 && text_to_count(first.cell[0], header);
  gboolean is_pair = row_to_pair(&first, header, header + 1);
  /* Judges use no commas, and save no spreadsheets. */
  gboolean plain = is_blank(first.separator) && first.separator != input->separator;
  EdgeFit fit = is_pair ? measure_fit(&below, header[0], G_MAXUINT64) : (EdgeFit){.widest = 3};
  if (is_count ||
      (is_pair && first.width == 2 && plain && is_judge_header(input, body, line, header, fit))) {
    input->source.lines = body;
    return read_judge;
  }
  if (MAX(first.width, fit.widest) > 2 && is_two_sided_lists(body))
    input_fail_ambiguous(input, line, "adjacency lists", "lists", "an edge list with labels",
                         "edges");
  else if (is_pair && first.width > 2 && !input->separator && is_wide_header(&first, header, fit))
    input_fail(input, line,
               "this line could be a header or an edge; cut it to \"N M\" for the judge format, or "
               "use --input-format edges");
  else if (is_pair && first.width == 2 && !input->separator && !plain && fit.rows &&
           fit.rows == header[1] && fit.all_fit)
    input_fail_ambiguous(input, line, "the judge format's header \"N M\"", "judge",
                         "the first edge of an edge list", "edges");
  return read_edges;
}

ReadFunction *detect_rows(Input *input) {
  Lines lines = input->source.lines;
  Likelihood matrix = matrix_likelihood(lines);
  if (matrix == CERTAIN) return read_matrix;
  Heading heading = heading_find(table_of(lines, input->separator), FALSE);
  Text first;
  if (matrix == DOUBTFUL && !(heading.names_columns && heading.width) &&
      lines_take_content(&lines, &first))
    input_fail_ambiguous(input, lines.number, "an adjacency matrix", "matrix", "an edge list",
                         "edges");
  if (input->error || heading.names_columns || heading.doubtful_line) return read_edges;
  return choose_below_heading(input, heading.body.lines);
}
