/* Retrograde analysis: goes back from the endings, with a count of each position's moves
 * (Ströhlein, 1970; Thompson, "Retrograde analysis of certain endgames", 1986). With costs it is
 * Dijkstra's algorithm for two players (Khachiyan and others, "On short paths interdiction
 * problems", 2008). */
#include "solve/attract/queue.h"

#include "base/error.h"

#define MOVES_A_RELEASE ((gsize)1 << 20)

typedef struct {
  const PursuitContext *context;
  Region *memory;
  guint32 count;
  Adjacency from;       /* the moves, reversed */
  gint64 *costs;        /* beside from.next */
  const RowKind *kinds; /* NULL if no row is a stage */
} Predecessors;

/* The lists are filled from the last position back, so that the moves can shrink as they grow.
 * Arena.first may be gone, so the tallies, which are still fresh, give each row's number of arcs.
 */
static gboolean reverse_moves(Predecessors *reversed, Arena *arena, const Tally *tallies,
                              gboolean consumes, GError **error) {
  gsize moves = arena->targets.count;
  guint32 *first = reversed->from.first =
      region_new(reversed->memory, guint32, reversed->count + 1.0, error);
  if (!first || !(reversed->from.next = region_new(reversed->memory, guint32, moves, error)) ||
      (arena->costs.count &&
       !(reversed->costs = region_new(reversed->memory, gint64, moves, error))))
    return FALSE;
  for (gsize move = 0; move < moves; move++) first[arena->targets.items[move]]++;
  for (guint32 s = 0; s < reversed->count; s++) first[s + 1] += first[s];

  for (guint32 s = reversed->count; s-- > 0;) {
    for (guint32 left = tallies[s] & TALLY_DECIDED ? 0 : tallies[s] & TALLY_NUMBER; left > 0;
         left--) {
      guint32 at = --first[arena->targets.items[--moves]];
      reversed->from.next[at] = s;
      if (reversed->costs) reversed->costs[at] = arena->costs.items[moves];
    }
    if (consumes && moves > 0 && arena->targets.room - moves > MOVES_A_RELEASE)
      list_truncate(&arena->targets, moves, &arena->memory);
  }
  return TRUE;
}

/* Tells the rows that lead to a won one, and returns the new length of the queue. A stage takes no
 * ply, so it passes the news on at once. */
static guint32 tell_predecessors(const Predecessors *reversed, guint32 row, Tally *tallies,
                                 guint32 *queue, guint32 tail) {
  Tally won = tallies[row];
  VertexList before = adjacent(reversed->from, row);
  for (const guint32 *source = before.items; source < before.items + before.count; source++) {
    if (!tally_offer(&tallies[*source], won + 1)) continue;
    if (reversed->kinds && reversed->kinds[*source].is_stage) {
      tallies[*source] = won;
      tail = tell_predecessors(reversed, *source, tallies, queue, tail);
    } else {
      queue[tail++] = *source;
    }
  }
  return tail;
}

/* Breadth first, since the queue then holds the positions in order of depth. */
static gboolean attract_by_plies(const Predecessors *reversed, Tally *tallies, guint32 deepest,
                                 GError **error) {
  g_auto(Region) scratch = region_like(reversed->memory);
  guint32 *queue = region_new(&scratch, guint32, reversed->count, error);
  if (!queue) return FALSE;
  guint32 tail = 0;
  for (guint32 s = 0; s < reversed->count; s++)
    if (tally_is_won(tallies[s])) queue[tail++] = s;
  for (guint32 head = 0; head < tail && (tallies[queue[head]] & TALLY_NUMBER) < deepest; head++) {
    if (!context_check_at(reversed->context, head, error)) return FALSE;
    tail = tell_predecessors(reversed, queue[head], tallies, queue, tail);
  }
  return TRUE;
}

/* A way to win from a position. The sum of two costs fits, since each is below 2^63. */
typedef struct {
  guint64 cost;
  Tally won;
  guint32 position;
} PricedWin;

typedef LIST(PricedWin) Heap;

static gboolean is_cheaper(PricedWin a, PricedWin b) {
  return a.cost != b.cost ? a.cost < b.cost : (a.won & TALLY_NUMBER) < (b.won & TALLY_NUMBER);
}

static gboolean heap_push(Heap *heap, PricedWin win, Region *memory, GError **error) {
  if (!list_reserve(heap, 1, memory, error)) return FALSE;
  gsize at = heap->count++;
  for (; at > 0 && is_cheaper(win, heap->items[(at - 1) / 2]); at = (at - 1) / 2)
    heap->items[at] = heap->items[(at - 1) / 2];
  heap->items[at] = win;
  return TRUE;
}

static PricedWin heap_pop(Heap *heap) {
  PricedWin least = heap->items[0], last = heap->items[--heap->count];
  gsize at = 0;
  for (gsize child = 1; child < heap->count; at = child, child = 2 * at + 1) {
    child += child + 1 < heap->count && is_cheaper(heap->items[child + 1], heap->items[child]);
    if (!is_cheaper(heap->items[child], last)) break;
    heap->items[at] = heap->items[child];
  }
  heap->items[at] = last;
  return least;
}

/* Where the winner moves, each winning move puts an entry in the priority queue. Where the loser
 * moves, only the dearest move does, once all the moves are known to lose. */
static gboolean offer_to_predecessors(const Predecessors *reversed, PricedWin settled,
                                      Tally *tallies, PricedWin *dearest, Heap *heap,
                                      GError **error) {
  const guint32 *first = &reversed->from.first[settled.position];
  for (guint32 move = first[0]; move < first[1]; move++) {
    guint32 s = reversed->from.next[move];
    PricedWin win = {settled.cost + reversed->costs[move], settled.won + 1, s};
    if (tallies[s] & TALLY_DECIDED) continue;
    if (tally_loser_moves(tallies[s], win.won)) {
      if (is_cheaper(dearest[s], win)) dearest[s] = win;
      if (--tallies[s] & TALLY_NUMBER) continue;
      win = dearest[s];
    }
    if (!heap_push(heap, win, reversed->memory, error)) return FALSE;
  }
  return TRUE;
}

/* Dijkstra's algorithm for two players, on pairs (cost, plies). */
static gboolean attract_by_cost(const Predecessors *reversed, Tally *tallies, gint64 *costs,
                                GError **error) {
  PricedWin *dearest = region_new(reversed->memory, PricedWin, reversed->count, error);
  Heap heap = {0};
  gboolean ok = dearest != NULL;
  for (guint32 s = 0; ok && s < reversed->count; s++)
    if (tally_is_won(tallies[s]))
      ok = offer_to_predecessors(reversed, (PricedWin){0, tallies[s], s}, tallies, dearest, &heap,
                                 error);
  for (guint64 pops = 0; ok && heap.count; pops++) {
    PricedWin win = heap_pop(&heap);
    if (tallies[win.position] & TALLY_DECIDED) continue;
    tallies[win.position] = win.won;
    costs[win.position] = (gint64)win.cost;
    ok = (win.cost <= G_MAXINT64 ||
          fail_with(error, PURSUIT_ERROR_LIMIT, "the cost of a win overflows 64 bits")) &&
         context_check_at(reversed->context, pops, error) &&
         offer_to_predecessors(reversed, win, tallies, dearest, &heap, error);
  }
  region_release(reversed->memory, heap.items);
  region_release(reversed->memory, dearest);
  return ok;
}

/* With `consumes`, the first pass's tallies take the place of Arena.first. */
static gboolean begin_passes(Attractors *attractors, Arena *arena, gboolean consumes,
                             Region *memory, GError **error) {
  const Rules *rules = arena->game->rules;
  const guint32 *first = arena->first.items;
  guint32 count = arena->rows.count;
  Tally *tallies = attractors->tallies[0] =
      consumes ? region_give(&arena->memory, g_steal_pointer(&arena->first.items), memory)
               : region_new(memory, Tally, count, error);
  if (!tallies) return FALSE;
  for (guint32 s = 0; s < count; s++) { /* a row that is not yet expanded is won by nobody */
    RowKind kind =
        s < arena->kinds.count ? arena->kinds.items[s] : (RowKind){.result = PURSUIT_DRAW};
    guint32 moves = kind.result == NODE_OPEN ? first[s + 1] - first[s] : 0;
    if (moves >= TALLY_NUMBER)
      return fail_with(error, PURSUIT_ERROR_LIMIT, "a position has over %u moves", TALLY_NUMBER);
    tallies[s] = moves ? tally_open(kind.owner, moves) : tally_ended(kind.result);
  }
  guint32 expanded = arena->kinds.count;
  if (consumes && !arena->has_stages) list_release(&arena->kinds, &arena->memory);
  for (guint pass = 0; arena->costs.count && pass < pass_count(rules); pass++)
    if (!(attractors->costs[pass] = region_new(memory, gint64, count, error))) return FALSE;
  if (pass_count(rules) == 1) return TRUE;
  if (!(attractors->tallies[1] = region_new(memory, Tally, count, error))) return FALSE;
  for (guint32 s = 0; s < count; s++)
    attractors->tallies[1][s] = s < expanded ? tally_for_escape(rules, tallies[s]) : TALLY_NEVER;
  return TRUE;
}

gboolean attractors_find(Attractors *attractors, Arena *arena, guint32 deepest, gboolean consumes,
                         Region *kept, GError **error) {
  g_auto(Region) memory = region_like(&arena->memory);
  Predecessors reversed = {memory.context, &memory, arena->rows.count,
                           .kinds = arena->has_stages ? arena->kinds.items : NULL};
  gboolean ok = begin_passes(attractors, arena, consumes, kept, error) &&
                reverse_moves(&reversed, arena, attractors->tallies[0], consumes, error);
  for (guint pass = 0; ok && pass < pass_count(arena->game->rules); pass++) {
    Tally *tallies = attractors->tallies[pass];
    ok = reversed.costs ? attract_by_cost(&reversed, tallies, attractors->costs[pass], error)
                        : attract_by_plies(&reversed, tallies, deepest, error);
  }
  return ok;
}
