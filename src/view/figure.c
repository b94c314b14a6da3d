#include "view/figure.h"

#define MAX_ARROWED_PLIES 60

static FigureArrow *find_arrow(const Figure *figure, PursuitVertex from, PursuitVertex to,
                               guint player) {
  for (guint i = 0; i < figure->arrows->len; i++) {
    FigureArrow *arrow = &g_array_index(figure->arrows, FigureArrow, i);
    if (arrow->from == from && arrow->to == to && arrow->player == player) return arrow;
  }
  return NULL;
}

gboolean figure_has_arrow(const Figure *figure, PursuitVertex from, PursuitVertex to) {
  return find_arrow(figure, from, to, 0) || find_arrow(figure, from, to, 1);
}

static void add_arrow(const Figure *figure, PursuitHop hop, guint player, guint ply) {
  FigureArrow *arrow = find_arrow(figure, hop.from, hop.to, player);
  if (!arrow) {
    g_array_append_vals(figure->arrows,
                        &(FigureArrow){hop.from, hop.to, player, g_string_new(NULL), 0}, 1);
    arrow = &g_array_index(figure->arrows, FigureArrow, figure->arrows->len - 1);
  }
  if (arrow->last_ply != ply)
    g_string_append_printf(arrow->plies, arrow->last_ply ? ",%u" : "%u", ply);
  arrow->last_ply = ply;
}

#define add_note(figure, ...) g_ptr_array_add((figure)->notes, g_strdup_printf(__VA_ARGS__))

/* An arrow for each copy that moves, and a note if a copy enters or leaves the board. */
static gboolean add_ply(const Figure *figure, GPtrArray *line, guint ply, GError **error) {
  const PursuitPosition *before = line->pdata[ply - 1], *after = line->pdata[ply];
  g_autoptr(GArray) hops = pursuit_position_hops(before, after, error);
  if (!hops) return FALSE;
  gboolean needs_note = FALSE;
  for (guint i = 0; i < hops->len; i++) {
    PursuitHop hop = g_array_index(hops, PursuitHop, i);
    if (hop.from == hop.to) continue;
    if (hop_enters_board(hop) || hop_leaves_board(hop))
      needs_note = TRUE;
    else
      add_arrow(figure, hop, pursuit_position_player(before), ply);
  }
  if (!needs_note) return TRUE;
  GString *note = g_string_new(NULL);
  g_string_printf(note, "Ply %u: ", ply);
  describe_move(note, figure->view, before, after);
  g_ptr_array_add(figure->notes, g_string_free(note, FALSE));
  return TRUE;
}

static FigureMember *find_or_add_member(const Figure *figure, guint set, Member member) {
  for (guint i = 0; i < figure->members->len; i++) {
    FigureMember *known = &g_array_index(figure->members, FigureMember, i);
    if (known->set == set && known->member.from == member.from && known->member.to == member.to)
      return known;
  }
  g_array_append_vals(figure->members, &(FigureMember){member, set, g_string_new(NULL)}, 1);
  return &g_array_index(figure->members, FigureMember, figure->members->len - 1);
}

/* Of the set that is being added. Ply 0 is the first position, and is not written. */
static void add_members(const Figure *figure, const GArray *members, char sign, guint ply) {
  for (guint i = 0; i < members->len; i++) {
    GString *plies =
        find_or_add_member(figure, figure->sets->len, g_array_index(members, Member, i))->plies;
    if (ply) g_string_append_printf(plies, "%s%c%u", plies->len ? "," : "", sign, ply);
  }
}

/* Returns whether the line changes the set. */
static gboolean add_set(const Figure *figure, GPtrArray *line, guint field) {
  const View *view = figure->view;
  g_autoptr(GArray) first = members_of(view, figure->position, field);
  add_members(figure, first, '+', 0);
  gboolean changes = FALSE;
  for (guint ply = 1; ply < line->len && ply <= MAX_ARROWED_PLIES; ply++) {
    g_autoptr(GArray) added = members_only_in(view, line->pdata[ply], line->pdata[ply - 1], field);
    g_autoptr(GArray) gone = members_only_in(view, line->pdata[ply - 1], line->pdata[ply], field);
    add_members(figure, added, '+', ply);
    add_members(figure, gone, '-', ply);
    changes |= added->len || gone->len;
  }
  FigureSet set = {pursuit_game_field(view->game, field)->name, field_holds_edges(view, field)};
  if (first->len || changes) g_array_append_val(figure->sets, set);
  return changes;
}

static void add_sets(const Figure *figure, GPtrArray *line) {
  gboolean changes = FALSE;
  const PursuitField *field;
  for (guint i = 0; (field = pursuit_game_field(figure->view->game, i)); i++)
    if (field_is_set(field)) changes |= add_set(figure, line, i);
  if (changes) add_note(figure, "+N joins its set at ply N, and -N leaves it");
}

static void note_pieces_off_board(const Figure *figure) {
  for (guint i = 0; i < view_piece_count(figure->view); i++) {
    if (!pursuit_position_has_off(figure->position, i)) continue;
    const PursuitField *piece = pursuit_game_field(figure->view->game, i);
    add_note(figure, "Off the board at first: %s%s",
             piece->kind == PURSUIT_FIELD_TEAM ? "copies of " : "", piece->name);
  }
}

/* The first piece that is no team, or else the first team of one. With a hidden piece there is
 * none, because the colours show where that may be. */
static int piece_to_chart(const View *view, const PursuitPosition *position) {
  if (view_hidden_piece(view) >= 0) return -1;
  int found = -1;
  const PursuitField *field;
  for (int i = 0; (field = pursuit_game_field(view->game, i)); i++) {
    guint copies;
    pursuit_position_vertices(position, i, &copies);
    if (copies == 1 && field->kind == PURSUIT_FIELD_PIECE) return i;
    if (copies == 1 && found < 0) found = i;
  }
  return found;
}

static int shown_result(Evaluation value) {
  return is_uncertain(value) ? value.chance < 0.5 : (int)value.winner;
}

static void describe_chart(Figure *figure, guint charted) {
  const View *view = figure->view;
  gboolean has_chance = pursuit_game_has_chance(view->game), has_barred = FALSE;
  figure->chart_heading =
      g_strdup_printf("The %sresult with %s on that vertex:", has_chance ? "likelier " : "",
                      pursuit_game_field(view->game, charted)->name);
  for (PursuitVertex v = 0; v < pursuit_graph_vertex_count(figure->graph); v++) {
    has_barred |= figure->chart[v].kind != ENTRY_VALUED;
    int winner = shown_result(figure->chart[v].value);
    if (figure->chart[v].kind != ENTRY_VALUED || figure->results[winner]) continue;
    GString *result = g_string_new(winner == PURSUIT_DRAW ? "draw" : NULL);
    if (winner != PURSUIT_DRAW) describe_act(result, view, winner, "win");
    figure->results[winner] = g_string_free(result, FALSE);
  }
  if (has_barred)
    add_note(figure, "Dotted: %s may not stand there",
             pursuit_game_field(view->game, charted)->name);
  if (has_chance)
    add_note(figure, "Numbers: the average %s to a certain win, or (.NN) the chance of %s",
             has_costs(view->game)                                    ? "cost"
             : pursuit_game_score(view->game) == PURSUIT_SCORE_ROUNDS ? "rounds"
                                                                      : "plies",
             view_winner(view, 0));
}

static gboolean add_chart(Figure *figure, PursuitSolution *solution, GError **error) {
  const View *view = figure->view;
  int hidden = view_hidden_piece(view), charted = piece_to_chart(view, figure->position);
  if (hidden >= 0)
    add_note(figure, "Shaded: where %s may be at first",
             pursuit_game_field(view->game, hidden)->name);
  if (charted < 0) return TRUE;
  g_autoptr(GArray) others = g_array_new(FALSE, FALSE, sizeof(PursuitVertex));
  figure->chart = chart_piece(view, solution, figure->position, charted, NULL, others, error);
  if (figure->chart) describe_chart(figure, charted);
  return figure->chart != NULL;
}

static void describe_arrowheads(const Figure *figure) {
  gboolean moves[2] = {FALSE, FALSE};
  for (guint i = 0; i < figure->arrows->len; i++)
    moves[g_array_index(figure->arrows, FigureArrow, i).player] = TRUE;
  if (moves[0] && moves[1])
    add_note(figure, "Arrowheads: solid for %s, hollow for %s", view_winner(figure->view, 0),
             view_winner(figure->view, 1));
}

static gboolean add_line(const Figure *figure, GPtrArray *line, const char *ending,
                         GError **error) {
  const char *signs = view_piece_count(figure->view) ? "Arrows" : "Numbers";
  if (line->len - 1 > MAX_ARROWED_PLIES)
    add_note(figure, "%s: the first %d plies of best play", signs, MAX_ARROWED_PLIES);
  else
    add_note(figure, "%s: best play by ply, until %s", signs, ending);
  add_sets(figure, line);
  if (pursuit_game_has_chance(figure->view->game))
    add_note(figure, "The dice were rolled once; --seed changes the rolls");
  note_pieces_off_board(figure);
  for (guint ply = 1; ply < line->len && ply <= MAX_ARROWED_PLIES; ply++)
    if (!add_ply(figure, line, ply, error)) return FALSE;
  describe_arrowheads(figure);
  return TRUE;
}

Figure *figure_new(const View *view, PursuitSolution *solution, const PursuitPosition *position,
                   GError **error) {
  Evaluation value;
  if (!evaluate(view->game, solution, position, &value, error)) return NULL;
  g_autoptr(GPtrArray) line = pursuit_solution_line(solution, position, error);
  g_autofree char *ending = line ? line_ending(line, error) : NULL;
  if (!ending) return NULL;
  g_ptr_array_remove_range(line, 0, line_first_placed(line));

  g_autoptr(Figure) figure = g_new(Figure, 1);
  *figure = (Figure){.view = view,
                     .graph = pursuit_game_graph(view->game),
                     .position = pursuit_position_copy(line->pdata[0]),
                     .arrows = g_array_new(FALSE, FALSE, sizeof(FigureArrow)),
                     .sets = g_array_new(FALSE, FALSE, sizeof(FigureSet)),
                     .members = g_array_new(FALSE, FALSE, sizeof(FigureMember)),
                     .title = g_string_new(view_title(view)),
                     .notes = g_ptr_array_new_with_free_func(g_free),
                     .marks_goals = has_few_goals(view)};
  describe_value(g_string_append(figure->title, ": "), view, value);
  if (!(figure->marks = pursuit_position_marks(figure->position, error)) ||
      !add_chart(figure, solution, error) || !add_line(figure, line, ending, error))
    return NULL;
  if (figure->marks_goals) add_note(figure, "Double outline: a goal");
  return g_steal_pointer(&figure);
}

void figure_free(Figure *figure) {
  pursuit_position_free(figure->position);
  g_free(figure->chart);
  g_clear_pointer(&figure->marks, g_hash_table_unref);
  for (guint i = 0; i < figure->arrows->len; i++)
    g_string_free(g_array_index(figure->arrows, FigureArrow, i).plies, TRUE);
  g_array_unref(figure->arrows);
  for (guint i = 0; i < figure->members->len; i++)
    g_string_free(g_array_index(figure->members, FigureMember, i).plies, TRUE);
  g_array_unref(figure->members);
  g_array_unref(figure->sets);
  g_string_free(figure->title, TRUE);
  g_free(figure->chart_heading);
  for (guint winner = 0; winner <= PURSUIT_DRAW; winner++) g_free(figure->results[winner]);
  g_ptr_array_unref(figure->notes);
  g_free(figure);
}

static GPtrArray *pieces_on(const Figure *figure, PursuitVertex vertex) {
  GPtrArray *pieces = g_ptr_array_new();
  const PursuitField *field;
  for (guint i = 0; (field = pursuit_game_field(figure->view->game, i)); i++) {
    if ((int)i == view_uncertain_piece(figure->view, figure->position)) continue;
    guint copies;
    const PursuitVertex *vertices = pursuit_position_vertices(figure->position, i, &copies);
    for (guint copy = 0; copy < copies; copy++)
      if (vertices[copy] == vertex) g_ptr_array_add(pieces, (gpointer)field);
  }
  return pieces;
}

static GPtrArray *members_on(const Figure *figure, Member place, gboolean is_edge) {
  GPtrArray *members = g_ptr_array_new();
  for (guint i = 0; i < figure->members->len; i++) {
    FigureMember *each = &g_array_index(figure->members, FigureMember, i);
    if (each->member.from == place.from && each->member.to == place.to &&
        g_array_index(figure->sets, FigureSet, each->set).of_edges == is_edge)
      g_ptr_array_add(members, each);
  }
  return members;
}

GPtrArray *figure_members_on_edge(const Figure *figure, Edge edge) {
  return members_on(figure, (Member){edge.from, edge.to}, TRUE);
}

char *figure_member_text(const Figure *figure, const FigureMember *member) {
  const FigureSet *set = &g_array_index(figure->sets, FigureSet, member->set);
  guint edge_sets = 0;
  for (guint i = 0; i < figure->sets->len; i++)
    edge_sets += g_array_index(figure->sets, FigureSet, i).of_edges;
  if (set->of_edges && edge_sets == 1) return g_strdup(member->plies->str);
  return g_strconcat(set->name, member->plies->len ? " " : "", member->plies->str, NULL);
}

gboolean figure_fills_sets(const Figure *figure) {
  return !figure->chart && view_hidden_piece(figure->view) < 0;
}

FigureVertex figure_vertex(const Figure *figure, PursuitVertex vertex) {
  const ChartEntry *entry = figure->chart ? &figure->chart[vertex] : NULL;
  gboolean is_valued = entry && entry->kind == ENTRY_VALUED;
  int hidden = view_hidden_piece(figure->view);
  FigureVertex shown = {
      .label = pursuit_graph_label(figure->graph, vertex),
      .mark = g_hash_table_lookup(figure->marks, GUINT_TO_POINTER(vertex)),
      .odds = is_valued && entry->value.chance >= 0 ? odds_in_brief(entry->value) : NULL,
      .pieces = pieces_on(figure, vertex),
      .members = members_on(figure, (Member){vertex, vertex}, FALSE),
      .result = is_valued ? shown_result(entry->value) : FIGURE_NO_RESULT,
      .is_barred = entry && !is_valued,
      .is_goal = figure->marks_goals && pursuit_game_is_goal(figure->view->game, vertex),
      .may_hide = hidden >= 0 && piece_is_on(figure->position, hidden, vertex)};
  if (shown.odds && !*shown.odds) g_clear_pointer(&shown.odds, g_free);
  return shown;
}

void figure_vertex_clear(FigureVertex *vertex) {
  g_free(vertex->label);
  g_free(vertex->odds);
  g_ptr_array_unref(vertex->pieces);
  g_ptr_array_unref(vertex->members);
}
