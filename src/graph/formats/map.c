/* Grids of open and blocked cells: ASCII maps, and MovingAI's. A cell's label is
 * row * width + column. */
#include "graph/formats/formats.h"

#define MARKS G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS

/* A cell joins its neighbours of the same terrain. */
typedef enum { UNKNOWN, BLOCKED, GROUND, WATER } Terrain;

typedef struct {
  Terrain (*terrain)(char cell);
  const char *legend;
  gboolean has_marks, diagonals;
  gsize stride; /* 2 if spaces set the cells apart */
} Style;

static Terrain ascii_terrain(char cell) {
  if (cell == '#') return BLOCKED;
  return cell == '.' || cell == ' ' || g_ascii_isalnum(cell) ? GROUND : UNKNOWN;
}

static Terrain movingai_terrain(char cell) {
  cell = g_ascii_toupper(cell);
  return strchr(".GS", cell)   ? GROUND
         : strchr("@OT", cell) ? BLOCKED
         : cell == 'W'         ? WATER
                               : UNKNOWN;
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

/* So may its size, or a title of several words. */
static Lines below_heading(Lines lines) {
  Lines rows = lines = below_notes(lines);
  Text first, second;
  if (!lines_take_filled(&rows, &first) || text_has_any(first, "#.") ||
      !lines_take_filled(&(Lines){rows.at, rows.end, 0}, &second))
    return lines;
  gboolean is_title = text_contains(first, " ") && text_has_any(first, G_CSET_a_2_z) &&
                      (first.length != second.length || !text_contains(second, " "));
  return is_title || gives_size(first, rows) ? rows : lines;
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
      return is_spaced(lines) && text_contains(text_between(lines.at, lines.end), ".");
  }
  /* One line of words is more likely a comment or a file's name, and "#note" above rows that
   * have no floor is a comment above graph6. */
  if (wordy && (rows == 1 || !(has_floor || walled))) return FALSE;
  return has_terrain;
}

static Terrain terrain_at(const Style *style, Text row, gsize column) {
  return column * style->stride < row.length ? style->terrain(row.start[column * style->stride])
                                             : BLOCKED;
}

/* Joins the row's cells to those on their left and above. */
static void add_row(GraphBuilder *builder, const Style *style, Text above, Text row, gsize index) {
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

static gboolean check_row(Input *input, guint64 line, const Style *style, Text above, Text row,
                          gsize index) {
  for (const char *cell = row.start; cell < text_end(row); cell++)
    if (style->terrain(*cell) == UNKNOWN)
      return input_fail(input, line, "row %zu of the map has \"%.*s\"; %s", index + 1,
                        (int)(g_utf8_next_char(cell) - cell), cell, style->legend);
  if (index && row.length != above.length)
    return input_fail(input, line,
                      "row %zu of the map is %zu characters wide, and the one above is %zu",
                      index + 1, row.length, above.length);
  return input_check_size(input, line,
                          (index + 1) * ((row.length + style->stride - 1) / style->stride), 0);
}

static PursuitGraph *parse_grid(Input *input, guint64 line, Lines rows, const Style *style) {
  g_autoptr(GraphBuilder) builder = input_builder(input, FALSE);
  Text above = text_of(""), row;
  for (gsize index = 0; lines_take_filled(&rows, &row); index++, above = row) {
    if (!check_row(input, line ? line : rows.number, style, above, row, index)) return NULL;
    add_row(builder, style, above, row, index);
  }
  return input_build(input, line ? line : rows.number, builder);
}

PursuitGraph *parse_map(Input *input, guint64 line, Lines rows) {
  Style style = {ascii_terrain,
                 "use # for a wall, . for the floor, and letters or digits for marks",
                 .has_marks = TRUE, .stride = is_spaced(rows) ? 2 : 1};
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
  Style style = {movingai_terrain, "a MovingAI map holds only . G S W @ O and T",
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
