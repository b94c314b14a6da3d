/* A player for whom endless play is good enough need only hold out, and any move that keeps the
 * result will do. Any other must force an ending, so each line has a rank that falls. Either way,
 * a move into a position that is already covered comes first, since it adds nothing to the proof.
 */
#include "proof/strategy.h"

#include <pursuit/move.h>

#include "base/error.h"
#include "game/belief.h"
#include "game/placement.h"
#include "proof/line.h"

/* A position, its promise and its share of the hash table, rounded up. */
#define BYTES_PER_POSITION 320

typedef struct {
  PursuitSolution *solution;
  guint player, result;
  StrategyText *out;
  GHashTable *covered; /* PursuitPosition -> Promise, or NULL when holding out */
  /* Only for a hider: the family's sets so far, in a GPtrArray of positions for each view. */
  GHashTable *family;
} Writer;

static const PursuitMove *move_at(const GArray *moves, guint index) {
  return &g_array_index(moves, PursuitMove, index);
}

static gboolean is_own(const Writer *writer, const PursuitPosition *position) {
  return pursuit_position_player(position) == writer->player;
}

/* The moves from a position, best first, if the limits allow the proof to grow. */
static GArray *list_moves(const Writer *writer, const PursuitPosition *position, GError **error) {
  guint64 count = g_hash_table_size(writer->covered);
  double bytes = (double)count * BYTES_PER_POSITION + 2.0 * (double)writer->out->text->len;
  if (writer->out->budget < 0 || count > G_MAXINT32 / 2 ||
      bytes > (double)pursuit_context_memory_left(writer->solution->game->context)) {
    fail_with(error, PURSUIT_ERROR_LIMIT,
              "the proof reaches over %" G_GUINT64_FORMAT
              " positions, which is more than the memory holds (--memory)",
              count - 1);
    return NULL;
  }
  GArray *moves = pursuit_solution_moves(writer->solution, position, error);
  if (moves) writer->out->budget -= moves->len;
  return moves;
}

static gint64 plies_of_move(const PursuitPosition *before) {
  return belief_takes_ply(before->game, &before->state);
}

/* `next` is the move that is chosen, if the choice is the player's. */
static void write_line(Writer *writer, const PursuitPosition *at, const PursuitPosition *next,
                       Promise promise) {
  if (writer->family ? !plies_of_move(at) : !is_own(writer, at)) return;
  line_append_move(writer->out->text, at, writer->family ? NULL : next, promise);
  writer->out->lines++;
}

/* The members of the family that look like this position to the seeker. */
static GPtrArray *members_like(const Writer *writer, const PursuitPosition *position) {
  State view = position->state;
  view.slots[rules_hidden_piece(position->game->rules)->slot] = VERTEX_OFF;
  g_autoptr(PursuitPosition) key = position_new(position->game, &view, 0);
  GPtrArray *members = g_hash_table_lookup(writer->family, key);
  if (!members)
    g_hash_table_insert(writer->family, g_steal_pointer(&key), members = g_ptr_array_new());
  return members;
}

/* While holding out. A hider who escapes from some places escapes from any set that has them. */
static gboolean is_covered(const Writer *writer, const PursuitPosition *position) {
  if (!writer->family || !plies_of_move(position))
    return g_hash_table_contains(writer->covered, position);
  const GPtrArray *members = members_like(writer, position);
  VertexList places = belief_places(position->game, &position->state);
  for (guint i = 0; i < members->len; i++) {
    VertexList own = belief_places(position->game, &((PursuitPosition *)members->pdata[i])->state);
    guint32 found = 0;
    while (found < own.count && vertex_list_has(places, own.items[found])) found++;
    if (found == own.count) return TRUE;
  }
  return FALSE;
}

static const PursuitPosition *choose_safe_move(const Writer *writer, const GArray *moves) {
  for (guint i = 0; i < moves->len; i++) {
    const PursuitMove *move = move_at(moves, i);
    if (move->value.winner != writer->player && move->value.winner != writer->result) break;
    if (is_covered(writer, move->position)) return move->position;
  }
  g_assert(moves->len && move_at(moves, 0)->position);
  return move_at(moves, 0)->position;
}

static gboolean enqueue(Writer *writer, GPtrArray *queue, const PursuitPosition *position,
                        GError **error);

static gboolean enqueue_each(Writer *writer, GPtrArray *queue, const GArray *moves,
                             GError **error) {
  for (guint i = 0; i < moves->len; i++)
    if (!enqueue(writer, queue, move_at(moves, i)->position, error)) return FALSE;
  return TRUE;
}

/* What a seeker observes takes no ply, so it is followed at once, to keep the queue in order. */
static gboolean enqueue(Writer *writer, GPtrArray *queue, const PursuitPosition *position,
                        GError **error) {
  if (is_covered(writer, position)) return TRUE;
  PursuitPosition *copy = pursuit_position_copy(position);
  g_hash_table_insert(writer->covered, copy, NULL);
  if (writer->family && plies_of_move(position))
    g_ptr_array_add(members_like(writer, position), copy);
  if (!pursuit_position_is_pending(position)) {
    g_ptr_array_add(queue, copy);
    return TRUE;
  }
  g_autoptr(GArray) observations = list_moves(writer, position, error);
  if (observations && writer->family)
    return enqueue(writer, queue, choose_safe_move(writer, observations), error);
  return observations && enqueue_each(writer, queue, observations, error);
}

/* The search is breadth first, so it meets each position with the most plies left under a limit. A
 * move that is safe then is safe whenever else play comes there. */
static gboolean hold_out(Writer *writer, const PursuitPosition *start, GError **error) {
  g_autoptr(GPtrArray) queue = g_ptr_array_new();
  gboolean ok = enqueue(writer, queue, start, error);
  for (guint head = 0; ok && head < queue->len; head++) {
    const PursuitPosition *position = queue->pdata[head];
    g_autoptr(GArray) moves = list_moves(writer, position, error);
    if (!moves) return FALSE;
    if (!moves->len && !writer->family) continue;
    const PursuitPosition *next =
        moves->len && is_own(writer, position) ? choose_safe_move(writer, moves) : NULL;
    write_line(writer, position, next, (Promise){-1, -1, pursuit_position_plies_left(position)});
    ok = next ? enqueue(writer, queue, next, error) : enqueue_each(writer, queue, moves, error);
  }
  return ok;
}

/* A position on the path of the depth-first search, which follows moves `next` to `end` - 1. */
typedef struct {
  const PursuitPosition *position;
  GArray *moves;
  guint next, end;
  Promise promise; /* over the moves followed so far */
} Frame;

static void frame_clear(gpointer frame) {
  g_array_unref(((Frame *)frame)->moves);
}

static gint64 move_cost(const PursuitPosition *before, const PursuitPosition *after) {
  return after->cost - before->cost;
}

/* What the lines written so far promise for a position, if that fits in the plies left. It may not
 * when a draw is forced under a limit: an earlier visit had time to go for a longer win. The
 * position then gets a second line, with a lower rank. */
static const Promise *find_promise(const Writer *writer, const PursuitPosition *position) {
  const Promise *promise = g_hash_table_lookup(writer->covered, position);
  gint64 left = pursuit_position_plies_left(position);
  return promise && (left < 0 || promise->rank <= left) ? promise : NULL;
}

/* Narrows the frame to one move: a covered one that keeps the claim's bound, or else the best. */
static gboolean choose_forcing_move(const Writer *writer, Frame *frame, GError **error) {
  const PursuitPosition *position = frame->position;
  Value best;
  if (!solution_evaluate(writer->solution, &position->state, position->plies, &best, error))
    return FALSE;
  for (guint i = frame->moves->len; i-- > 0;) {
    const PursuitPosition *after = move_at(frame->moves, i)->position;
    const Promise *promise = find_promise(writer, after);
    if (!promise) continue;
    gboolean is_within_bound = position->game->rules->score == SCORE_COST
                                   ? promise->cost <= best.cost - move_cost(frame->position, after)
                                   : promise->rank + plies_of_move(frame->position) <= best.plies;
    if (is_within_bound || writer->result == PURSUIT_DRAW) frame->next = i;
  }
  frame->end = frame->next + 1;
  return TRUE;
}

static gboolean push_frame(const Writer *writer, GArray *path, const PursuitPosition *position,
                           GError **error) {
  GArray *moves = list_moves(writer, position, error);
  if (!moves) return FALSE;
  gboolean counts_cost =
      writer->result != PURSUIT_DRAW && position->game->rules->score == SCORE_COST;
  Frame frame = {position, moves, 0, moves->len, {0, counts_cost ? 0 : -1, -1}};
  gboolean ok =
      !moves->len || !is_own(writer, position) || choose_forcing_move(writer, &frame, error);
  g_array_append_val(path, frame);
  return ok;
}

static void finish_frame(Writer *writer, const Frame *frame) {
  if (frame->moves->len)
    write_line(writer, frame->position, move_at(frame->moves, frame->end - 1)->position,
               frame->promise);
  g_hash_table_replace(writer->covered, pursuit_position_copy(frame->position),
                       g_memdup2(&frame->promise, sizeof frame->promise));
}

/* A position's line is written after all that follows it, when its rank is known. The path never
 * meets itself, because a best move brings the ending nearer. */
static gboolean force_ending(Writer *writer, const PursuitPosition *start, GError **error) {
  g_autoptr(GArray) path = g_array_new(FALSE, FALSE, sizeof(Frame));
  g_array_set_clear_func(path, frame_clear);
  if (!push_frame(writer, path, start, error)) return FALSE;
  while (path->len) {
    Frame *frame = &g_array_index(path, Frame, path->len - 1);
    if (frame->next == frame->end) {
      finish_frame(writer, frame);
      g_array_set_size(path, path->len - 1);
      continue;
    }
    const PursuitPosition *after = move_at(frame->moves, frame->next)->position;
    const Promise *rest = find_promise(writer, after);
    if (!rest) {
      if (!push_frame(writer, path, after, error)) return FALSE;
      continue;
    }
    Promise *promise = &frame->promise;
    promise->rank = MAX(promise->rank, rest->rank + plies_of_move(frame->position));
    if (promise->cost >= 0)
      promise->cost = MAX(promise->cost, rest->cost + move_cost(frame->position, after));
    frame->next++;
  }
  return TRUE;
}

static GHashTable *table_by_position(GDestroyNotify free_value) {
  return g_hash_table_new_full((GHashFunc)pursuit_position_hash, (GEqualFunc)pursuit_position_equal,
                               (GDestroyNotify)pursuit_position_free, free_value);
}

gboolean strategy_append(StrategyText *out, PursuitSolution *solution, guint player,
                         GError **error) {
  const Rules *rules = solution->game->rules;
  gboolean hides = rules->hidden && player != rules_seeker(rules);
  line_append(
      out->text,
      json_pack("{so}", hides ? "family" : "strategy", text_to_json(rules->players[player])),
      JSON_COMPACT);
  g_autoptr(GHashTable) covered = table_by_position(g_free);
  g_autoptr(GHashTable) family =
      hides ? table_by_position((GDestroyNotify)g_ptr_array_unref) : NULL;
  g_autoptr(PursuitPosition) start = pursuit_position_new(solution->game);
  PursuitValue value = pursuit_solution_value(solution);
  Writer writer = {solution, player, value.winner, out, covered, family};
  gboolean may_hold_out =
      value.plies < 0 && (rules->endless == player || rules->endless == value.winner);
  return (may_hold_out ? hold_out : force_ending)(&writer, start, error);
}
