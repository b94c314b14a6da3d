/* The maps of the MovingAI benchmarks. */
#include "graph/formats/grid.h"

static gboolean read_movingai_header(Input *input, guint64 *height, guint64 *width) {
  Lines *lines = &input->source.lines;
  Text rest = lines_text(*lines), parts[2];
  while (text_take_match(&rest, GAP "(?:type\\b.*|(height|width)[ \\t]+(\\d+))", parts, 2))
    text_to_count(parts[1], text_among(parts[0], "height") ? height : width);
  gboolean whole = *height && *width && text_take_match(&rest, GAP "map[ \\t]*\\n", NULL, 0);
  lines_skip_to(lines, rest.start);
  if (whole) return input_check_size(input, MIN(*height, G_MAXINT) * MIN(*width, G_MAXINT), 0);
  return input_fail(input_at(input, lines->number + 1),
                    "expected the lines \"type octile\", \"height H\", \"width W\" and \"map\"");
}

void read_movingai(Input *input) {
  gboolean diagonals = g_str_equal(input->format, "movingai8");
  guint64 height = 0, width = 0, count = 0;
  if (!read_movingai_header(input, &height, &width)) return;
  Lines *lines = &input->source.lines, rows = *lines;
  for (Text row; lines_take_filled(lines, &row); count++)
    input_check_count(input, lines->number, width, row.length, "cells in a row");
  if (!input_check_count(input, rows.number, height, count, "rows") || input->error) return;
  GridStyle style = {"@OTot", ".GSgs", "Ww", .diagonals = diagonals};
  parse_grid(input, rows, &style);
  input_yield(input, 1,
              diagonals ? "a MovingAI map with eight neighbours"
                        : "a MovingAI map with four neighbours");
}
