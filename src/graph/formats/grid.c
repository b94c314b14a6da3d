#include "graph/formats/grid.h"

Margins grid_find_margins(Lines rows) {
  gsize left = G_MAXSIZE, right = 0, shortest = G_MAXSIZE, width = 0;
  gboolean even = TRUE, dotted = FALSE;
  for (Text line; lines_take(&rows, &line);) {
    Text row = text_trim(line);
    if (!row.length) continue;
    left = MIN(left, (gsize)(row.start - line.start));
    right = MAX(right, (gsize)(text_end(row) - line.start));
    shortest = MIN(shortest, line.length);
    even &= !width || row.length == width;
    dotted |= text_has_any(row, ".");
    width = row.length;
  }
  /* Where dots are the floor, blanks are stray unless the rows need them to line up. */
  return !width || shortest < right || (even && dotted) ? (Margins){0}
                                                        : (Margins){left, right - left};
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

static Terrain terrain_at(const GridStyle *style, Text row, gsize column) {
  return column * style->stride < row.length ? style->terrain(row.start[column * style->stride])
                                             : BLOCKED;
}

/* Joins the row's cells to those on their left and above. */
static void add_row(GraphBuilder *builder, const GridStyle *style, Text above, Text row,
                    gsize index) {
  gsize width = (row.length + style->stride - 1) / style->stride;
  graph_builder_set_extent(builder, index + 1, width);
  for (gsize column = 0; column < width; column++) {
    Terrain here = terrain_at(style, row, column);
    if (here == BLOCKED) continue;
    VertexKey key = index * width + column;
    char cell = row.start[column * style->stride];
    graph_builder_set_coords(builder, key, index, column);
    if (style->has_marks && g_ascii_isalnum(cell)) graph_builder_mark(builder, key, cell);
    gboolean left = column > 0 && terrain_at(style, row, column - 1) == here;
    gboolean up = terrain_at(style, above, column) == here;
    if (left) graph_builder_add_edge(builder, key, key - 1);
    if (up) graph_builder_add_edge(builder, key, key - width);
    if (!style->diagonals || !up) continue;
    /* A diagonal step cuts no corner. */
    if (left && terrain_at(style, above, column - 1) == here)
      graph_builder_add_edge(builder, key, key - width - 1);
    if (terrain_at(style, row, column + 1) == here && terrain_at(style, above, column + 1) == here)
      graph_builder_add_edge(builder, key, key - width + 1);
  }
}

static gboolean check_row(Input *input, guint64 line, const GridStyle *style, Text above, Text row,
                          gsize index) {
  for (const char *cell = row.start; cell < text_end(row); cell++)
    if (style->terrain(*cell) == UNKNOWN)
      return input_fail(input, line, "row %zu of the map has \"%.*s\"; %s", index + 1,
                        (int)(g_utf8_next_char(cell) - cell), cell, style->legend);
  if (index && row.length != above.length)
    return input_fail(input, line,
                      "row %zu of the map is %zu characters wide, and the one above is %zu; make "
                      "them equally wide, with spaces or dots for any floor at their ends",
                      index + 1, row.length, above.length);
  return input_check_size(input, line,
                          (index + 1) * ((row.length + style->stride - 1) / style->stride), 0);
}

PursuitGraph *parse_grid(Input *input, guint64 line, Lines rows, const GridStyle *style) {
  g_autoptr(GraphBuilder) builder = input_builder(input, FALSE);
  Text above = text_of(""), row;
  for (gsize index = 0; take_grid_row(&rows, style->margins, index == 0, &row);
       index++, above = row) {
    if (!check_row(input, line ? line : rows.number, style, above, row, index)) return NULL;
    add_row(builder, style, above, row, index);
    if (graph_builder_failed(builder)) break;
  }
  return input_build(input, line ? line : rows.number, builder);
}
