/* The `solutions` command: in how many ways the winner can win as fast as is possible. */
#include <float.h>

#include "console.h"
#include "repl/commands.h"
#include "view/json.h"

#define EXACT_COUNTS 9007199254740992.0 /* above this, a double skips integers */

typedef struct {
  Session *session;
  guint winner;
  double count;
  GPtrArray *shared; /* the positions that all solutions pass through, from the present one */
  GArray *fork;      /* the moves of the last of those, if solutions part there; or NULL */
} Tally;

static void tally_clear(Tally *tally) {
  g_ptr_array_unref(tally->shared);
  if (tally->fork) g_array_unref(tally->fork);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Tally, tally_clear)

/* Maps each position after so many moves to the number of sequences that lead to it. */
static GHashTable *layer_new(void) {
  return g_hash_table_new_full((GHashFunc)pursuit_position_hash, (GEqualFunc)pursuit_position_equal,
                               (GDestroyNotify)pursuit_position_free, g_free);
}

static void layer_add(GHashTable *layer, const PursuitPosition *position, double sequences) {
  double *known = g_hash_table_lookup(layer, position);
  if (known)
    *known += sequences;
  else
    g_hash_table_insert(layer, pursuit_position_copy(position),
                        g_memdup2(&sequences, sizeof sequences));
}

/* Follows each of the winner's best moves, or the one defence that `line` plays. */
static gboolean extend(Tally *tally, const PursuitPosition *position, double sequences,
                       GHashTable *next, GError **error) {
  const Session *session = tally->session;
  g_autoptr(GArray) moves = pursuit_solution_moves(session->solution, position, error);
  if (!moves) return FALSE;
  if (!moves->len) {
    tally->count += sequences;
    return TRUE;
  }
  guint followed = 1;
  if (pursuit_position_player(position) == tally->winner &&
      !count_best_moves(session->view.game, session->solution, position, moves, &followed, error))
    return FALSE;
  for (guint i = 0; i < followed; i++)
    layer_add(next, g_array_index(moves, PursuitMove, i).position, sequences);
  if (!tally->fork && followed > 1) tally->fork = g_array_ref(moves);
  if (!tally->fork)
    g_ptr_array_add(tally->shared,
                    pursuit_position_copy(g_array_index(moves, PursuitMove, 0).position));
  return TRUE;
}

/* Each best move brings the end nearer, so the layers run out. */
static gboolean count_solutions(Tally *tally, GError **error) {
  g_autoptr(GHashTable) layer = layer_new();
  layer_add(layer, tally->shared->pdata[0], 1);
  while (g_hash_table_size(layer)) {
    g_autoptr(GHashTable) current = layer;
    layer = layer_new();
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, current);
    for (gpointer position, sequences; g_hash_table_iter_next(&iterator, &position, &sequences);)
      if (!extend(tally, position, *(double *)sequences, layer, error)) return FALSE;
  }
  return tally->count <= DBL_MAX ||
         refuse(error, PURSUIT_ERROR_LIMIT, "there are over 1e308 solutions");
}

static void append_count(GString *out, double count) {
  char text[G_ASCII_DTOSTR_BUF_SIZE];
  g_string_append(
      out, g_ascii_formatd(text, sizeof text, count < EXACT_COUNTS ? "%.0f" : "%.6e", count));
}

static const PursuitPosition *last_shared(const Tally *tally) {
  return tally->shared->pdata[tally->shared->len - 1];
}

/* The number that `line` gives to the move at the fork, or 0 for a placement. */
static guint ply_of_fork(const Tally *tally) {
  guint plies = 0;
  for (guint i = 0; i < tally->shared->len; i++)
    plies += pursuit_position_placing(tally->shared->pdata[i]) < 0 &&
             !pursuit_position_is_pending(tally->shared->pdata[i]);
  return plies;
}

static void describe_solutions(GString *out, const Tally *tally, Evaluation value) {
  const View *view = &tally->session->view;
  describe_value(out, view, value);
  if (!tally->count) {
    g_string_append(out, ", so there is no shortest win to count\n");
    return;
  }
  g_string_append(out, tally->count < EXACT_COUNTS ? ": " : ": about ");
  append_count(out, tally->count);
  g_string_append(out, tally->count == 1 ? " solution\n" : " solutions\n");
  if (!tally->fork) return;
  if (ply_of_fork(tally))
    g_string_append_printf(out, "the first two part at ply %u, from ", ply_of_fork(tally));
  else
    g_string_append(out, "the first two part before the first ply, from ");
  describe_position(out, view, last_shared(tally));
  g_string_append(out, ":\n");
  for (guint i = 0; i < 2; i++) {
    describe_move(g_string_append(out, "  "), view, last_shared(tally),
                  g_array_index(tally->fork, PursuitMove, i).position);
    g_string_append_c(out, '\n');
  }
}

static gboolean json_fork(GString *out, const Tally *tally, GError **error) {
  const Session *session = tally->session;
  const PursuitPosition *position = last_shared(tally);
  g_string_append_printf(out, "{\"ply\": %u, \"position\": ", ply_of_fork(tally));
  json_position(out, &session->view, position);
  if (!json_moves_member(out, &session->view, session->solution, position, tally->fork, 2, error))
    return FALSE;
  g_string_append_c(out, '}');
  return TRUE;
}

gboolean run_solutions(Session *session, char **words G_GNUC_UNUSED, GError **error) {
  if (pursuit_game_has_chance(session->view.game))
    return refuse(error, PURSUIT_ERROR_USAGE,
                  "solutions does not go with chance, where no sequence of moves is sure to come");
  const PursuitPosition *here = session_position(session);
  Evaluation value;
  if (!session_evaluate(session, here, &value, error)) return FALSE;
  g_auto(Tally)
      tally = {session, value.winner, 0,
               g_ptr_array_new_with_free_func((GDestroyNotify)pursuit_position_free), NULL};
  g_ptr_array_add(tally.shared, pursuit_position_copy(here));
  if (value.plies >= 0 && !count_solutions(&tally, error)) return FALSE;
  GString *out = session->out;
  if (!session->json) {
    describe_solutions(out, &tally, value);
    return TRUE;
  }
  session_open_json(session);
  json_value_members(out, &session->view, value);
  json_key(out, "solutions");
  append_count(out, tally.count);
  json_key(out, "fork");
  if (!tally.fork) json_text(out, NULL);
  if (tally.fork && !json_fork(out, &tally, error)) return FALSE;
  session_close_json(session);
  return TRUE;
}
