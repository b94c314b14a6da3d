/* ASCII maps: # is a wall, a dot or a space is floor, and a letter or digit is a mark. */
#include "graph/formats/grid.h"

/* A pattern for text with two small letters in a row, which marks seldom are. */
#define HAS_WORD "(?-i).*[a-z]{2}"

static gboolean is_spaced(Lines rows) {
  gboolean wide = FALSE;
  for (Text row; lines_take_filled(&rows, &row); wide |= row.length > 1)
    for (gsize i = 0; i < row.length; i++)
      if ((row.start[i] == ' ') != (i % 2)) return FALSE;
  return wide;
}

/* Whether the line gives the numbers of rows and columns, in either order. */
static gboolean gives_size(Text line, Lines rows) {
  guint64 first, second, height = 0, width = 0;
  if (!text_take_count(&line, &first) || !text_to_count(line, &second)) return FALSE;
  for (Text row; height <= MAX(first, second) && lines_take_filled(&rows, &row); height++) {
    if (!height && !text_has_any(row, "#.")) return FALSE;
    width = row.length;
  }
  return (first == height && second == width) || (first == width && second == height);
}

/* Skips what may stand above a map: comments that cannot be taken for its rows, and then its size
 * or a title of several words. `title` may be NULL. */
static Lines below_heading(Lines lines, Text *title) {
  Text text = lines_text(lines);
  text_take_match(&text, "(?-i)(\\s*+(%.*|//.*|# (?=.*[a-z])(?!.*#[ \\t]*\\n).*)\\n)*+", NULL, 0);
  lines_skip_to(&lines, text.start);
  Lines rows = lines;
  Text first, second;
  if (!lines_take_filled(&rows, &first) || text_has_any(first, "#.") ||
      !lines_take_filled(&(Lines){rows.at, rows.end, 0}, &second))
    return lines;
  gboolean is_title = text_contains(first, " ") && text_matches(first, HAS_WORD) &&
                      (first.length != second.length || !text_contains(second, " "));
  if (is_title && title) *title = first;
  return is_title || gives_size(first, rows) ? rows : lines;
}

/* Rows with spaces could be edges and comments, unless they line up and are mostly walls and floor.
 */
static gboolean is_open_map(Lines all) {
  Lines rows = all;
  gssize balance = 0;
  for (Text row; lines_take_filled(&rows, &row);) {
    if (!text_matches(row, "(?!" HAS_WORD "|(\\.?\\d[\\d.e]*( +|$)){2})[#. a-zA-Z0-9]*$"))
      return FALSE;
    for (gsize i = 0; i < row.length; i++)
      balance += g_ascii_isalnum(row.start[i]) ? -2 : row.start[i] != ' ';
  }
  return balance >= 0 && (grid_find_margins(all).width || !lines_take_content(&all, &(Text){0}));
}

gboolean is_map(Lines lines) {
  lines = below_heading(lines, NULL);
  gboolean walled = TRUE, solid = TRUE, has_terrain = FALSE, has_floor = FALSE, wordy = FALSE;
  gsize rows = 0;
  Lines ahead = lines;
  for (Text row; lines_take_filled(&ahead, &row); rows++) {
    if (text_span(row, "#. " MARKS) < row.length) return FALSE;
    walled &= *row.start == '#' && text_ends(row, '#');
    solid &= !text_contains(row, " ");
    has_terrain |= text_has_any(row, "#.");
    has_floor |= text_contains(row, ".");
    wordy |= text_has_any(row, G_CSET_a_2_z);
    if (!walled && !solid)
      return is_spaced(lines) ? text_contains(lines_text(lines), ".") : is_open_map(lines);
  }
  /* One line of words is more likely a comment or a file's name, and "#note" above rows that
   * have no floor is a comment above graph6. */
  if (wordy && (rows == 1 || !(has_floor || walled))) return FALSE;
  return has_terrain;
}

void parse_map(Input *input, Lines rows) {
  GridStyle style = {"#", ". " MARKS, "", .marks = MARKS, .spaced = is_spaced(rows)};
  if (!style.spaced) style.margins = grid_find_margins(rows);
  parse_grid(input, rows, &style);
}

/* The line at which another map seems to start, or 0. A blank line may be a stray one, so a wall
 * or a mark must also come again below it. */
static guint64 find_second_map(Lines rows) {
  guint64 marked_on[G_MAXUINT8 + 1] = {0}, block_start = 0, previous = 0;
  Text above = text_of("."), row;
  for (; lines_take_filled(&rows, &row); previous = rows.number, above = row) {
    gboolean after_gap = rows.number > previous + 1;
    if (after_gap) block_start = rows.number;
    /* A paste may put a blank line after every row. */
    Lines ahead = rows;
    Text below;
    gboolean alone = after_gap && !(lines_take(&ahead, &below) && text_trim(below).length);
    if (after_gap && !alone && text_matches(above, "[# ]*$") && text_matches(row, "[# ]*$"))
      return block_start;
    for (gsize i = 0; i < row.length && !alone; i++) {
      if (!g_ascii_isalnum(row.start[i])) continue;
      guint64 *line = &marked_on[(guchar)row.start[i]];
      if (*line && *line < block_start) return block_start;
      *line = rows.number;
    }
  }
  return 0;
}

void read_map(Input *input) {
  Text first, title = {0};
  Lines rows = below_heading(input->source.lines, &title), ahead = rows;
  guint64 second = input->detected ? find_second_map(rows) : 0;
  /* A word such as "Room" would as a row be a line of marks. */
  if (input->detected && lines_take_filled(&ahead, &first) &&
      text_matches(first, "(?-i).[a-z]{2}[a-z0-9]*$"))
    input_refuse(input_at(input, ahead.number), "map", "this could be a title or a row");
  else if (second)
    input_refuse(input_at(input, second), "map", "this could start a second map");
  input->source.lines.at = rows.end;
  parse_map(input, rows);
  input_title(input, title);
  input_yield(input, rows.number + 1, "a map");
}
