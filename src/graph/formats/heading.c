#include "graph/formats/heading.h"

#define MOST_HEADING_ROWS 12
#define NO_COLUMN ROW_CELLS
#define LONGEST_COLUMN_NAME 32
#define SOURCE_WORDS "source src from origin start parent"
#define OTHER_WORDS "id index edge weight label cost length distance type"
#define TARGET_WORDS "target tgt dst dest destination to end child"

/* Reduces "FromNodeId" and "Source vertex" to "from" and "source". */
static gboolean column_is(Text cell, const char *words) {
  if (cell.length > LONGEST_COLUMN_NAME) return FALSE;
  g_autoptr(GString) name = g_string_new(NULL);
  for (gsize i = 0; i < cell.length; i++)
    if (g_ascii_isalnum(cell.start[i])) g_string_append_c(name, g_ascii_tolower(cell.start[i]));
  if (text_among(text_of(name->str), words)) return TRUE;
  static const char *const fillers[] = {"node", "vertex", "name", "edge", "id"};
  for (gsize i = 0; i < G_N_ELEMENTS(fillers); i++) g_string_replace(name, fillers[i], "", 1);
  return text_among(text_of(name->str), words);
}

static gsize find_column(const Row *row, const char *words) {
  for (gsize i = 0; i < MIN(row->width, ROW_CELLS); i++)
    if (column_is(row->cell[i], words)) return i;
  return NO_COLUMN;
}

static void choose_columns(Heading *heading, const Row *header, gsize from, gsize to) {
  heading->from = from;
  heading->to = to;
  heading->direction = find_column(header, "type");
  heading->label = find_column(header, "label");
  if (heading->label == NO_COLUMN) heading->label = find_column(header, "weight");
  if (heading->label == NO_COLUMN) heading->label = MAX(from, to) + 1;
}

/* Whether either name is a vertex in the rows below. */
static gboolean recurs(Lines below, Text one, Text other) {
  Text all = text_between(below.at, below.end);
  if (!memmem(all.start, all.length, one.start, one.length) &&
      !memmem(all.start, all.length, other.start, other.length))
    return FALSE;
  for (Row row; lines_take_row(&below, &row);)
    for (gsize i = 0; i < MIN(row.width, 3); i++)
      if (text_equal(row.cell[i], one) || text_equal(row.cell[i], other)) return TRUE;
  return FALSE;
}

static gboolean is_numeric_edge(const Row *row) {
  return text_is_number(row->cell[0]) && text_is_number(row->cell[1]);
}

/* Whether the rows turn numeric soon, and stay so. */
static gboolean is_numeric_below(Lines below) {
  Row row;
  for (int i = 0;; i++) {
    if (i == MOST_HEADING_ROWS || !lines_take_row(&below, &row)) return FALSE;
    if (text_is_number(row.cell[0]) && (row.width == 1 || text_is_number(row.cell[1]))) break;
  }
  for (;;) {
    lines_skip_pairs(&below);
    if (!lines_take_row(&below, &row)) return TRUE;
    if (row.width > 1 && !is_numeric_edge(&row)) return FALSE;
  }
}

/* As in "# FromNodeId ToNodeId". */
static gboolean comment_names_columns(Lines lines) {
  for (Text line; lines_take_filled(&lines, &line) && is_ignorable(line);) {
    Cells cells = cells_of(text_after(line, text_span(line, "#%/ \t")));
    Text from, to;
    if (cells_take(&cells, &from) && cells_take(&cells, &to) && column_is(from, SOURCE_WORDS) &&
        column_is(to, TARGET_WORDS))
      return TRUE;
  }
  return FALSE;
}

static gboolean find_named_columns(Heading *heading, gboolean has_header) {
  Lines below = heading->body;
  Row row;
  for (int i = 0; i < MOST_HEADING_ROWS && lines_take_row(&below, &row); i++) {
    if (is_numeric_edge(&row)) break;
    gsize from = find_column(&row, SOURCE_WORDS);
    gsize to = find_column(&row, TARGET_WORDS);
    if (from == NO_COLUMN || to == NO_COLUMN) continue;
    if (!has_header &&
        (recurs(below, row.cell[from], row.cell[to]) || (i && !lines_have_row(below)))) {
      if (i == 0) heading->doubtful_line = below.number;
      break;
    }
    choose_columns(heading, &row, from, to);
    heading->body = below;
    return heading->skipped = heading->names_columns = TRUE;
  }
  return FALSE;
}

typedef enum { EDGE, HEADER, EITHER } RowKind;

static gboolean is_numbered_header(const Row *row, const Row *next) {
  return text_among(text_take_word(&(Text){row->cell[0].start, MIN(row->cell[0].length, 4)}),
                    "node vert") &&
         column_is(row->cell[0], "1 a") && column_is(row->cell[1], "2 b") &&
         !text_starts(next->cell[0], "node") && !text_starts(next->cell[0], "vert");
}

/* "Graph 1" is probably a title, and "hole 1" an edge. */
static RowKind classify_half_numeric(const Row *row, const Row *next, Lines below) {
  Text word = row->cell[0];
  if (text_is_number(word)) word = row->cell[1];
  if (!word.length || recurs(below, word, word) || !is_numeric_below(below)) return EDGE;
  gboolean suspect =
      text_among(word, "graph case test example figure network nodes vertices edges n") ||
      g_ascii_isupper(*word.start) || text_ends(word, ':') || row->width > MAX(next->width, 2) ||
      row_is_punctuated(row) != row_is_punctuated(next);
  return suspect ? EITHER : EDGE;
}

/* A title, unless it may be a miswritten edge such as "0-1" or "a>b". */
static RowKind classify_lone_word(Text word, Lines below) {
  if (text_is_number(word)) return EDGE;
  gsize left = 0;
  while (left < word.length && !strchr("-:>|/", word.start[left])) left++;
  Text from = {word.start, left}, rest = text_after(word, left);
  Text to = text_after(rest, text_span(rest, "-:>|/"));
  if (!from.length || !to.length) return HEADER;
  return (text_is_number(from) && text_is_number(to)) || recurs(below, from, to) ? EITHER : HEADER;
}

/* Whether the first cells count up from 0 or 1, as pandas and R write them. */
static gboolean rows_are_numbered(Lines lines) {
  guint64 number, previous = 0;
  Row row;
  for (gboolean first = TRUE; lines_take_row(&lines, &row); first = FALSE, previous = number)
    if (row.width < 3 || !text_to_count(row.cell[0], &number) ||
        (first ? number > 1 : number != previous + 1))
      return FALSE;
  return TRUE;
}

static RowKind classify(const Row *row, Lines below) {
  Row next;
  if (!lines_take_row(&(Lines){below.at, below.end, 0}, &next) || is_numeric_edge(row)) return EDGE;
  if (row->width == 1) return classify_lone_word(row->cell[0], below);
  if (!row->cell[0].length && row->width > 2 && rows_are_numbered(below)) return HEADER;
  if (row->separator == ' ' && text_among(row->cell[1], ARROWS " " LINES)) return EDGE;
  if (text_is_number(row->cell[0]) || text_is_number(row->cell[1]))
    return classify_half_numeric(row, &next, below);
  if (row->cell[0].length && recurs(below, row->cell[0], row->cell[1])) return EDGE;
  if (is_numeric_below(below) || is_numbered_header(row, &next) ||
      (row_is_punctuated(&next) && !row_is_punctuated(row)) ||
      (row->width > 2 && !text_is_number(row->cell[2]) && text_is_number(next.cell[2])))
    return HEADER;
  gboolean terse = MAX(MAX(row->cell[0].length, row->cell[1].length), next.cell[0].length) <= 2;
  return terse && !text_among(row->cell[0], "u") ? EDGE : EITHER;
}

/* Such as "u" and "v", or "station1" and "station2". */
static gboolean name_two_ends(Text a, Text b) {
  if (!a.length || a.length != b.length || memcmp(a.start, b.start, a.length - 1) != 0)
    return FALSE;
  char last = text_end(a)[-1];
  return strchr("01aAiIuU", last) && text_end(b)[-1] == last + 1;
}

/* The first of the two columns of vertices, where no header calls them source and target. */
static gsize find_ends(const Row *header) {
  gsize first = 0;
  while (first + 2 < MIN(header->width, ROW_CELLS) &&
         (!header->cell[first].length || text_among(header->cell[first], OTHER_WORDS)))
    first++;
  gboolean has_third = first + 2 < MIN(header->width, ROW_CELLS);
  return first + (has_third && name_two_ends(header->cell[first + 1], header->cell[first + 2]));
}

static void skip_header(Heading *heading, const Row *row, Lines below) {
  gsize first = find_ends(row);
  if (!heading->names_columns) choose_columns(heading, row, first, first + 1);
  heading->body = below;
  heading->skipped = TRUE;
}

Heading heading_find(Lines lines, gboolean has_header) {
  Heading heading = {.body = lines, .from = 0, .to = 1, .label = 2, .direction = NO_COLUMN};
  gboolean named = find_named_columns(&heading, has_header);
  if (heading.doubtful_line || (named && !is_numeric_below(heading.body))) return heading;
  has_header &= !named;
  Row row;
  Lines below = heading.body;
  for (int i = 0; i < MOST_HEADING_ROWS && lines_take_row(&below, &row); i++) {
    if (named && MAX(heading.from, heading.to) > 1) break;
    RowKind kind = has_header ? HEADER : classify(&row, below);
    if (kind == EITHER && !named) heading.doubtful_line = below.number;
    if (kind != HEADER) break;
    skip_header(&heading, &row, below);
    has_header &= row.width == 1;
  }
  heading.names_columns |= comment_names_columns(lines);
  return heading;
}
