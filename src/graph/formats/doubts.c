#include "graph/formats/doubts.h"

#define COMMENTS_EXAMINED 50

/* Such as "#.." and "#M  C#", but not "#---#" or "# note #". */
#define MAP_ROW "[#%]+\\.[#%.]*$|(?!.*[a-z]{3}|. \\d)([#%]).*[^-=*#%\\s].*\\1"

/* A comment is in doubt if it could be a map's row, or an edge whose first name is a hashtag. */
static gboolean could_be_data(Text comment, const Heading *heading) {
  Row row;
  row_from_cells(&row, cells_split(text_after(comment, 1), heading->body.separator));
  return text_matches(comment, MAP_ROW) ||
         (g_ascii_isalpha(comment.start[1]) && row.width <= 3 &&
          comment.start != heading->header.start && is_word_in_rows(heading->body, row.cell[1]) &&
          !is_word_in_rows(heading->body, row.cell[0]));
}

/* A short file may have a long preface, so there only lines that end as a wall would are counted.
 */
void doubts_check_comments(Input *input, const Heading *heading) {
  if (heading->doubtful_line || (heading->body.below_header && heading->body.separator != ' '))
    return;
  guint64 rows = 0, comments = 0, first = 0, examined = 0;
  Lines lines = input->source.lines;
  for (Text line; lines_take_filled(&lines, &line); rows += lines_skip_pairs(&lines)) {
    rows += !is_ignorable(line);
    if (!is_ignorable(line)) continue;
    if (examined++ < COMMENTS_EXAMINED && could_be_data(line, heading))
      input_refuse(input_at(input, lines.number), "judge edges",
                   "\"%.*s\" could be a comment, an edge or a row of a map", SHOWN(line));
    if ((rows || (line.length > 2 && text_ends(line, *line.start))) && !comments++)
      first = lines.number;
  }
  if (comments > rows)
    input_refuse(input_at(input, first), "judge edges",
                 "most lines would be skipped as comments, so this may be no edge list");
}

enum { INTEGER = 1, LETTER = 2, WORD = 4 };

/* Whether the cell is an INTEGER, a LETTER or a WORD. It is 0 for an empty cell, another number, or
 * networkx's {...}. */
static guint kind_of(Text cell) {
  if (text_to_count(cell, &(guint64){0})) return INTEGER;
  if (!cell.length || *cell.start == '{' || text_is_number(cell)) return 0;
  return cell.length == 1 ? LETTER : WORD;
}

/* The number of cells that the row counts as. If vertices are names, "a,b," is an edge with an
 * empty label, and counts as three. If they are numbers, "1,2," may be a padded adjacency list, and
 * counts as two. */
static gsize shape_of(const Doubts *doubts, const Row *row) {
  gboolean padded =
      row->separator == '\t' ? *text_end(row->line) == '\t' : text_ends(row->line, row->separator);
  return row->width == 2 && padded && !(doubts->vertex_kinds & INTEGER) ? 3 : row->width;
}

/* Beyond the header, rows may differ in width only by a label that could not be a vertex. */
static gboolean check_width(Doubts *doubts, const Row *row) {
  gsize headed = doubts->heading->width, widest = MAX(row->width, doubts->first_width);
  if (shape_of(doubts, row) != doubts->first_width && !doubts->uneven_line &&
      widest > (row->separator == ' ' ? MIN(headed, 3) : headed))
    doubts->uneven_line = doubts->input->line;
  return !doubts->uneven_line || (widest <= 3 && !(doubts->label_kinds & doubts->vertex_kinds)) ||
         input_refuse(input_at(doubts->input, doubts->uneven_line), USUAL_HEADERS "adjlist edges",
                      "this row and the first differ in their number of cells, as they would if a "
                      "name that holds the separator had no quotes");
}

/* A count such as "Nodes 4", a total, or words among nothing but numbers. */
static gboolean is_note(const Doubts *doubts, const Row *row, gboolean first_words,
                        const TextTable *below) {
  for (int i = 0; i < 2; i++)
    if (row->cell[i].length >= 5 && kind_of(row->cell[1 - i]) == INTEGER &&
        text_among(row->cell[i], "nodes vertices edges"))
      return TRUE;
  if (doubts->count && text_starts(row->cell[0], "total") && !table_has_row(*below)) return TRUE;
  return first_words && doubts->heading->from < 2 && (doubts->count || table_has_row(*below)) &&
         is_words_above_numbers(row, *below);
}

gboolean doubts_check_row(Doubts *doubts, const Row *row, const TextTable *below) {
  Text from = row_cell(row, doubts->heading->from), to = row_cell(row, doubts->heading->to);
  guint from_kind = kind_of(from), to_kind = kind_of(to);
  doubts->label_kinds |= kind_of(row_cell(row, doubts->heading->label));
  doubts->target_kinds |= to_kind;
  gboolean first_words = doubts->vertex_kinds <= INTEGER && MIN(from_kind, to_kind) > INTEGER;
  doubts->vertex_kinds |= from_kind | to_kind;
  if (!doubts->input->detected) return TRUE;
  if (is_note(doubts, row, first_words, below) || (row->width == 3 && text_among(to, "to and")))
    return input_refuse(doubts->input, doubts->count ? "edges" : "1,3 edges",
                        "this could be a header, a note or a footer, and no edge");
  if (!doubts->count++) {
    doubts->first_width = shape_of(doubts, row);
  } else if (text_equal(from, to) && text_among(from, "0 -1") && !table_has_row(*below)) {
    doubts->end_mark_line = below->lines.number;
    doubts->end_mark = *from.start == '0' ? 0 : -1;
  }
  return check_width(doubts, row);
}

/* Unless a header says which columns are the ends, a word that is a vertex is no certain label. */
static gboolean check_labels(Doubts *doubts, const PursuitGraph *graph) {
  const Heading *heading = doubts->heading;
  /* Weights are often vertices too, by chance, but "1 pp 2" has its label in the middle. */
  guint suspect = LETTER | WORD | (doubts->target_kinds & INTEGER ? 0 : INTEGER);
  if (!(doubts->label_kinds & doubts->vertex_kinds & suspect) || !graph->edge_labels.first ||
      doubts->input->options.columns ||
      (heading->names_ends && doubts->first_width <= heading->width))
    return TRUE;
  for (guint32 i = 0; i < graph->edge_labels.first[graph->out.first[graph->n]]; i++) {
    const char *label = graph->edge_labels.text[i];
    if (kind_of(text_of(label)) & suspect &&
        graph_find(graph, (Label){.name = label}) != PURSUIT_NO_VERTEX)
      return input_refuse(
          input_at(doubts->input, line_naming(doubts->input, label)), "1,2,3 1,3,2 2,3,1 adjlist",
          "\"%.*s\" is both a vertex and a label, so the ends may be in other columns",
          SHOWN(text_of(label)));
  }
  return TRUE;
}

/* Whether each row starts with more than a vertex: a graph in graph6, or both ends of an edge and
 * then its weight. Names such as "Dan" are valid graph6 too, so some must hold more than letters.
 */
static gboolean has_packed_cells(TextTable rows) {
  gboolean graph6 = TRUE, pairs = TRUE, odd = FALSE;
  for (g_auto(Row) row = {0}; (graph6 || pairs) && table_take_row(&rows, &row);) {
    graph6 &= is_graph6(row.cell[0]);
    pairs &=
        text_has_any(text_after(row.cell[0], 1), "-,") &&
        (text_is_number(row.cell[1]) || (text_has_any(row.cell[1], "-") && !table_has_row(rows)));
    odd |= text_span(row.cell[0], G_CSET_A_2_Z G_CSET_a_2_z) < row.cell[0].length;
  }
  return (graph6 && odd) || (pairs && !rows.below_header);
}

gboolean doubts_check_graph(Doubts *doubts, const PursuitGraph *graph) {
  Vertex v = doubts->end_mark_line ? graph_find(graph, (Label){.number = doubts->end_mark})
                                   : PURSUIT_NO_VERTEX;
  if (v != PURSUIT_NO_VERTEX && graph->into.first[v + 1] - graph->into.first[v] == 1 &&
      graph->out.first[v + 1] - graph->out.first[v] == 1)
    return input_refuse(input_at(doubts->input, doubts->end_mark_line), "edges",
                        "this could be an edge, or mark the end of the input");
  if (doubts->input->detected && !doubts->heading->from && has_packed_cells(doubts->heading->body))
    return input_refuse(input_at(doubts->input, doubts->heading->body.lines.number + 1), "edges",
                        "each row could start with a graph in graph6, or with a whole edge");
  return check_labels(doubts, graph);
}
