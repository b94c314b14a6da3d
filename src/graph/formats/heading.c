#include "graph/formats/heading.h"

#define MOST_HEADING_ROWS 4
#define SAMPLE_ROWS 100

gboolean is_word_in_rows(TextTable rows, Text word) {
  if (!word.length || text_is_number(word) ||
      !memmem(rows.lines.at, rows.lines.end - rows.lines.at, word.start, word.length))
    return FALSE;
  for (g_auto(Row) row = {0}; table_take_row(&rows, &row);)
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
  return !is_word_in_rows(below, row->cell[0]) && !is_word_in_rows(below, row->cell[1]);
}

/* Whether the first cells count up from 0 or 1, as pandas and R write them. */
static gboolean rows_are_numbered(TextTable table) {
  guint64 number, previous = 0, count = 0;
  for (g_auto(Row) row = {0}; count < SAMPLE_ROWS && table_take_row(&table, &row);
       previous = number)
    if (row.width < 3 || !text_to_count(row.cell[0], &number) ||
        (count++ ? number != previous + 1 : number > 1))
      return FALSE;
  return TRUE;
}

typedef enum { EDGE, TITLE, HEADER, HEADER_OR_EDGE } RowKind;

/* A lone cell is a title, unless it is a vertex or a miswritten edge such as "0-1" or "a>b". */
static RowKind classify_lone_cell(Text cell, TextTable below) {
  Text ends[2] = {cell, cell};
  text_take_match((Text[]){cell}, "([^-:>|/,;\\s]*)[-:>|/,;\\s]*(.*)", ends, 2);
  Text from = ends[0], to = ends[1];
  gboolean numeric = text_is_number(from) && (!to.length || text_is_number(to));
  gboolean named_below =
      is_word_in_rows(below, cell) || is_word_in_rows(below, from) || is_word_in_rows(below, to);
  return cell.length == 1 || numeric || named_below ? EDGE : TITLE;
}

/* Numbers above names are in doubt. So is "0,1,2", which pandas writes for a table without column
 * names, above labels that are no integers. */
static RowKind classify_numbers(const Row *row, TextTable below) {
  gboolean above_names = TRUE, above_other_labels = text_matches(row->line, "0\\W1\\W2$");
  guint64 count = 0, integer;
  for (g_auto(Row) next = {0}; count < SAMPLE_ROWS && table_take_row(&below, &next); count++) {
    above_names &= !text_is_number(next.cell[0]) && !text_is_number(next.cell[1]);
    above_other_labels &= next.width == 3 && !text_to_count(next.cell[2], &integer);
    if (!above_names && !above_other_labels) return EDGE;
  }
  return count ? HEADER_OR_EDGE : EDGE;
}

/* Above numbers, "hole 1" is an edge, but "Graph 1" may be a title. */
static RowKind classify_word_and_number(const Row *row, const Row *next, TextTable below) {
  Text word = row->cell[text_is_number(row->cell[0])];
  gboolean like_title =
      row->width > MAX(next->width, 2) ||
      text_matches(word, "(?-i)[A-Z]|(.*:|graph|case|test|example|figure|network|n)$");
  gboolean unlike_next = !text_is_number(next->cell[0]) && !text_is_number(next->cell[1]);
  return like_title && (unlike_next || is_words_above_numbers(row, below)) ? HEADER_OR_EDGE : EDGE;
}

/* For a row that starts with two words, neither of which comes again. */
static RowKind classify_words(const Row *row, const Row *next, TextTable below) {
  Text from = row->cell[0], to = row->cell[1], next_from = next->cell[0];
  gboolean heads_weights = row->width > 2 && !text_is_number(row_cell(row, row->width - 1)) &&
                           !text_is_number(row->cell[2]) && text_is_number(next->cell[2]);
  gboolean numbers_ends = text_matches(from, "(node|vertex|name|id)[\\W_]*[1a]$") &&
                          are_paired(from, to) && !text_matches(next_from, "node|vert");
  if (heads_weights || numbers_ends || is_words_above_numbers(row, below)) return HEADER;
  gboolean terse = MAX(from.length, to.length) <= 2 && next_from.length == from.length &&
                   g_ascii_isupper(*from.start) == g_ascii_isupper(*next_from.start);
  return terse && !text_among(from, "u") ? EDGE : HEADER_OR_EDGE;
}

static RowKind classify(const Row *row, TextTable below) {
  g_auto(Row) next = {0};
  TextTable ahead = below;
  Text from = row->cell[0], to = row->cell[1];
  if (row_starts_with_numbers(row)) return classify_numbers(row, below);
  gsize source, target;
  gboolean named = find_named_ends(row, &source, &target);
  if (!table_take_row(&ahead, &next)) {
    below.below_header = TRUE; /* then rows that start with '#' count */
    return named ? HEADER : table_has_row(below) ? HEADER_OR_EDGE : EDGE;
  }
  if (row->width == 1) return classify_lone_cell(from, below);
  if (named) {
    from = row->cell[source];
    to = row->cell[target];
  }
  if (is_word_in_rows(below, from) || is_word_in_rows(below, to))
    return named ? HEADER_OR_EDGE : EDGE;
  if (named || (!from.length && row->width > 2 && rows_are_numbered(below))) return HEADER;
  if (direction_of_sign(to)) return EDGE;
  if (find_named_ends(&next, &source, &target) && table_has_row(ahead)) return TITLE;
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

/* Finds a comment that names the columns, as "# FromNodeId ToNodeId" does. */
static gboolean find_commented_header(Lines lines, Row *header) {
  gsize from, to;
  for (int i = 0;
       i < SAMPLE_ROWS && lines_take_filled(&lines, &header->line) && is_ignorable(header->line);
       i++) {
    row_from_cells(header, cells_of(text_after(header->line, text_span(header->line, "#%/ \t"))));
    if (find_named_ends(header, &from, &to) &&
        MAX(from, to) == 1 + (gsize)!may_name_end(header->cell[0]))
      return TRUE;
  }
  return FALSE;
}

/* Between blanks, a sentence may stand where a header would. */
static void read_header(Heading *heading, Row *header, gboolean indented) {
  g_auto(Row) first = {0};
  table_take_row((TextTable[]){heading->body}, &first);
  gboolean numbered = rows_are_numbered(heading->body), is_comment = is_ignorable(header->line);
  heading->names_ends = find_named_ends(header, &(gsize){0}, &(gsize){0});
  if (is_comment
          ? header->width != first.width
          : !heading->names_ends && header->separator == ' ' &&
                (header->width > first.width ||
                 text_matches(header->line, "(un)?directed|edge list|(?-i)[A-Z][a-z]+ [a-z]{2}")))
    return;
  /* R, and pandas when it prints a table, name no column for their row numbers. */
  if (first.width == header->width + 1 && first.width <= ROW_CELLS && numbered &&
      (first.quoted[0] || (indented && first.line.start[-1] != ' ') ||
       !text_is_number(first.cell[1]))) {
    memmove(header->cell + 1, header->cell, header->width++ * sizeof(Text));
    header->cell[0].length = 0;
  }
  read_column_names(heading, header, numbered);
  heading->body.below_header = !is_comment;
}

/* If --columns gives names, the header is the row that has them. */
static RowKind classify_as_asked(const Row *row, TextTable below, const char *columns,
                                 gboolean has_header) {
  if (columns && !choose_columns(&(Heading){0}, columns, NULL))
    return choose_columns(&(Heading){0}, columns, row) ? HEADER : TITLE;
  RowKind kind = classify(row, below);
  if (kind == HEADER_OR_EDGE && is_title_of_header(row, below, has_header)) return TITLE;
  return !has_header || kind == TITLE ? kind : row->width > 1 ? HEADER : TITLE;
}

Heading heading_find(Input *input, gboolean has_header) {
  const char *columns = input->options.columns;
  TextTable table = table_of(input->source.lines, input->separator), below = table;
  Heading heading = {table, .to = 1, .label = 2, .weight = NO_COLUMN, .direction = NO_COLUMN};
  g_auto(Row) row = {0};
  Row comment, *header = find_commented_header(table.lines, &comment) ? &comment : NULL;
  gboolean settled = header && columns && !choose_columns(&(Heading){0}, columns, NULL) &&
                     choose_columns(&(Heading){0}, columns, header);
  for (int i = 0; i < MOST_HEADING_ROWS && !settled && table_take_row(&below, &row) && !row.broken;
       i++) {
    RowKind kind = classify_as_asked(&row, below, columns, has_header);
    if (kind == HEADER_OR_EDGE) heading.doubtful_line = below.lines.number;
    if (kind == HEADER) header = &row;
    if (kind == HEADER || kind == TITLE) heading.body = below;
    settled = kind != TITLE;
  }
  if (header)
    read_header(&heading, header,
                header->line.start > table.lines.at && header->line.start[-1] == ' ');
  if (columns && !choose_columns(&heading, columns, header))
    input_fail(input_at(input, table.lines.number + 1),
               "no header here has the columns %s, among its first %d", columns, ROW_CELLS);
  if (heading.direction != NO_COLUMN && heading.direction != heading.from &&
      heading.direction != heading.to)
    return heading;
  /* Unless a header says otherwise, a sign between the ends or a word after them may say it. */
  gboolean apart = heading.to == heading.from + 2;
  heading.direction = apart ? heading.from + 1 : heading.width ? NO_COLUMN : heading.to + 1;
  heading.direction_key = apart ? "direction" : "type";
  return heading;
}
