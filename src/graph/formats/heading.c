#include "graph/formats/heading.h"

#define MOST_HEADING_ROWS 4
#define SAMPLE_ROWS 100
#define NO_COLUMN ROW_CELLS
#define SOURCE_WORDS "source src from origin start parent"
#define TARGET_WORDS "target tgt dst dest destination to end child"
#define JOINERS "-:>|/,; \t"
#define OTHER_WORDS "id index edge weight label cost length distance type"

/* Reduces "FromNodeId" and "Source vertex" to "from" and "source". */
static gboolean column_is(Text cell, const char *words) {
  g_autoptr(GString) name = g_string_new(NULL);
  for (gsize i = 0; i < MIN(cell.length, 64); i++)
    if (g_ascii_isalnum(cell.start[i])) g_string_append_c(name, g_ascii_tolower(cell.start[i]));
  static const char *const fillers[] = {"node", "vertex", "name", "edge", "id"};
  for (gsize i = 0; i < G_N_ELEMENTS(fillers); i++) g_string_replace(name, fillers[i], "", 1);
  return text_among(text_of(name->str), words);
}

static gsize find_column(const Row *row, const char *words) {
  for (gsize i = 0; i < MIN(row->width, ROW_CELLS); i++)
    if (column_is(row->cell[i], words)) return i;
  return NO_COLUMN;
}

static gboolean names_ends(const Row *row) {
  return MAX(find_column(row, SOURCE_WORDS), find_column(row, TARGET_WORDS)) < NO_COLUMN;
}

/* Such as "u" and "v", or "station1" and "station2". */
static gboolean are_paired(Text a, Text b) {
  return a.length && a.length == b.length && memcmp(a.start, b.start, a.length - 1) == 0 &&
         strchr("01aAiIuU", text_end(a)[-1]) && text_end(b)[-1] == text_end(a)[-1] + 1;
}

/* Whether the text is a word, and a vertex in the rows below. */
static gboolean recurs(TextTable below, Text word) {
  if (!word.length || text_is_number(word) ||
      !memmem(below.lines.at, below.lines.end - below.lines.at, word.start, word.length))
    return FALSE;
  for (g_auto(Row) row = {0}; table_take_row(&below, &row);)
    for (gsize i = 0; i < 3; i++)
      if (text_equal(row.cell[i], word)) return TRUE;
  return FALSE;
}

gboolean is_words_above_numbers(const Row *row, TextTable below) {
  TextTable ahead = below;
  g_auto(Row) next = {0};
  for (int i = 0; i < SAMPLE_ROWS && table_take_row(&ahead, &next); i++)
    if (!text_is_number(next.cell[0]) || (next.width > 1 && !text_is_number(next.cell[1])))
      return FALSE;
  return !recurs(below, row->cell[0]) && !recurs(below, row->cell[1]);
}

/* Whether the first cells count up from 0 or 1, as pandas and R write them. */
static gboolean rows_are_numbered(TextTable table) {
  guint64 number, previous = 0, count = 0;
  for (g_auto(Row) row = {0}; table_take_row(&table, &row); previous = number)
    if (row.width < 3 || !text_to_count(row.cell[0], &number) ||
        (count++ ? number != previous + 1 : number > 1))
      return FALSE;
  return TRUE;
}

typedef enum { EDGE, TITLE, HEADER, HEADER_OR_EDGE } RowKind;

/* A lone cell is a title, unless it is a vertex or a miswritten edge such as "0-1" or "a>b". */
static RowKind classify_lone_cell(Text cell, TextTable below) {
  gsize left = 0;
  while (left < cell.length && !strchr(JOINERS, cell.start[left])) left++;
  Text from = {cell.start, left}, to = text_after(cell, left);
  to = text_after(to, text_span(to, JOINERS));
  gboolean numeric = text_is_number(from) && (!to.length || text_is_number(to));
  gboolean named_below = recurs(below, cell) || recurs(below, from) || recurs(below, to);
  return cell.length == 1 || numeric || named_below ? EDGE : TITLE;
}

/* Above numbers, "hole 1" is an edge, but "Graph 1" may be a title. */
static RowKind classify_word_and_number(const Row *row, const Row *next, TextTable below) {
  int column = text_is_number(row->cell[0]);
  Text word = row->cell[column];
  gboolean like_title = g_ascii_isupper(*word.start) || text_ends(word, ':') ||
                        row->width > MAX(next->width, 2) ||
                        text_among(word, "graph case test example figure network n");
  gboolean unlike_next = !text_is_number(next->cell[0]) && !text_is_number(next->cell[1]);
  return like_title && (unlike_next || is_words_above_numbers(row, below)) ? HEADER_OR_EDGE : EDGE;
}

/* For a row that starts with two words, neither of which comes again. */
static RowKind classify_words(const Row *row, const Row *next, TextTable below) {
  Text from = row->cell[0], to = row->cell[1], next_from = next->cell[0];
  gboolean heads_weights = row->width > 2 && !text_is_number(row_cell(row, row->width - 1)) &&
                           !text_is_number(row->cell[2]) && text_is_number(next->cell[2]);
  gboolean numbers_ends = from.length > 1 && column_is(from, "1 a") && are_paired(from, to) &&
                          !text_starts(next_from, "node") && !text_starts(next_from, "vert");
  if (heads_weights || numbers_ends || is_words_above_numbers(row, below)) return HEADER;
  gboolean terse = MAX(from.length, to.length) <= 2 && next_from.length == from.length &&
                   g_ascii_isupper(*from.start) == g_ascii_isupper(*next_from.start);
  return terse && !text_among(from, "u") ? EDGE : HEADER_OR_EDGE;
}

static RowKind classify(const Row *row, TextTable below) {
  g_auto(Row) next = {0};
  TextTable ahead = below;
  Text from = row->cell[0], to = row->cell[1];
  gboolean named = names_ends(row);
  if (row_starts_with_numbers(row)) return EDGE;
  if (!table_take_row(&ahead, &next)) {
    below.below_header = TRUE; /* then rows that start with '#' count */
    return named ? HEADER : table_has_row(below) ? HEADER_OR_EDGE : EDGE;
  }
  if (row->width == 1) return classify_lone_cell(from, below);
  if (named) {
    from = row->cell[find_column(row, SOURCE_WORDS)];
    to = row->cell[find_column(row, TARGET_WORDS)];
  }
  if (recurs(below, from) || recurs(below, to)) return named ? HEADER_OR_EDGE : EDGE;
  if (named || (!from.length && row->width > 2 && rows_are_numbered(below))) return HEADER;
  if (text_among(to, ARROWS " " LINES)) return EDGE;
  if (names_ends(&next) && table_has_row(ahead)) return TITLE;
  if (text_is_number(from) || text_is_number(to))
    return classify_word_and_number(row, &next, below);
  return classify_words(row, &next, below);
}

/* A first row that may or may not be an edge is a title if the next row is surely a header. Unless
 * the user said that there is a header, that row must also have another width, or start with a pair
 * such as "u" and "v". */
static gboolean is_title_of_header(const Row *row, TextTable below, gboolean has_header) {
  g_auto(Row) next = {0};
  return table_take_row(&below, &next) && classify(&next, below) == HEADER &&
         (has_header || next.width != row->width || are_paired(next.cell[0], next.cell[1]));
}

/* The first of the two columns of vertices, where no header calls them source and target. */
static gsize find_ends(const Row *header) {
  gsize first = 0;
  while (first + 2 < MIN(header->width, ROW_CELLS) &&
         (!header->cell[first].length || text_among(header->cell[first], OTHER_WORDS)))
    first++;
  return first + are_paired(row_cell(header, first + 1), row_cell(header, first + 2));
}

static gsize find_label(const Heading *heading, const Row *header) {
  gsize label = find_column(header, "label"), others = 0, other = 0;
  if (label == NO_COLUMN) label = find_column(header, "weight");
  for (gsize i = 0; i < MIN(header->width, ROW_CELLS); i++) {
    if (i == heading->from || i == heading->to || !header->cell[i].length ||
        text_starts(header->cell[i], "unnamed:"))
      continue;
    others++;
    other = i;
  }
  return label < NO_COLUMN ? label : others == 1 ? other : MAX(heading->from, heading->to) + 1;
}

static void choose_columns(Heading *heading, const Row *header, gboolean indented) {
  g_auto(Row) first = {0};
  TextTable ahead = heading->body;
  table_take_row(&ahead, &first);
  heading->names_columns = names_ends(header);
  gboolean is_prose = header->width > first.width || text_starts(header->line, "edge list");
  if (!heading->names_columns && header->separator == ' ' && is_prose) return;
  /* R, and pandas when it prints a table, name no column for their row numbers. */
  gsize shift = first.width == header->width + 1 && rows_are_numbered(heading->body) &&
                (first.quoted & 1 || (indented && first.line.start[-1] != ' ') ||
                 !text_is_number(first.cell[1]));
  heading->from = heading->names_columns ? find_column(header, SOURCE_WORDS) : find_ends(header);
  heading->to = heading->names_columns ? find_column(header, TARGET_WORDS) : heading->from + 1;
  if (header->width == 3 && !heading->names_columns &&
      are_paired(header->cell[0], header->cell[2])) {
    heading->from = 0;
    heading->to = 2;
  }
  heading->label = find_label(heading, header) + shift;
  heading->direction = find_column(header, "type") + shift;
  heading->from += shift;
  heading->to += shift;
  heading->width = header->width + shift;
  heading->header = header->line;
  heading->body.below_header = TRUE;
}

/* As in "# FromNodeId ToNodeId". */
static gboolean comment_names_columns(Lines lines) {
  Row row;
  for (Text line; lines_take_filled(&lines, &line) && is_ignorable(line);) {
    row_from_cells(&row, cells_of(text_after(line, text_span(line, "#%/ \t"))));
    if (column_is(row.cell[0], SOURCE_WORDS) && column_is(row.cell[1], TARGET_WORDS)) return TRUE;
  }
  return FALSE;
}

Heading heading_find(TextTable table, gboolean has_header) {
  Heading heading = {.body = table, .from = 0, .to = 1, .label = 2, .direction = NO_COLUMN};
  g_auto(Row) row = {0};
  TextTable below = table;
  for (int i = 0; i < MOST_HEADING_ROWS && table_take_row(&below, &row) && !row.broken; i++) {
    RowKind kind = classify(&row, below);
    if (kind == HEADER_OR_EDGE && is_title_of_header(&row, below, has_header)) kind = TITLE;
    if (has_header && kind != TITLE) kind = row.width > 1 ? HEADER : TITLE;
    if (kind == HEADER_OR_EDGE) heading.doubtful_line = below.lines.number;
    if (kind != HEADER && kind != TITLE) break;
    heading.body = below;
    heading.skipped = TRUE;
    if (kind == TITLE) continue;
    choose_columns(&heading, &row, row.line.start > table.lines.at && row.line.start[-1] == ' ');
    break;
  }
  heading.names_columns |= comment_names_columns(table.lines);
  return heading;
}
