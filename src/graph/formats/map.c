/* ASCII maps: # is a wall, a dot or a space is floor, and a letter or digit is a mark. */
#include "graph/formats/formats.h"
#include "graph/formats/grid.h"

#define MARKS G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS

static Terrain ascii_terrain(char cell) {
  if (cell == '#') return BLOCKED;
  return cell == '.' || cell == ' ' || g_ascii_isalnum(cell) ? GROUND : UNKNOWN;
}

static gboolean is_spaced(Lines rows) {
  gboolean wide = FALSE;
  for (Text row; lines_take_filled(&rows, &row); wide |= row.length > 1)
    for (gsize i = 0; i < row.length; i++)
      if ((row.start[i] == ' ') != (i % 2)) return FALSE;
  return wide;
}

/* Comments may stand above a map, if they cannot be taken for its rows. */
static Lines below_notes(Lines lines) {
  Text line;
  for (Lines ahead = lines; lines_take_filled(&ahead, &line) && is_ignorable(line); lines = ahead)
    if (*line.start == '#' &&
        (!text_starts(line, "# ") || text_ends(line, '#') || !text_has_any(line, G_CSET_a_2_z)))
      break;
  return lines;
}

/* Whether the line gives the numbers of rows and columns, in either order. */
static gboolean gives_size(Text line, Lines rows) {
  guint64 first, second, height = 0, width = 0;
  if (!text_to_count(text_take_word(&line), &first) || !text_to_count(line, &second)) return FALSE;
  for (Text row; height <= MAX(first, second) && lines_take_filled(&rows, &row); height++) {
    if (!height && !text_has_any(row, "#.")) return FALSE;
    width = row.length;
  }
  return (first == height && second == width) || (first == width && second == height);
}

/* Two small letters in a row, which marks seldom are. */
static gboolean has_word(Text line) {
  for (gsize i = 1; i < line.length; i++)
    if (g_ascii_islower(line.start[i - 1]) && g_ascii_islower(line.start[i])) return TRUE;
  return FALSE;
}

/* Skips what may stand above a map: comments, and then its size or a title of several words. */
static Lines below_heading(Lines lines) {
  Lines rows = lines = below_notes(lines);
  Text first, second;
  if (!lines_take_filled(&rows, &first) || text_has_any(first, "#.") ||
      !lines_take_filled(&(Lines){rows.at, rows.end, 0}, &second))
    return lines;
  gboolean is_title = text_contains(first, " ") && has_word(first) &&
                      (first.length != second.length || !text_contains(second, " "));
  return is_title || gives_size(first, rows) ? rows : lines;
}

/* Rows with spaces could be edges and comments, unless they line up and are mostly walls and floor.
 */
static gboolean is_open_map(Lines all) {
  Lines rows = all;
  gsize terrain = 0, marks = 0;
  for (Text row; lines_take_filled(&rows, &row);) {
    Text rest = row, from = text_take_word(&rest), to = text_take_word(&rest);
    if (text_span(row, "#. " MARKS) < row.length || (text_is_number(from) && text_is_number(to)) ||
        has_word(row))
      return FALSE;
    for (gsize i = 0; i < row.length; i++) {
      terrain += row.start[i] == '#' || row.start[i] == '.';
      marks += g_ascii_isalnum(row.start[i]);
    }
  }
  Text line;
  return terrain >= 2 * marks && (grid_find_margins(all).width || !lines_take_content(&all, &line));
}

gboolean is_map(Lines lines) {
  lines = below_heading(lines);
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
      return is_spaced(lines) ? text_contains(text_between(lines.at, lines.end), ".")
                              : is_open_map(lines);
  }
  /* One line of words is more likely a comment or a file's name, and "#note" above rows that
   * have no floor is a comment above graph6. */
  if (wordy && (rows == 1 || !(has_floor || walled))) return FALSE;
  return has_terrain;
}

PursuitGraph *parse_map(Input *input, guint64 line, Lines rows) {
  GridStyle style = {ascii_terrain,
                     "use # for a wall, . for the floor, and letters or digits for marks",
                     .has_marks = TRUE, .stride = is_spaced(rows) ? 2 : 1};
  if (style.stride == 1) style.margins = grid_find_margins(rows);
  return parse_grid(input, line, rows, &style);
}

/* A word such as "Room", which as a row would be a line of marks. */
static gboolean may_be_title(Text row) {
  Text rest = text_after(row, MIN(row.length, 1));
  return rest.length >= 2 && text_span(rest, G_CSET_a_2_z G_CSET_DIGITS) == rest.length &&
         text_span(rest, G_CSET_a_2_z) >= 2;
}

static gboolean is_wall(Text row) {
  return text_span(row, "# ") == row.length;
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
    if (after_gap && !alone && is_wall(above) && is_wall(row)) return block_start;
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
  Lines rows = below_heading(input->source.lines), ahead = rows;
  Text first;
  if (input->detected && lines_take_filled(&ahead, &first) && may_be_title(first)) {
    input_fail(
        input, ahead.number,
        "this could be a title or the map's first row; remove it, or use --input-format map");
    return;
  }
  guint64 second = input->detected ? find_second_map(rows) : 0;
  if (second) {
    input_fail(input, second,
               "this could start a second map; put each in its own file, or use --input-format "
               "map if they are one");
    return;
  }
  input->source.lines.at = rows.end;
  input_yield(input, rows.number + 1, parse_map(input, 0, rows), "a map");
}
