#include "graph/formats/grid.h"

Margins grid_find_extent(Lines rows) {
  gsize left = G_MAXSIZE, right = 0;
  for (Text line, row; lines_take(&rows, &line);) {
    if (!(row = text_trim(line)).length) continue;
    left = MIN(left, (gsize)(row.start - line.start));
    right = MAX(right, (gsize)(text_end(row) - line.start));
  }
  return right ? (Margins){left, right - left} : (Margins){0};
}

Margins grid_find_margins(Lines rows) {
  Margins extent = grid_find_extent(rows);
  gboolean even = TRUE, dotted = text_has_any(lines_text(rows), ".");
  gsize width = 0;
  for (Text line, row; lines_take(&rows, &line);) {
    if (!(row = text_trim(line)).length) continue;
    if (line.length < extent.indent + extent.width) return (Margins){0};
    even &= !width || row.length == width;
    width = row.length;
  }
  /* Where dots are the floor, blanks are stray unless the rows need them to line up. */
  return even && dotted ? (Margins){0} : extent;
}

/* Between margins, a line of spaces is a row of floor if there are rows above and below it. */
static gboolean take_grid_row(Lines *rows, Margins margins, gboolean is_first, Text *row) {
  if (!margins.width) return lines_take_filled(rows, row);
  for (Text line; lines_take(rows, &line);) {
    if (line.length < margins.indent + margins.width) continue;
    *row = (Text){line.start + margins.indent, margins.width};
    if (text_trim(*row).length ||
        (!is_first && lines_take_filled(&(Lines){rows->at, rows->end, 0}, &line)))
      return TRUE;
  }
  return FALSE;
}

typedef enum { UNKNOWN, BLOCKED, GROUND, WATER } Terrain;

static Terrain terrain_at(const GridStyle *style, Text row, gsize column) {
  gsize at = column << style->spaced;
  return at < row.length ? style->terrains[(guchar)row.start[at]] : BLOCKED;
}

/* Joins the row's cells to those on their left and above. */
static void add_row(Input *input, const GridStyle *style, Text above, Text row, gsize index) {
  gsize width = (row.length + style->spaced) >> style->spaced;
  graph_builder_set_extent(input->builder, index + 1, width);
  for (gsize column = 0; column < width; column++) {
    Terrain here = terrain_at(style, row, column);
    if (here == BLOCKED) continue;
    VertexKey key = index * width + column;
    char cell = row.start[column << style->spaced];
    graph_builder_set_coords(input->builder, key, index, column);
    if (cell == '*' || cell == '+') { /* Sokoban's box or player on a goal */
      graph_builder_mark(input->builder, key, cell == '*' ? '$' : '@');
      cell = '.';
    }
    if (style->marks && strchr(style->marks, cell)) graph_builder_mark(input->builder, key, cell);
    gboolean left = column > 0 && terrain_at(style, row, column - 1) == here;
    gboolean up = terrain_at(style, above, column) == here;
    if (left) graph_builder_add_edge(input->builder, key, key - 1);
    if (up) graph_builder_add_edge(input->builder, key, key - width);
    if (!style->diagonals || !up) continue;
    /* A diagonal step cuts no corner. */
    if (left && terrain_at(style, above, column - 1) == here)
      graph_builder_add_edge(input->builder, key, key - width - 1);
    if (terrain_at(style, row, column + 1) == here && terrain_at(style, above, column + 1) == here)
      graph_builder_add_edge(input->builder, key, key - width + 1);
  }
}

static gboolean check_row(Input *input, const GridStyle *style, Text above, Text row, gsize index) {
  for (const char *cell = row.start; cell < text_end(row); cell++)
    if (style->terrains[(guchar)*cell] == UNKNOWN)
      return input_fail(
          input, "row %zu of the map has \"%.*s\"; a wall is one of %s, and floor is a dot%s",
          index + 1, (int)(g_utf8_next_char(cell) - cell), cell, style->walls,
          style->marks ? ", a space, a letter or a digit" : "");
  if (index && row.length != above.length)
    return input_fail(input,
                      "row %zu of the map is %zu characters wide, and the one above is %zu; make "
                      "them equally wide, with spaces or dots for any floor at their ends",
                      index + 1, row.length, above.length);
  return input_check_size(input, (index + 1) * ((row.length + style->spaced) >> style->spaced), 0);
}

void parse_grid(Input *input, Lines rows, GridStyle *style) {
  const char *cells[] = {[BLOCKED] = style->walls, style->ground, style->water};
  for (Terrain terrain = BLOCKED; terrain <= WATER; terrain++)
    for (const char *cell = cells[terrain]; *cell; cell++) style->terrains[(guchar)*cell] = terrain;
  input_begin(input, FALSE);
  guint64 line = input->line;
  Text above = text_of(""), row;
  for (gsize index = 0; !graph_builder_failed(input->builder) &&
                        take_grid_row(&rows, style->margins, index == 0, &row);
       index++, above = row) {
    if (!check_row(input_at(input, line ? line : rows.number), style, above, row, index)) return;
    add_row(input, style, above, row, index);
  }
}
