/* Computes the value with k plies left from those with k - 1, until nothing changes. This is the
 * Bellman-Ford algorithm for two players (Khachiyan and others, "On short paths interdiction
 * problems", 2008, give the case without a limit), on pairs (cost, plies). */
#include "solve/attract/limited.h"

#include "base/error.h"

/* NULL if there is none. */
static const LimitedWin *win_within(const LimitedWins *found, guint goal, guint32 row,
                                    gint64 left) {
  guint32 number = found->latest[goal][row];
  while (number && found->wins.items[number].left > left) number = found->wins.items[number].older;
  return number ? &found->wins.items[number] : NULL;
}

Depths limited_wins_depths(const LimitedWins *found, guint32 row, gint64 left) {
  Depths depths = NO_DEPTHS;
  for (guint goal = 0; goal < GOAL_COUNT; goal++) {
    const LimitedWin *win = found->latest[goal] ? win_within(found, goal, row, left) : NULL;
    if (win) depths.of[goal] = win->plies, depths.cost[goal] = win->cost;
  }
  return depths;
}

static Depth value_of(const LimitedWins *found, const Arena *arena, guint goal, guint32 row,
                      guint32 left) {
  const Rules *rules = arena->game->rules;
  RowKind kind = arena->kinds.items[row];
  if (kind.result != NODE_OPEN)
    return goal_includes(rules, goal, kind.result) ? (Depth){0, 0} : NO_DEPTH;
  gboolean chooses = kind.owner == goal_player(rules, goal);
  Depth best = chooses ? NO_DEPTH : (Depth){0, 0};
  for (guint32 arc = arena->first.items[row]; arc < arena->first.items[row + 1]; arc++) {
    const LimitedWin *next = win_within(found, goal, arena->targets.items[arc], left - (gint64)1);
    Depth depth =
        next ? (Depth){next->plies + 1, (guint64)next->cost + arena->costs.items[arc]} : NO_DEPTH;
    if (chooses ? depth_is_less(depth, best) : depth_is_less(best, depth)) best = depth;
  }
  return best;
}

static gboolean improve(LimitedWins *found, const Arena *arena, guint goal, guint32 left,
                        Region *kept, GError **error) {
  for (guint32 row = 0; row < arena->rows.count; row++) {
    if (!context_check_at(kept->context, row, error)) return FALSE;
    guint32 *latest = &found->latest[goal][row];
    const LimitedWin *known = &found->wins.items[*latest];
    Depth depth = value_of(found, arena, goal, row, left);
    if (!depth_is_less(depth, *latest ? (Depth){known->plies, known->cost} : NO_DEPTH)) continue;
    if (depth.cost > G_MAXINT64)
      return fail_with(error, PURSUIT_ERROR_LIMIT, "the cost of a win overflows 64 bits");
    if (found->wins.count == G_MAXUINT32)
      return fail_with(error, PURSUIT_ERROR_LIMIT, "%s holds at most %u wins", kept->what,
                       G_MAXUINT32);
    LimitedWin win = {(gint64)depth.cost, depth.plies, left, *latest};
    if (!list_append(&found->wins, win, kept, error)) return FALSE;
    *latest = found->wins.count - 1;
  }
  return TRUE;
}

gboolean limited_wins_find(LimitedWins *found, const Arena *arena, Region *kept, GError **error) {
  const Rules *rules = arena->game->rules;
  if (!list_append(&found->wins, (LimitedWin){0}, kept, error)) return FALSE;
  for (guint goal = 0; goal < GOAL_COUNT; goal++) {
    if (!goal_exists(rules, goal)) continue;
    if (!(found->latest[goal] = region_new(kept, guint32, arena->rows.count, error))) return FALSE;
    gsize known = 0;
    for (guint32 left = 0; left <= rules->limit && found->wins.count > known; left++) {
      known = found->wins.count;
      found->horizon = MAX(found->horizon, left);
      context_progress(kept->context, "finding the cheapest wins, ply by ply", left, 0);
      if (!improve(found, arena, goal, left, kept, error)) return FALSE;
    }
  }
  return TRUE;
}
