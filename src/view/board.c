#include "view/board.h"

#include "view/members.h"
#include "view/printable.h"

#define MAX_CELLS (1 << 22)
#define MAX_LABELLED 400 /* a larger board shows dots in place of labels, to stay narrow */
#define MAX_MARK_WIDTH 4 /* characters on the board; the whole text is listed below it */

typedef struct {
  const View *view;
  const PursuitGraph *graph;
  int rows, columns;
  PursuitVertex *cells; /* row by row; PURSUIT_NO_VERTEX where there is none */
  char **texts;         /* for each vertex */
  guint8 *colours;      /* for each vertex: 1 + a winner, or 0 */
  GHashTable *gaps;     /* by gap_key(): the tags on the edge between two cells */
  glong gap_width;
} Board;

static void board_clear(Board *board) {
  g_free(board->cells);
  g_strfreev(board->texts);
  g_free(board->colours);
  g_clear_pointer(&board->gaps, g_hash_table_unref);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Board, board_clear)

/* FALSE if the graph has no geometry that text can show. */
static gboolean board_init(Board *board, const View *view) {
  const PursuitGraph *graph = pursuit_game_graph(view->game);
  guint32 n = pursuit_graph_vertex_count(graph);
  int rows, columns, row, column;
  if (!pursuit_graph_extent(graph, &rows, &columns)) return FALSE;
  for (PursuitVertex v = 0; v < n; v++)
    if (!pursuit_graph_coords(graph, v, &row, &column) || row < 0 || column < 0) return FALSE;
  gint64 cells = (gint64)rows * columns;
  if (!n || cells > MAX_CELLS) return FALSE;
  *board = (Board){view,
                   graph,
                   rows,
                   columns,
                   g_new(PursuitVertex, cells),
                   g_new0(char *, n + 1),
                   g_new0(guint8, n),
                   g_hash_table_new_full(NULL, NULL, NULL, g_free),
                   1};
  memset(board->cells, 0xff, cells * sizeof *board->cells);
  for (PursuitVertex v = 0; v < n; v++) {
    pursuit_graph_coords(graph, v, &row, &column);
    board->cells[row * board->columns + column] = v;
  }
  return TRUE;
}

static PursuitVertex cell_at(const Board *board, int row, int column) {
  if (row >= board->rows || column >= board->columns) return PURSUIT_NO_VERTEX;
  return board->cells[row * board->columns + column];
}

/* Whether a wall parts the cell from the one `down` rows and `right` columns away. */
static gboolean is_walled(const Board *board, int row, int column, int down, int right) {
  PursuitVertex u = cell_at(board, row, column), v = cell_at(board, row + down, column + right);
  return u != PURSUIT_NO_VERTEX && v != PURSUIT_NO_VERTEX && !has_edge(board->graph, u, v) &&
         !has_edge(board->graph, v, u);
}

static gboolean has_walls(const Board *board) {
  for (int row = 0; row < board->rows; row++)
    for (int column = 0; column < board->columns; column++)
      if (is_walled(board, row, column, 0, 1) || is_walled(board, row, column, 1, 0)) return TRUE;
  return FALSE;
}

static void repeat(GString *out, char c, glong times) {
  while (times-- > 0) g_string_append_c(out, c);
}

static void draw_cell(GString *out, const Board *board, PursuitVertex v, glong width) {
  const char *text = v == PURSUIT_NO_VERTEX ? "#" : board->texts[v];
  repeat(out, ' ', width - g_utf8_strlen(text, -1));
  if (v != PURSUIT_NO_VERTEX && board->colours[v])
    append_coloured(out, board->view, board->colours[v] - 1, text);
  else
    g_string_append(out, text);
}

/* The gap below a cell, or else to its right. */
static gpointer gap_key(const Board *board, int row, int column, gboolean is_below) {
  return GINT_TO_POINTER(2 * (row * board->columns + column) + is_below);
}

static void append_right_aligned(GString *out, const char *text, glong width) {
  repeat(out, ' ', width - g_utf8_strlen(text, -1));
  g_string_append(out, text);
}

/* The walls below a row of a maze; row -1 gives the top edge. */
static void draw_walls(GString *out, const Board *board, int row, glong width) {
  for (int column = 0; column < board->columns; column++) {
    gboolean wall = row < 0 || row == board->rows - 1 || is_walled(board, row, column, 1, 0);
    const char *tags = g_hash_table_lookup(board->gaps, gap_key(board, row, column, TRUE));
    repeat(out, '+', column ? board->gap_width : 1);
    if (tags) append_right_aligned(out, tags, width + 1);
    repeat(out, wall ? '-' : ' ', tags ? 1 : width + 2);
  }
  g_string_append(out, "+\n");
}

/* What lies to the right of a cell of a maze. */
static void draw_gap(GString *out, const Board *board, int row, int column) {
  const char *tags = g_hash_table_lookup(board->gaps, gap_key(board, row, column, FALSE));
  const char *plain = is_walled(board, row, column, 0, 1) ? "|" : "";
  append_right_aligned(out, tags ? tags : plain, board->gap_width + 1);
  g_string_append_c(out, ' ');
}

static void board_draw(GString *out, const Board *board) {
  glong width = board->gap_width;
  for (char **text = board->texts; *text; text++) width = MAX(width, g_utf8_strlen(*text, -1));
  gboolean maze = g_hash_table_size(board->gaps) || has_walls(board);
  if (maze) draw_walls(out, board, -1, width);
  for (int row = 0; row < board->rows; row++) {
    for (int column = 0; column < board->columns; column++) {
      if (maze && column)
        draw_gap(out, board, row, column - 1);
      else if (maze || column)
        g_string_append(out, maze ? "| " : " ");
      draw_cell(out, board, cell_at(board, row, column), width);
    }
    g_string_append(out, maze ? " |\n" : "\n");
    if (maze) draw_walls(out, board, row, width);
  }
}

/* The shortest start of names[index] that starts none of the others. */
static char *abbreviate(const char *const *names, guint count, guint index) {
  const char *name = names[index], *end = name;
  for (gboolean shared = TRUE; shared && *end;) {
    end = g_utf8_next_char(end);
    shared = FALSE;
    for (guint i = 0; i < count; i++) shared |= i != index && !strncmp(names[i], name, end - name);
  }
  return g_strndup(name, end - name);
}

static void mark_piece(Board *board, const PursuitPosition *position, guint field,
                       const char *tag) {
  guint copies;
  const PursuitVertex *vertices = pursuit_position_vertices(position, field, &copies);
  for (guint i = 0; i < copies; i++) {
    g_autofree char *others = board->texts[vertices[i]];
    board->texts[vertices[i]] = g_strconcat(others ? others : "", tag, NULL);
    board->colours[vertices[i]] = 1 + pursuit_game_field(board->view->game, field)->player;
  }
}

static char *empty_cell_text(const View *view, PursuitVertex vertex, const char *mark,
                             gboolean goal) {
  gboolean labelled = pursuit_graph_vertex_count(pursuit_game_graph(view->game)) <= MAX_LABELLED;
  g_autofree char *text = mark       ? printable_name(mark)
                          : labelled ? view_label(view, vertex)
                                     : g_strdup(goal ? "" : ".");
  if (mark && g_utf8_strlen(text, -1) > MAX_MARK_WIDTH)
    *g_utf8_offset_to_pointer(text, MAX_MARK_WIDTH) = '\0';
  return g_strconcat(goal ? "*" : "", text, NULL);
}

/* Keeps each cell's own text, since the seeker needs the labels to move. */
static void mark_possible(Board *board, const PursuitPosition *position, guint field) {
  guint count;
  const PursuitVertex *vertices = pursuit_position_vertices(position, field, &count);
  for (const PursuitVertex *v = vertices; v < vertices + count; v++) {
    g_autofree char *text = board->texts[*v];
    board->texts[*v] = g_strconcat("?", g_str_equal(text, ".") ? "" : text, NULL);
    board->colours[*v] = 1 + pursuit_game_field(board->view->game, field)->player;
  }
}

static char *join_tags(const char *others, const char *tag) {
  return others ? g_strconcat(others, "+", tag, NULL) : g_strdup(tag);
}

/* The tags go before the cell's own text, with a colon if they would run into it. */
static void mark_vertices(Board *board, char **tags) {
  for (PursuitVertex v = 0; board->texts[v]; v++) {
    if (!tags[v]) continue;
    g_autofree char *own = tags[v], *text = board->texts[v];
    board->texts[v] = g_strconcat(own, g_unichar_isalpha(g_utf8_get_char(text)) ? ":" : "",
                                  g_str_equal(text, ".") ? "" : text, NULL);
  }
}

/* FALSE unless the edge joins two cells that lie side by side, and has no direction to show. */
static gboolean mark_edge(Board *board, Member edge, const char *tag) {
  int row, column, other_row, other_column;
  pursuit_graph_coords(board->graph, edge.from, &row, &column);
  pursuit_graph_coords(board->graph, edge.to, &other_row, &other_column);
  if (pursuit_graph_is_directed(board->graph) ||
      ABS(row - other_row) + ABS(column - other_column) != 1)
    return FALSE;
  gpointer key = gap_key(board, MIN(row, other_row), MIN(column, other_column), row != other_row);
  char *tags = join_tags(g_hash_table_lookup(board->gaps, key), tag);
  board->gap_width = MAX(board->gap_width, g_utf8_strlen(tags, -1));
  g_hash_table_insert(board->gaps, key, tags);
  return TRUE;
}

/* Adds to `tags` for each vertex of the set, and returns the edges that the board cannot show. */
static GArray *mark_set(Board *board, const PursuitPosition *position, guint field, const char *tag,
                        char **tags) {
  g_autoptr(GArray) members = members_of(board->view, position, field);
  GArray *unshown = members_new();
  for (guint i = 0; i < members->len; i++) {
    Member member = g_array_index(members, Member, i);
    if (!field_holds_edges(board->view, field)) {
      g_autofree char *others = tags[member.from];
      tags[member.from] = join_tags(others, tag);
    } else if (!mark_edge(board, member, tag)) {
      g_array_append_val(unshown, member);
    }
  }
  return unshown;
}

static GString *next_entry(GString *legend) {
  return legend->len ? g_string_append(legend, ", ") : legend;
}

/* Adds the sets to the legend, and a line to `notes` for each that has edges left unshown. */
static void mark_sets(Board *board, const PursuitPosition *position, GString *legend,
                      GString *notes) {
  const View *view = board->view;
  g_autoptr(GPtrArray) names = g_ptr_array_new();
  const PursuitField *field;
  for (guint i = 0; (field = pursuit_game_field(view->game, i)); i++)
    if (field_is_set(field)) g_ptr_array_add(names, (gpointer)field->name);
  g_autofree char **tags = g_new0(char *, pursuit_graph_vertex_count(board->graph));
  for (guint i = 0, set = 0; (field = pursuit_game_field(view->game, i)); i++) {
    if (!field_is_set(field)) continue;
    g_autofree char *tag = abbreviate((const char *const *)names->pdata, names->len, set++);
    g_string_append_printf(next_entry(legend), "%s %s", tag, field->name);
    g_autoptr(GArray) unshown = mark_set(board, position, i, tag, tags);
    g_autofree char *text = members_text(view, i, unshown);
    g_autofree char *shown = printable_name(text);
    if (unshown->len) g_string_append_printf(notes, "%s, not drawn: %s\n", field->name, shown);
  }
  mark_vertices(board, tags);
}

static void draw_position(GString *out, const View *view, const PursuitPosition *position,
                          GHashTable *marks) {
  g_auto(Board) board = {0};
  if (!board_init(&board, view)) return;
  g_autoptr(GPtrArray) names = g_ptr_array_new();
  for (guint i = 0; i < view_piece_count(view); i++)
    g_ptr_array_add(names, (gpointer)pursuit_game_field(view->game, i)->name);

  g_autoptr(GString) legend = g_string_new(NULL);
  int uncertain = view_uncertain_piece(view, position);
  for (guint i = 0; i < names->len; i++) {
    if ((int)i == uncertain) {
      g_string_append_printf(next_entry(legend), "? where %s may be", (char *)names->pdata[i]);
      continue;
    }
    g_autofree char *start = abbreviate((const char *const *)names->pdata, names->len, i);
    g_autofree char *tag = g_ascii_strup(start, -1);
    mark_piece(&board, position, i, tag);
    g_string_append_printf(next_entry(legend), "%s %s", tag, (char *)names->pdata[i]);
  }
  guint32 n = pursuit_graph_vertex_count(board.graph);
  gboolean marks_goals = has_few_goals(view);
  for (PursuitVertex v = 0; v < n; v++) {
    if (board.texts[v]) continue;
    gboolean goal = marks_goals && pursuit_game_is_goal(view->game, v);
    board.texts[v] =
        empty_cell_text(view, v, g_hash_table_lookup(marks, GUINT_TO_POINTER(v)), goal);
  }
  if (uncertain >= 0) mark_possible(&board, position, uncertain);
  g_autoptr(GString) notes = g_string_new(NULL);
  mark_sets(&board, position, legend, notes);
  if (marks_goals) g_string_append(next_entry(legend), "* goal");
  board_draw(out, &board);
  g_string_append_printf(out, "%s%s%s", legend->str, legend->len ? "\n" : "", notes->str);
}

static void list_marks(GString *out, const View *view, GHashTable *marks) {
  const char *separator = "marks: ";
  for (PursuitVertex v = 0; v < pursuit_graph_vertex_count(pursuit_game_graph(view->game)); v++) {
    const char *mark = g_hash_table_lookup(marks, GUINT_TO_POINTER(v));
    if (!mark) continue;
    g_autofree char *label = view_label(view, v);
    g_string_append_printf(out, "%s%s on %s", separator, mark, label);
    separator = ", ";
  }
  g_string_append_c(out, '\n');
}

gboolean board_draw_position(GString *out, const View *view, const PursuitPosition *position,
                             GError **error) {
  g_autoptr(GHashTable) marks = pursuit_position_marks(position, error);
  if (!marks) return FALSE;
  draw_position(out, view, position, marks);
  if (g_hash_table_size(marks)) list_marks(out, view, marks);
  return TRUE;
}

static void list_chart(GString *out, const View *view, const ChartEntry *chart) {
  const PursuitGraph *graph = pursuit_game_graph(view->game);
  for (PursuitVertex v = 0; v < pursuit_graph_vertex_count(graph); v++) {
    if (chart[v].kind == ENTRY_HIDDEN) continue;
    g_autofree char *label = view_label(view, v);
    g_string_append_printf(out, "%s: ", label);
    if (chart[v].kind == ENTRY_VALUED)
      describe_value(out, view, chart[v].value);
    else
      g_string_append(out, chart[v].kind == ENTRY_BARRED ? "barred" : "unknown");
    g_string_append_c(out, '\n');
  }
}

/* The number that the players are trying to make small or large. */
static gint64 score_of(Evaluation value, PursuitScore score) {
  return score == PURSUIT_SCORE_COST     ? value.cost
         : score == PURSUIT_SCORE_ROUNDS ? value.rounds
                                         : value.plies;
}

static char *entry_text(ChartEntry entry, PursuitScore score, const char *const tags[3]) {
  static const char *const signs[] = {
      [ENTRY_BARRED] = "-", [ENTRY_HIDDEN] = ".", [ENTRY_UNKNOWN] = "?"};
  if (entry.kind != ENTRY_VALUED) return g_strdup(signs[entry.kind]);
  if (entry.value.chance >= 0) {
    g_autofree char *odds = odds_in_brief(entry.value);
    return g_strconcat(is_uncertain(entry.value) ? "" : tags[entry.value.winner], odds, NULL);
  }
  if (entry.value.plies < 0) return g_strdup(tags[entry.value.winner]);
  return g_strdup_printf("%s%" G_GINT64_FORMAT, tags[entry.value.winner],
                         score_of(entry.value, score));
}

void board_draw_chart(GString *out, const View *view, const ChartEntry *chart) {
  g_auto(Board) board = {0};
  if (!board_init(&board, view)) {
    list_chart(out, view, chart);
    return;
  }
  static const char *const units[][2] = {[PURSUIT_SCORE_PLIES] = {" in N plies, ", " in N, "},
                                         [PURSUIT_SCORE_ROUNDS] = {" in N rounds, ", " in N, "},
                                         [PURSUIT_SCORE_COST] = {" at cost N, ", " at cost N, "}};
  PursuitScore score = pursuit_game_score(view->game);
  const char *const players[] = {view_winner(view, 0), view_winner(view, 1)};
  g_autofree char *first = abbreviate(players, 2, 0);
  g_autofree char *second = abbreviate(players, 2, 1);
  const char *const tags[] = {first, second, "="};
  const char *legend_end = ", - barred\n";
  for (PursuitVertex v = 0; v < pursuit_graph_vertex_count(board.graph); v++) {
    board.texts[v] = entry_text(chart[v], score, tags);
    if (chart[v].kind == ENTRY_VALUED) board.colours[v] = 1 + chart[v].value.winner;
    if (chart[v].kind == ENTRY_UNKNOWN) legend_end = ", - barred, ? unknown\n";
  }
  board_draw(out, &board);
  if (pursuit_game_has_chance(view->game)) {
    describe_brief_odds(out, view, tags);
    g_string_append(out, legend_end);
    return;
  }
  for (guint player = 0; player < 2; player++) {
    g_string_append_printf(out, "%sN ", tags[player]);
    describe_act(out, view, player, "win");
    g_string_append(out, units[score][player]);
  }
  g_string_append_printf(out, "= draw%s", legend_end);
}
