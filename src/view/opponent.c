#include "view/opponent.h"

#include "view/chart.h"

#define MOST_WEIGHED_MOVES 128
#define MOST_TRIED_GOALS 16
#define MOST_KEPT_BYTES (64 << 20)

struct Opponent {
  const View *view;
  PursuitSolution *solution;
  Quarry quarries[2];
  GArray *goals;         /* of PursuitVertex */
  GHashTable *distances; /* by vertex: its distance to each vertex */
  guint64 kept_bytes;    /* the most that those may take */
};

typedef struct {
  const PursuitMove *move;
  guint64 gap;
  guint promise; /* 2 if it closes in, plus 1 if it repeats no position */
  guint traps;
} Candidate;

static gboolean is_own_piece(const View *view, guint field, guint player) {
  const PursuitField *piece = pursuit_game_field(view->game, field);
  return piece->player == player && !piece->hidden;
}

/* Whether the game ends with `winner` winning, if some piece of the player has just moved there. */
static gboolean arrival_ends_game(const Opponent *opponent, const PursuitPosition *sample,
                                  guint player, PursuitVertex vertex, guint winner) {
  const View *view = opponent->view;
  g_autoptr(PursuitPosition) after = position_with_turn(view, sample, 1 - player);
  for (guint field = 0; after && field < view_piece_count(view); field++) {
    guint copies;
    const PursuitVertex *vertices = pursuit_position_vertices(after, field, &copies);
    if (!copies || !is_own_piece(view, field, player)) continue;
    g_autoptr(PursuitPosition) moved =
        position_with_piece_on(view, after, field, vertex, vertices + 1, copies - 1);
    g_autofree char *ending = NULL;
    PursuitValue value;
    if (moved && pursuit_position_ending(moved, &ending, NULL) && ending &&
        pursuit_solution_probe(opponent->solution, moved, &value, NULL) && value.winner == winner)
      return TRUE;
  }
  return FALSE;
}

static GArray *pieces_of(const View *view, const PursuitPosition *position, guint player) {
  GArray *all = g_array_new(FALSE, FALSE, sizeof(PursuitVertex));
  for (guint field = 0, pieces = view_piece_count(view); field < pieces; field++) {
    guint copies;
    const PursuitVertex *vertices = pursuit_position_vertices(position, field, &copies);
    if (pursuit_game_field(view->game, field)->player == player)
      g_array_append_vals(all, vertices, copies);
  }
  return all;
}

/* The rules do not say who chases whom, so this tries a piece on a goal, and then on an enemy. */
static Quarry find_quarry(const Opponent *opponent, const PursuitPosition *sample, guint player) {
  if (pursuit_position_placing(sample) >= 0) return QUARRY_NONE;
  for (guint i = 0; i < MIN(opponent->goals->len, MOST_TRIED_GOALS); i++)
    if (arrival_ends_game(opponent, sample, player,
                          g_array_index(opponent->goals, PursuitVertex, i), player))
      return QUARRY_GOALS;
  g_autoptr(GArray) enemies = pieces_of(opponent->view, sample, 1 - player);
  gboolean is_hunted =
      enemies->len && arrival_ends_game(opponent, sample, player,
                                        g_array_index(enemies, PursuitVertex, 0), 1 - player);
  return is_hunted ? QUARRY_NONE : QUARRY_PIECES;
}

Opponent *opponent_new(const View *view, PursuitSolution *solution, const PursuitPosition *sample) {
  Opponent *opponent = g_new(Opponent, 1);
  *opponent =
      (Opponent){view, solution, .goals = g_array_new(FALSE, FALSE, sizeof(PursuitVertex)),
                 .distances = g_hash_table_new_full(NULL, NULL, NULL, g_free), MOST_KEPT_BYTES};
  guint32 n = has_few_goals(view) ? pursuit_graph_vertex_count(pursuit_game_graph(view->game)) : 0;
  for (PursuitVertex v = 0; v < n; v++)
    if (pursuit_game_is_goal(view->game, v)) g_array_append_val(opponent->goals, v);
  for (guint player = 0; player < 2; player++)
    opponent->quarries[player] = find_quarry(opponent, sample, player);
  return opponent;
}

void opponent_free(Opponent *opponent) {
  g_array_unref(opponent->goals);
  g_hash_table_unref(opponent->distances);
  g_free(opponent);
}

guint64 opponent_limit_memory(Opponent *opponent, guint64 bytes) {
  guint64 n = pursuit_graph_vertex_count(pursuit_game_graph(opponent->view->game));
  opponent->kept_bytes = MIN(opponent->kept_bytes, bytes);
  return MIN(opponent->kept_bytes, n * n * sizeof(guint32));
}

Quarry opponent_quarry(const Opponent *opponent, guint player) {
  return opponent->quarries[player];
}

/* A vertex that cannot be reached is n away. The array lasts until the next call. */
static const guint32 *distances_from(Opponent *opponent, PursuitVertex start) {
  guint32 *distances = g_hash_table_lookup(opponent->distances, GUINT_TO_POINTER(start));
  if (distances) return distances;
  const PursuitGraph *graph = pursuit_game_graph(opponent->view->game);
  guint32 n = pursuit_graph_vertex_count(graph);
  if ((guint64)g_hash_table_size(opponent->distances) * n * sizeof *distances >
      opponent->kept_bytes)
    g_hash_table_remove_all(opponent->distances);
  g_autofree PursuitVertex *queue = g_new(PursuitVertex, n);
  distances = g_new(guint32, n);
  for (PursuitVertex v = 0; v < n; v++) distances[v] = v == start ? 0 : n;
  queue[0] = start;
  for (guint32 head = 0, tail = 1, count; head < tail; head++) {
    const PursuitVertex *next = pursuit_graph_neighbours(graph, queue[head], &count);
    for (guint32 i = 0; i < count; i++) {
      if (distances[next[i]] < n) continue;
      distances[next[i]] = distances[queue[head]] + 1;
      queue[tail++] = next[i];
    }
  }
  g_hash_table_insert(opponent->distances, GUINT_TO_POINTER(start), distances);
  return distances;
}

/* The sum, over the player's copies, of the distance to the nearest quarry. */
static guint64 gap_of(Opponent *opponent, const PursuitPosition *position, guint player) {
  const View *view = opponent->view;
  if (opponent->quarries[player] == QUARRY_NONE) return 0;
  g_autoptr(GArray) targets = opponent->quarries[player] == QUARRY_GOALS
                                  ? g_array_ref(opponent->goals)
                                  : pieces_of(view, position, 1 - player);
  guint64 gap = 0;
  for (guint field = 0; targets->len && field < view_piece_count(view); field++) {
    guint copies;
    const PursuitVertex *vertices = pursuit_position_vertices(position, field, &copies);
    for (guint copy = 0; copy < copies && is_own_piece(view, field, player); copy++) {
      const guint32 *distances = distances_from(opponent, vertices[copy]);
      guint32 nearest = G_MAXUINT32;
      for (guint i = 0; i < targets->len; i++)
        nearest = MIN(nearest, distances[g_array_index(targets, PursuitVertex, i)]);
      gap += nearest;
    }
  }
  return gap;
}

static gboolean repeats(const OpponentTurn *turn, const PursuitPosition *position) {
  for (guint i = 0; i < turn->earlier_count; i++)
    if (pursuit_position_equal(turn->earlier[i], position)) return TRUE;
  return FALSE;
}

/* Lists the most promising of the first `count` moves. */
static GArray *list_candidates(Opponent *opponent, const OpponentTurn *turn, guint count) {
  GArray *candidates = g_array_new(FALSE, FALSE, sizeof(Candidate));
  guint player = pursuit_position_player(turn->position), most = 0;
  guint64 gap = gap_of(opponent, turn->position, player);
  for (guint i = 0; i < count; i++) {
    const PursuitMove *move = &g_array_index(turn->moves, PursuitMove, i);
    Candidate candidate = {move, gap_of(opponent, move->position, player), 0, 0};
    candidate.promise = 2 * (candidate.gap < gap) + !repeats(turn, move->position);
    if (candidate.promise > most) g_array_set_size(candidates, 0);
    most = MAX(most, candidate.promise);
    if (candidate.promise == most) g_array_append_val(candidates, candidate);
  }
  return candidates;
}

/* Counts the other player's replies that give away part of the result. */
static gboolean count_traps(const Opponent *opponent, guint player, Candidate *candidate,
                            GError **error) {
  const PursuitPosition *position = candidate->move->position;
  if (pursuit_position_player(position) == player || pursuit_position_is_random(position))
    return TRUE;
  g_autoptr(GArray) replies = pursuit_solution_moves(opponent->solution, position, error);
  for (guint i = 0; replies && i < replies->len; i++)
    candidate->traps +=
        g_array_index(replies, PursuitMove, i).value.winner != candidate->move->value.winner;
  return replies != NULL;
}

const PursuitMove *opponent_choose(Opponent *opponent, const OpponentTurn *turn, GError **error) {
  const PursuitMove *first = &g_array_index(turn->moves, PursuitMove, 0);
  guint player = pursuit_position_player(turn->position), equals;
  gboolean may_win =
      first->value.winner == player ||
      (first->value.winner == PURSUIT_DRAW && pursuit_game_has_chance(opponent->view->game));
  if (may_win) return first;
  if (!count_best_moves(opponent->view->game, opponent->solution, turn->position, turn->moves,
                        &equals, error))
    return NULL;
  if (equals == 1) return first;

  g_autoptr(GArray) candidates = list_candidates(opponent, turn, equals);
  guint stride = turn->weighs_replies ? (candidates->len - 1) / MOST_WEIGHED_MOVES + 1 : 1;
  const Candidate *leader = &g_array_index(candidates, Candidate, 0);
  for (guint i = 0; i < candidates->len; i++) {
    Candidate *candidate = &g_array_index(candidates, Candidate, i);
    if (turn->weighs_replies && i % stride == 0 && !count_traps(opponent, player, candidate, error))
      return NULL;
    if (candidate->traps != leader->traps ? candidate->traps > leader->traps
                                          : candidate->gap < leader->gap)
      leader = candidate;
  }
  return leader->move;
}
