#include "graph/formats/doubts.h"

#include "graph/formats/formats.h"

#define IF_NEIGHBOURS "use --input-format adjlist if each row is a vertex and its neighbours"

static gboolean doubt(Doubts *doubts, guint64 line, const char *question, const char *remedy) {
  return input_fail(doubts->input, line, "%s; %s, or use --input-format edges if these are edges",
                    question, remedy);
}

/* What programs write for a missing value or edge. "Na" and "Nan" are left, as real names. */
static gboolean is_placeholder(Text name) {
  static const char *const words[] = {"NA",   "N/A",  "n/a",  "NaN",   "nan",  "inf",
                                      "null", "NULL", "None", "False", "FALSE"};
  for (gsize i = 0; i < G_N_ELEMENTS(words); i++)
    if (text_equal(name, text_of(words[i]))) return TRUE;
  return is_spreadsheet_error(name);
}

/* The marks of a line that was split in the wrong place, such as "(0" or "1 2". */
static gboolean is_fragment(Text name) {
  int open = 0;
  gboolean lettered = FALSE;
  for (gsize i = 0; i < name.length; i++) {
    char c = name.start[i];
    open += (c == '(' || c == '[') - (c == ')' || c == ']');
    lettered |= g_ascii_isalpha(c) || c == '(' || (guchar)c > 0x7f;
  }
  return open || text_ends(name, ':') || text_contains(name, "->") || *name.start == '{' ||
         (g_ascii_isdigit(*name.start) && text_contains(name, " # ")) ||
         (!lettered && (text_has_any(name, " ,;") || text_ends(name, '.') ||
                        text_span(name, "=|-") == name.length));
}

gboolean doubts_check_name(Input *input, guint64 line, Text name) {
  return (!is_fragment(name) && !is_placeholder(name)) ||
         input_fail(input, line,
                    "\"%.*s\" does not look like a vertex; write two vertices a line, and quote "
                    "the name if it is one",
                    SHOWN(name));
}

enum { INTEGER = 1, LETTER = 2, WORD = 4 };

/* Whether the cell is an INTEGER, a LETTER or a WORD. It is 0 for an empty cell, another number, or
 * networkx's {...}. */
static guint kind_of(Text cell) {
  guint64 count;
  if (text_to_count(cell, &count)) return INTEGER;
  if (!cell.length || *cell.start == '{' || text_is_number(cell)) return 0;
  return cell.length == 1 ? LETTER : WORD;
}

/* Blanks also split a name such as "Red Room", and a sentence such as "a to b". */
static gboolean has_stray_words(const Row *row) {
  if (row->width == 3) return text_among(row->cell[1], "to and");
  return row->width > 4 || (row->width == 4 && !row_starts_with_numbers(row) &&
                            !(text_is_number(row->cell[2]) && text_is_number(row->cell[3])));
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
static gboolean check_width(Doubts *doubts, const Row *row, guint64 line) {
  gsize headed = doubts->heading->width, widest = MAX(row->width, doubts->first_width);
  gboolean spaced = row->separator == ' ';
  if (shape_of(doubts, row) != doubts->first_width && !doubts->uneven_line &&
      widest > (spaced ? MIN(headed, 3) : headed))
    doubts->uneven_line = line;
  if (spaced && row->width > headed && has_stray_words(row))
    return doubt(doubts, line, "this row has more than two vertices and a label",
                 "quote names that hold spaces, " IF_NEIGHBOURS);
  if (!spaced && headed && row->width > MAX(headed, 3))
    return doubt(doubts, line, "this row has more cells than the header",
                 "quote cells that hold the separator");
  if (doubts->uneven_line && (widest > 3 || doubts->label_kinds & doubts->vertex_kinds))
    return doubt(doubts, doubts->uneven_line,
                 "this row and the first differ in their number of cells",
                 "quote names that hold the separator, " IF_NEIGHBOURS);
  return TRUE;
}

/* A count such as "Nodes 4", a total, or words among nothing but numbers. */
static gboolean is_note(const Doubts *doubts, const Row *row, gboolean first_words,
                        const TextTable *below) {
  for (int i = 0; i < 2; i++)
    if (row->cell[i].length >= 5 && kind_of(row->cell[1 - i]) == INTEGER &&
        text_among(row->cell[i], "nodes vertices edges"))
      return TRUE;
  if (doubts->count && text_starts(row->cell[0], "total") && !table_has_row(*below)) return TRUE;
  return first_words && (doubts->count || table_has_row(*below)) &&
         is_words_above_numbers(row, *below);
}

gboolean doubts_check_row(Doubts *doubts, const Row *row, const TextTable *below) {
  guint64 line = below->lines.number;
  Text from = row_cell(row, doubts->heading->from), to = row_cell(row, doubts->heading->to);
  guint from_kind = kind_of(from), to_kind = kind_of(to);
  doubts->label_kinds |= kind_of(row_cell(row, doubts->heading->label));
  doubts->target_kinds |= to_kind;
  gboolean first_words = doubts->vertex_kinds <= INTEGER && MIN(from_kind, to_kind) > INTEGER;
  doubts->vertex_kinds |= from_kind | to_kind;
  if (doubts->labels_only) return TRUE;
  if (is_note(doubts, row, first_words, below))
    return doubt(doubts, line, "this could be a header, a note or a footer", "remove it");
  if (*from.start == '(' && text_ends(from, ')') && text_has_any(from, ",") && text_is_number(to))
    return doubt(doubts, line, "this could be an entry of a sparse matrix",
                 "save that with scipy.io.mmwrite");
  if (!doubts->count++) {
    doubts->first_line = line;
    doubts->first_width = shape_of(doubts, row);
  } else if (text_equal(from, to) && text_among(from, "0 -1") && !table_has_row(*below)) {
    doubts->end_mark_line = line;
    doubts->end_mark = *from.start == '0' ? 0 : -1;
  }
  /* Names such as "Dan" are valid graph6 too, so some cell must hold more than letters. */
  doubts->not_graph6 = doubts->not_graph6 || !is_graph6(from);
  doubts->odd_graph6 |=
      !doubts->not_graph6 && text_span(from, G_CSET_A_2_Z G_CSET_a_2_z) < from.length;
  return check_width(doubts, row, line);
}

static guint64 line_with(const Doubts *doubts, const char *cell, gsize column, gsize other_column) {
  TextTable rows = doubts->heading->body;
  for (g_auto(Row) row = {0}; table_take_row(&rows, &row);)
    if (text_equal(row_cell(&row, column), text_of(cell)) ||
        text_equal(row_cell(&row, other_column), text_of(cell)))
      break;
  return rows.lines.number;
}

/* Unless a header says which columns are the ends, a word that is a vertex is no certain label. */
static gboolean check_labels(Doubts *doubts, const PursuitGraph *graph) {
  const Heading *heading = doubts->heading;
  /* Weights are often vertices too, by chance, but "1 pp 2" has its label in the middle. */
  guint suspect = LETTER | WORD | (doubts->target_kinds & INTEGER ? 0 : INTEGER);
  if (!(doubts->label_kinds & doubts->vertex_kinds & suspect) || !graph->edge_labels.first ||
      (heading->names_columns && doubts->first_width <= heading->width))
    return TRUE;
  for (guint32 i = 0; i < graph->edge_labels.first[graph->out.first[graph->n]]; i++) {
    const char *label = graph->edge_labels.text[i];
    if (kind_of(text_of(label)) & suspect &&
        graph_find(graph, (Label){.name = label}) != PURSUIT_NO_VERTEX)
      return input_fail(
          doubts->input, line_with(doubts, label, heading->label, heading->label),
          "\"%.*s\" could be a label or a vertex; name the columns in a header, such as "
          "source,target,label, quote names that hold spaces, or " IF_NEIGHBOURS,
          SHOWN(text_of(label)));
  }
  return TRUE;
}

/* The vertex that a name may be another spelling of: 7 for "07", or for a full-width 7. */
static Vertex find_twin(const PursuitGraph *graph, const char *name) {
  g_autofree char *folded =
      g_str_is_ascii(name) ? NULL : g_utf8_normalize(name, -1, G_NORMALIZE_NFKC);
  Text plain = text_of(folded ? folded : name);
  guint64 number;
  if (text_to_count(text_after(plain, *plain.start == '+'), &number))
    return graph_find(graph, (Label){.number = number});
  return folded && g_str_is_ascii(folded) ? graph_find(graph, (Label){.name = folded})
                                          : PURSUIT_NO_VERTEX;
}

static gboolean check_spellings(Doubts *doubts, const PursuitGraph *graph) {
  for (Vertex v = graph->n; v-- > 0 && graph_label(graph, v).name;) {
    const char *name = graph_label(graph, v).name;
    Vertex twin = find_twin(graph, name);
    if (twin == PURSUIT_NO_VERTEX) continue;
    g_autofree char *other = pursuit_graph_label(graph, twin);
    return input_fail(doubts->input,
                      line_with(doubts, name, doubts->heading->from, doubts->heading->to),
                      "%s and %s could be one vertex or two; spell them alike, or use "
                      "--input-format edges to keep both",
                      name, other);
  }
  return TRUE;
}

/* Whether the last row is a loop on 0 or -1, which no other edge touches. */
static gboolean has_end_mark(const Doubts *doubts, const PursuitGraph *graph) {
  if (!doubts->end_mark_line) return FALSE;
  Vertex v = graph_find(graph, (Label){.number = doubts->end_mark});
  return graph->into.first[v + 1] - graph->into.first[v] == 1 &&
         graph->out.first[v + 1] - graph->out.first[v] == 1;
}

gboolean doubts_check_graph(Doubts *doubts, const PursuitGraph *graph) {
  if (doubts->labels_only) return check_labels(doubts, graph);
  if (has_end_mark(doubts, graph))
    return doubt(doubts, doubts->end_mark_line, "this could mark the end of the input",
                 "remove it");
  if (!doubts->not_graph6 && doubts->odd_graph6)
    return doubt(doubts, doubts->first_line, "each row starts with a graph in graph6",
                 "keep that column alone");
  return check_labels(doubts, graph) && check_spellings(doubts, graph);
}
