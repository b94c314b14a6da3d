/* Rows of numbers can be several things. A reading is chosen only if the others are absurd, or its
 * own counts confirm it; anything else is an error that names the choices. */
#include "graph/formats/doubts.h"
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
static gboolean is_judge_header(Input *input, Lines body, const guint64 *header, EdgeFit fit) {
  guint64 n = header[0], m = header[1];
  gboolean marks_end = FALSE;
  guint64 cases =
      fit.rows == m ? fit.all_fit && n : count_judge_cases(input, body, "n,m", &marks_end);
  if ((cases && fit.rows == m) || marks_end) return TRUE;
  gboolean overfull = n <= G_MAXUINT32 && m > n * (n - 1) / 2;
  if (n == 0 || (overfull && (n <= 2 || 2 * fit.misfits > fit.rows))) return FALSE;
  if (cases && m > 0)
    return input_refuse(input, "judge edges",
                        "this could be several cases in the judge format, or an edge list");
  /* A line or two of parameters may stand beside the edges. */
  gboolean nearly_fits = m > 2 && fit.rows > m && fit.rows - m <= 2 && fit.misfits <= fit.rows - m;
  return fit.rows == m || fit.all_fit || (m > n && !fit.misfits) || nearly_fits;
}

/* "N M K" above M edges, a tree or plain pairs, or a sparse matrix's "N N ENTRIES". */
static gboolean is_wide_header(const Row *row, const guint64 *header, EdgeFit fit) {
  guint64 third;
  return text_to_count(row->cell[2], &third) && fit.rows && fit.all_fit &&
         (fit.widest <= 2 || (header[1] == fit.rows && header[0] > 2) ||
          (header[0] == fit.rows + 1 && header[0] > 3) ||
          (header[0] == header[1] && third == fit.rows));
}

static const char *choose_below_heading(Input *input, Lines body) {
  Lines below = body;
  Row first;
  guint64 header[2];
  if (!lines_take_row(&below, &first)) return "edges";
  input->line = below.number;
  gboolean is_count = first.width == 1 && text_to_count(first.cell[0], header);
  gboolean is_pair = row_to_pair(&first, header, header + 1);
  /* Judges use no commas, and save no spreadsheets. */
  gboolean plain = is_blank(first.separator) && first.separator != input->separator;
  EdgeFit fit = is_pair ? measure_fit(&below, header[0], G_MAXUINT64) : (EdgeFit){.widest = 3};
  if (is_count ||
      (is_pair && first.width == 2 && plain && is_judge_header(input, body, header, fit))) {
    input->source.lines = body;
    return "judge";
  }
  if (MAX(first.width, fit.widest) > 2 && !input->options.columns && is_two_sided_lists(body))
    input_refuse(input, "lists edges", "this could be adjacency lists, or edges with labels");
  if (!is_pair || input->separator) return "edges";
  const char *remedies = fit.widest <= 2 ? USUAL_HEADERS : USUAL_HEADERS "edges";
  if (first.width > 2 ? is_wide_header(&first, header, fit)
                      : !plain && fit.rows && fit.rows == header[1] && fit.all_fit)
    input_refuse(input, first.width == 2 ? "judge edges" : remedies,
                 "this line could be a header or an edge");
  return "edges";
}

const char *detect_rows(Input *input) {
  Lines lines = input->source.lines;
  Likelihood matrix = input->options.columns ? UNLIKELY : matrix_likelihood(lines);
  if (matrix == CERTAIN) return "matrix";
  Heading heading = heading_find(input, FALSE);
  /* An empty corner, above no columns of ends, is a matrix whose names do not line up. */
  if (!input->options.columns && (!heading.width || heading.from == NO_COLUMN) &&
      text_matches(lines_text(lines), GAP "([,;])([^,;\\n]+\\1){2}[^,;\\n]"))
    input_refuse(input_at(input, lines.number + 1), "2,3,4",
                 "this could be a matrix, but its rows and columns do not have the same names");
  if (matrix == DOUBTFUL && !(heading.names_ends && heading.width) &&
      lines_take_content(&lines, &(Text){0}))
    input_refuse(input_at(input, lines.number), USUAL_HEADERS "matrix edges",
                 "this could be an adjacency matrix or an edge list");
  doubts_check_comments(input, &heading);
  if (input->error || heading.names_ends || heading.doubtful_line) return "edges";
  return choose_below_heading(input, heading.body.lines);
}
