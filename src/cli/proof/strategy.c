/* A player for whom endless play is good enough need only hold out, and any move that keeps the
 * result will do. Any other must force an ending, so each line has a rank that falls. Either way,
 * a move into a position that is already covered comes first, since it adds nothing to the proof.
 */
#include "proof/strategy.h"

#include "console.h"
#include "proof/line.h"
#include "view/escape.h"
#include "view/evaluation.h"

/* A position, its promise and its share of the hash table, rounded up. */
#define BYTES_PER_POSITION 320

typedef struct {
  const ProofSubject *subject;
  guint player, result;
  Lines *lines;
  GString *line;
  guint64 *moves_written;
  GHashTable *covered; /* PursuitPosition -> Promise, or NULL when holding out */
} Writer;

static const PursuitMove *move_at(const GArray *moves, guint index) {
  return &g_array_index(moves, PursuitMove, index);
}

static gboolean is_own(const Writer *writer, const PursuitPosition *position) {
  return pursuit_position_player(position) == writer->player;
}

/* The moves from a position, best first, if the limits allow the proof to grow. */
static GArray *list_moves(const Writer *writer, const PursuitPosition *position, GError **error) {
  const ProofSubject *subject = writer->subject;
  guint64 count = g_hash_table_size(writer->covered);
  if (count >
      MIN(pursuit_context_memory_left(subject->context) / BYTES_PER_POSITION, G_MAXINT32 / 2)) {
    g_set_error(error, PURSUIT_ERROR, PURSUIT_ERROR_LIMIT,
                "the proof reaches over %" G_GUINT64_FORMAT
                " positions, which is more than the memory holds (--memory)",
                count - 1);
    return NULL;
  }
  return pursuit_solution_moves(subject->solution, position, error);
}

static void write_move(Writer *writer, const PursuitPosition *at, const PursuitPosition *next,
                       Promise promise) {
  line_append_move(writer->line, &writer->subject->view, at, next, promise);
  lines_write(writer->lines, writer->line);
  ++*writer->moves_written;
}

static const PursuitPosition *choose_safe_move(const Writer *writer, const GArray *moves) {
  for (guint i = 0; i < moves->len; i++) {
    const PursuitMove *move = move_at(moves, i);
    if (move->value.winner != writer->player && move->value.winner != writer->result) break;
    if (g_hash_table_contains(writer->covered, move->position)) return move->position;
  }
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
  if (g_hash_table_contains(writer->covered, position)) return TRUE;
  PursuitPosition *copy = pursuit_position_copy(position);
  g_hash_table_insert(writer->covered, copy, NULL);
  if (!pursuit_position_is_pending(position)) {
    g_ptr_array_add(queue, copy);
    return TRUE;
  }
  g_autoptr(GArray) observations = list_moves(writer, position, error);
  return observations && enqueue_each(writer, queue, observations, error);
}

/* The search is breadth first, so it meets each position with the most plies left under a limit. A
 * move that is safe then is safe whenever else play comes there. */
static gboolean hold_out(Writer *writer, const PursuitPosition *start, GError **error) {
  g_autoptr(GPtrArray) queue = g_ptr_array_new();
  gboolean ok = enqueue(writer, queue, start, error);
  for (guint head = 0; ok && head < queue->len && !ferror(writer->lines->file); head++) {
    const PursuitPosition *position = queue->pdata[head];
    g_autoptr(GArray) moves = list_moves(writer, position, error);
    if (moves && moves->len && is_own(writer, position)) {
      const PursuitPosition *next = choose_safe_move(writer, moves);
      write_move(writer, position, next, (Promise){-1, -1, pursuit_position_plies_left(position)});
      ok = enqueue(writer, queue, next, error);
    } else {
      ok = moves && enqueue_each(writer, queue, moves, error);
    }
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

static gint64 plies_of_move(const PursuitPosition *before) {
  return pursuit_position_placing(before) < 0 && !pursuit_position_is_pending(before);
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
  const ProofSubject *subject = writer->subject;
  Evaluation best;
  if (!evaluate_move(subject->view.game, subject->solution, frame->position,
                     move_at(frame->moves, 0), &best, error))
    return FALSE;
  for (guint i = frame->moves->len; i-- > 0;) {
    const PursuitPosition *after = move_at(frame->moves, i)->position;
    const Promise *promise = find_promise(writer, after);
    if (!promise) continue;
    gboolean is_within_bound = has_costs(subject->view.game)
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
  gboolean counts_cost = writer->result != PURSUIT_DRAW && has_costs(writer->subject->view.game);
  Frame frame = {position, moves, 0, moves->len, {0, counts_cost ? 0 : -1, -1}};
  gboolean ok =
      !moves->len || !is_own(writer, position) || choose_forcing_move(writer, &frame, error);
  g_array_append_val(path, frame);
  return ok;
}

static void finish_frame(Writer *writer, const Frame *frame) {
  if (frame->moves->len && is_own(writer, frame->position))
    write_move(writer, frame->position, move_at(frame->moves, frame->end - 1)->position,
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
  while (path->len && !ferror(writer->lines->file)) {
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

gboolean strategy_write(Lines *lines, const ProofSubject *subject, guint player,
                        guint64 *moves_written, GError **error) {
  g_autoptr(GString) line = g_string_new("{\"strategy\":");
  json_text(line, view_winner(&subject->view, player));
  g_string_append_c(line, '}');
  lines_write(lines, line);

  g_autoptr(GHashTable) covered =
      g_hash_table_new_full((GHashFunc)pursuit_position_hash, (GEqualFunc)pursuit_position_equal,
                            (GDestroyNotify)pursuit_position_free, g_free);
  g_autoptr(PursuitPosition) start = pursuit_position_new(subject->view.game);
  PursuitValue value = pursuit_solution_value(subject->solution);
  Writer writer = {subject, player, value.winner, lines, line, moves_written, covered};
  guint endless = pursuit_game_endless(subject->view.game);
  gboolean may_hold_out = value.plies < 0 && (endless == player || endless == value.winner);
  return (may_hold_out ? hold_out : force_ending)(&writer, start, error);
}
