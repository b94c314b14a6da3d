/* Mazes with walls between their cells. A cell's label is row * width + column.
 *
 *   +--+--+    The corners of the top line fix the columns. Lines of walls and lines of cells
 *   |T    |    alternate. A gap in the outer wall leads nowhere.
 *   +  +--+    A cell with a # in it is solid, and is no vertex.
 *   |   E |
 *   +--+--+ */
#include "graph/formats/formats.h"

typedef struct {
  Input *input;
  Text top;    /* from the start of its line */
  gsize width; /* in cells */
  Text cells_above;
} Maze;

static gboolean take_drawn_line(Lines *lines, Text *line) {
  while (lines_take(lines, line)) {
    Text drawn = text_trim(*line);
    *line = text_between(line->start, text_end(drawn));
    if (drawn.length) return TRUE;
  }
  return FALSE;
}

static char char_at(Text line, gsize x) {
  return x < line.length ? line.start[x] : ' ';
}

static gboolean check_line(Maze *maze, Text line, gboolean of_walls) {
  gsize left = text_span(maze->top, " \t");
  for (gsize x = text_span(line, " \t"); x < line.length; x++) {
    char c = line.start[x];
    gboolean at_corner = char_at(maze->top, x) == '+', inside = x >= left && x < maze->top.length;
    gboolean fits = of_walls    ? c == '-' || (at_corner && (c == '+' || c == '|'))
                    : at_corner ? c == '|'
                                : c == '.' || c == '#' || g_ascii_isalnum(c);
    if (c != ' ' && !(fits && inside))
      return input_fail(maze->input,
                        "\"%.*s\" is out of place in column %zu: in a maze, walls line up with the "
                        "top line's corners, and marks stand inside cells",
                        (int)(g_utf8_next_char(line.start + x) - (line.start + x)), line.start + x,
                        x + 1);
  }
  return TRUE;
}

static gboolean is_solid(Text cells, gsize left, gsize right) {
  while (++left < right && char_at(cells, left) != '#') continue;
  return left < right;
}

static void add_cells(Maze *maze, Text walls_above, Text cells, gsize row) {
  GraphBuilder *builder = maze->input->builder;
  gsize left = text_span(maze->top, " \t"), right;
  gboolean has_floor_on_left = FALSE;
  graph_builder_set_extent(builder, row + 1, maze->width);
  for (gsize column = 0; column < maze->width; column++, left = right) {
    right = left + 1 + strcspn(maze->top.start + left + 1, "+");
    gboolean joins_left = has_floor_on_left && char_at(cells, left) != '|';
    has_floor_on_left = !is_solid(cells, left, right);
    if (!has_floor_on_left) continue;
    gsize dashes = 0;
    VertexKey key = row * maze->width + column;
    graph_builder_set_coords(builder, key, row, column);
    for (gsize x = left + 1; x < right; x++) {
      dashes += char_at(walls_above, x) == '-';
      if (g_ascii_isalnum(char_at(cells, x))) graph_builder_mark(builder, key, cells.start[x]);
    }
    if (joins_left) graph_builder_add_edge(builder, key, key - 1);
    if (row && !dashes && !is_solid(maze->cells_above, left, right))
      graph_builder_add_edge(builder, key, key - maze->width);
  }
  maze->cells_above = cells;
}

static gboolean measure(Maze *maze) {
  Text drawn = text_trim(maze->top);
  if (!text_matches(drawn, "\\+(?!.*\\+\\+)[^+].*\\+$"))
    return input_fail(maze->input, "a maze starts with a line such as +--+--+");
  for (gsize x = 1; x < drawn.length; x++) maze->width += drawn.start[x] == '+';
  return check_line(maze, maze->top, TRUE);
}

void parse_maze(Input *input, Lines rows) {
  input_begin(input, FALSE);
  Maze maze = {input, text_of(""), 0, text_of("")};
  take_drawn_line(&rows, &maze.top);
  guint64 line = input->line;
  input->line = line ? line : rows.number;
  if (!measure(&maze)) return;
  gsize count = 1;
  for (Text above = maze.top, drawn; take_drawn_line(&rows, &drawn); count++, above = drawn) {
    input->line = line ? line : rows.number;
    gboolean of_cells = count % 2;
    if (!check_line(&maze, drawn, !of_cells) ||
        !input_check_size(input, (count + 1) / 2 * maze.width, 0))
      return;
    if (of_cells) add_cells(&maze, above, drawn, count / 2);
  }
  if (count == 1 || count % 2 == 0) input_fail(input, "the maze has no bottom wall");
}

/* The first line that is more than a comment or the maze's size. It is empty if there is none. */
static Text find_title(Lines heading) {
  for (Text line; lines_take_content(&heading, &line);)
    if (text_span(line, G_CSET_DIGITS " \tx") < line.length) return line;
  return text_of("");
}

void read_maze(Input *input) {
  Lines rows = input->source.lines;
  Text text = lines_text(rows);
  text_take_match(&text, "([ \\t]*+(?![+|]).*\\n)*+", NULL, 0);
  Text title = find_title((Lines){rows.at, text.start, 0});
  lines_skip_to(&rows, text.start);
  input->source.lines.at = rows.end;
  parse_maze(input, rows);
  input_title(input, title);
  input_yield(input, rows.number + 1, "a maze");
}
