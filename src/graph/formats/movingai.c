/* The maps of the MovingAI benchmarks. */
#include "graph/formats/formats.h"
#include "graph/formats/grid.h"

static Terrain movingai_terrain(char cell) {
  cell = g_ascii_toupper(cell);
  return strchr(".GS", cell)   ? GROUND
         : strchr("@OT", cell) ? BLOCKED
         : cell == 'W'         ? WATER
                               : UNKNOWN;
}

gboolean is_movingai(Lines lines) {
  Text first, second;
  return lines_take_content(&lines, &first) && lines_take_content(&lines, &second) &&
         text_among(text_take_word(&first), "type") &&
         text_among(text_take_word(&second), "height width");
}

static gboolean read_movingai_header(Input *input, guint64 *height, guint64 *width) {
  Lines *lines = &input->source.lines;
  for (Text line; lines_take_content(lines, &line);) {
    Text value = line, key = text_take_word(&value);
    if (text_among(key, "map") && *height && *width)
      return input_check_size(input, lines->number, MAX(*height, *width), 0) &&
             input_check_size(input, lines->number, *height * *width, 0);
    if (text_among(key, "type")) continue;
    if (!text_among(key, "height width") ||
        !text_to_count(value, text_among(key, "height") ? height : width))
      break;
  }
  return input_fail(input, lines->number,
                    "expected the lines \"type octile\", \"height H\", \"width W\" and \"map\"");
}

static void read_movingai_map(Input *input, gboolean diagonals) {
  guint64 height = 0, width = 0, count = 0;
  if (!read_movingai_header(input, &height, &width)) return;
  Lines *lines = &input->source.lines, rows = *lines;
  for (Text row; lines_take_filled(lines, &row); count++)
    if (row.length != width)
      input_fail(input, lines->number,
                 "this row is %zu wide, but the header says %" G_GUINT64_FORMAT, row.length, width);
  if (count != height)
    input_fail(input, lines->number,
               "the map has %" G_GUINT64_FORMAT " rows, but the header says %" G_GUINT64_FORMAT,
               count, height);
  if (input->error) return;
  GridStyle style = {movingai_terrain, "a MovingAI map holds only . G S W @ O and T",
                     .diagonals = diagonals, .stride = 1};
  input_yield(input, 1, parse_grid(input, 0, rows, &style),
              diagonals ? "a MovingAI map with eight neighbours"
                        : "a MovingAI map with four neighbours");
}

void read_movingai(Input *input) {
  read_movingai_map(input, FALSE);
}

void read_movingai8(Input *input) {
  read_movingai_map(input, TRUE);
}
