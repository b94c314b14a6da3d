/* Pac-Man layouts, as in Berkeley's course on AI. P is Pac-Man, G a ghost and o a capsule. */
#include "graph/formats/formats.h"
#include "graph/formats/grid.h"

static Terrain pacman_terrain(char cell) {
  if (cell == '%') return BLOCKED;
  return cell == '.' || cell == ' ' || g_ascii_isalnum(cell) ? GROUND : UNKNOWN;
}

/* '%' also starts comments, so without the extension each row must start and end in a wall. */
gboolean is_pacman(Lines lines, gboolean by_name) {
  gboolean walled = TRUE, has_floor = FALSE;
  gsize rows = 0;
  if (by_name) return text_has_any(text_between(lines.at, lines.end), "%");
  for (Text row; walled && lines_take_filled(&lines, &row); rows++) {
    walled = *row.start == '%' && text_ends(row, '%') && text_span(row, "%. oPG1234") == row.length;
    has_floor |= text_has_any(row, ".oPG");
  }
  return walled && has_floor && rows >= 3;
}

void read_pacman(Input *input) {
  Lines rows = input->source.lines, ahead = rows;
  input->source.lines.at = rows.end;
  Text first;
  if (!lines_take_filled(&ahead, &first)) return;
  GridStyle style = {
      pacman_terrain,
      "use % for a wall, a space or . for the floor, and letters or digits for marks",
      .has_marks = TRUE, .stride = 1, .margins = grid_find_margins(rows)};
  input_yield(input, ahead.number, parse_grid(input, 0, rows, &style), "a Pac-Man layout");
}
