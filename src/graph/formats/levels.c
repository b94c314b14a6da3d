/* The levels of two games: Pac-Man, as in Berkeley's course on AI, and Sokoban. */
#include "graph/formats/grid.h"

void read_pacman(Input *input) {
  Lines rows = input->source.lines, ahead = rows;
  input->source.lines.at = rows.end;
  if (!lines_take_filled(&ahead, &(Text){0})) return;
  GridStyle style = {"%", ". " MARKS, "", .marks = MARKS ".", .margins = grid_find_margins(rows)};
  parse_grid(input, rows, &style);
  input_yield(input, ahead.number, "a Pac-Man layout");
}

/* A level is a run of rows, and any other line is a note. A blank line may be a stray one, so it
 * ends a level only below the player and a row of walls. */
#define ROW_WITH(player) "[-_ \\t]*#[-_#.$* \\t" player "]*\\n"
#define BLANK_LINES "(?:[ \\t]*\\n)*+"
#define NOTES "(?:(?!" ROW_WITH("@+") ").*\\n)*+"
#define LEVEL                                                                                      \
  "((?:" ROW_WITH("") BLANK_LINES ")*+(?:[# \\t]*###[# \\t]*\\n|" ROW_WITH("@+") BLANK_LINES ")*+" \
                                                                                             ")"

/* Rows are ragged, and the space outside the walls looks like floor. This walls it up, starting
 * from the ends of the rows, and says whether the player is safe from it. */
static gboolean fill_outside(char *cells, gsize size, gsize stride) {
  g_autoptr(GArray) pending = g_array_new(FALSE, FALSE, sizeof(gsize));
  for (gsize i = 0; i < size; i++)
    if (i < stride || i + stride >= size || cells[i - 1] == '\n' || cells[i + 1] == '\n')
      g_array_append_val(pending, i);
  while (pending->len) {
    gsize i = g_array_index(pending, gsize, --pending->len);
    if (i >= size || strchr("#\n", cells[i])) continue;
    if (strchr("@+", cells[i])) return FALSE;
    cells[i] = '#';
    g_array_append_vals(pending, (gsize[]){i - 1, i + 1, i - stride, i + stride}, 4);
  }
  return TRUE;
}

void read_sokoban(Input *input) {
  Lines *lines = &input->source.lines;
  Text rest = lines_text(*lines), level = {lines->at, 0}, row;
  if (!text_take_match(&rest, NOTES LEVEL, &level, 1) || rest.start == lines->at)
    input_fail_over_limit(input_at(input, lines->number + 1), TEXT_MATCHED_BYTES,
                          "bytes in a level");
  lines_skip_to(lines, level.start);
  input->line = lines->number + 1;
  lines_skip_to(lines, rest.start);
  Lines rows = {level.start, rest.start, 0};
  Margins margins = grid_find_extent(rows);
  if (!text_has_any(level, "@+.$*") ||
      !input_check_size(input, (lines->number + 1 - input->line) * margins.width, 0))
    return;
  g_autoptr(GString) cells = g_string_new(NULL);
  int width = margins.width;
  while (lines_take(&rows, &row)) {
    row = text_after(row, margins.indent);
    if (text_trim(row).length)
      g_string_append_printf(cells, "%-*.*s\n", width, MIN((int)row.length, width), row.start);
  }
  if (!text_matches(level, "[^@+]*+[@+][^@+]*+$") ||
      !fill_outside(g_strdelimit(cells->str, "\t", ' '), cells->len, width + 1))
    input_fail(input, "a Sokoban level needs one player, and walls that enclose it");
  GridStyle style = {"#", " -_.@+$*", "", .marks = LEVEL_MARKS};
  parse_grid(input, (Lines){cells->str, cells->str + cells->len, 0}, &style);
  input_yield(input, input->line, "a Sokoban level");
}
