/* Mazes with walls between their cells. A cell's label is row * width + column.
 *
 *   +--+--+    The corners of the top line fix the columns. Lines of walls and lines of cells
 *   |T    |    alternate. A gap in the outer wall leads nowhere.
 *   +  +--+
 *   |   E |
 *   +--+--+ */
#include "graph/formats/formats.h"

typedef struct {
  Input *input;
  GraphBuilder *builder;
  Text top;    /* from the start of its line */
  gsize width; /* in cells */
  guint64 line;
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

static gsize next_corner(const Maze *maze, gsize x) {
  do x++;
  while (x < maze->top.length && maze->top.start[x] != '+');
  return x;
}

static gboolean check_line(Maze *maze, Text line, gboolean of_walls) {
  gsize left = text_span(maze->top, " \t");
  for (gsize x = text_span(line, " \t"); x < line.length; x++) {
    char c = line.start[x];
    gboolean at_corner = char_at(maze->top, x) == '+', inside = x >= left && x < maze->top.length;
    gboolean fits = of_walls    ? c == '-' || (at_corner && (c == '+' || c == '|'))
                    : at_corner ? c == '|'
                                : c == '.' || g_ascii_isalnum(c);
    if (c != ' ' && !(fits && inside))
      return input_fail(maze->input, maze->line,
                        "\"%.*s\" is out of place in column %zu: in a maze, walls line up with the "
                        "top line's corners, and marks stand inside cells",
                        (int)(g_utf8_next_char(line.start + x) - (line.start + x)), line.start + x,
                        x + 1);
  }
  return TRUE;
}

static void add_cells(Maze *maze, Text walls_above, Text cells, gsize row) {
  gsize left = text_span(maze->top, " \t");
  for (gsize column = 0; column < maze->width; column++) {
    gsize right = next_corner(maze, left), dashes = 0;
    VertexKey key = row * maze->width + column;
    graph_builder_set_coords(maze->builder, key, row, column);
    for (gsize x = left + 1; x < right; x++) {
      dashes += char_at(walls_above, x) == '-';
      if (g_ascii_isalnum(char_at(cells, x)))
        graph_builder_mark(maze->builder, key, cells.start[x]);
    }
    if (column && char_at(cells, left) != '|') graph_builder_add_edge(maze->builder, key, key - 1);
    if (row && !dashes) graph_builder_add_edge(maze->builder, key, key - maze->width);
    left = right;
  }
}

static gboolean measure(Maze *maze) {
  Text drawn = text_trim(maze->top);
  if (drawn.length < 3 || *drawn.start != '+' || !text_ends(drawn, '+') ||
      text_contains(drawn, "++"))
    return input_fail(maze->input, maze->line, "a maze starts with a line such as +--+--+");
  for (gsize x = 1; x < drawn.length; x++) maze->width += drawn.start[x] == '+';
  return check_line(maze, maze->top, TRUE);
}

PursuitGraph *parse_maze(Input *input, guint64 line, Lines rows) {
  g_autoptr(GraphBuilder) builder = input_builder(input, FALSE);
  Maze maze = {input, builder, text_of(""), 0, 0};
  take_drawn_line(&rows, &maze.top);
  maze.line = line ? line : rows.number;
  if (!measure(&maze)) return NULL;
  gsize count = 1;
  for (Text above = maze.top, drawn; take_drawn_line(&rows, &drawn); count++, above = drawn) {
    maze.line = line ? line : rows.number;
    gboolean of_cells = count % 2;
    if (!check_line(&maze, drawn, !of_cells) ||
        !input_check_size(input, maze.line, (count + 1) / 2 * maze.width, 0))
      return NULL;
    if (of_cells) add_cells(&maze, above, drawn, count / 2);
  }
  if (count == 1 || count % 2 == 0) input_fail(input, maze.line, "the maze has no bottom wall");
  return input_build(input, maze.line, builder);
}

void read_maze(Input *input) {
  if (!input_skip_ignorable(input)) return;
  Lines rows = input->source.lines;
  input->source.lines.at = rows.end;
  input_yield(input, rows.number + 1, parse_maze(input, 0, rows), "a maze");
}
