#include "solve/explicit/backward.h"

#include "base/error.h"

#define CHECK_INTERVAL 65536
#define MOVES_A_RELEASE ((gsize)1 << 20)

typedef struct {
  const PursuitContext *context;
  Region *memory;
  guint32 count;
  Adjacency from; /* the moves, reversed */
  gint64 *costs;  /* beside from.next */
} Predecessors;

/* The lists are filled from the last position back, so that the moves can shrink as they grow. */
static gboolean reverse_moves(Predecessors *reversed, StateGraph *graph, gboolean consumes,
                              GError **error) {
  gsize moves = graph->successors.count;
  guint32 *first = reversed->from.first =
      region_new(reversed->memory, guint32, reversed->count + 1.0, error);
  if (!first || !(reversed->from.next = region_new(reversed->memory, guint32, moves, error)) ||
      (graph->tables->has_costs &&
       !(reversed->costs = region_new(reversed->memory, gint64, moves, error))))
    return FALSE;
  for (gsize move = 0; move < moves; move++) first[graph->successors.items[move]]++;
  for (guint32 s = 0; s < reversed->count; s++) first[s + 1] += first[s];

  for (guint32 s = graph->tallies.count; s-- > 0;) {
    Tally tally = graph->tallies.items[s];
    for (guint32 left = tally & TALLY_DECIDED ? 0 : tally & TALLY_NUMBER; left > 0; left--) {
      guint32 place = --first[graph->successors.items[--moves]];
      reversed->from.next[place] = s;
      if (reversed->costs) reversed->costs[place] = graph->costs.items[moves];
    }
    if (consumes && moves > 0 && graph->successors.room - moves > MOVES_A_RELEASE)
      list_truncate(&graph->successors, moves, &graph->memory);
  }
  return TRUE;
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
    if (head % CHECK_INTERVAL == 0 && !context_check(reversed->context, error)) return FALSE;
    Tally won = tallies[queue[head]] + 1;
    VertexList before = adjacent(reversed->from, queue[head]);
    for (guint32 i = 0; i < before.count; i++)
      if (tally_offer(&tallies[before.items[i]], won)) queue[tail++] = before.items[i];
  }
  return TRUE;
}

/* A way to win from a position. The sum of two costs fits, since each is below 2^63. */
typedef struct {
  guint64 cost;
  Tally won;
  guint32 position;
} Bid;

typedef LIST(Bid) Heap;

static gboolean is_cheaper(Bid a, Bid b) {
  return a.cost != b.cost ? a.cost < b.cost : (a.won & TALLY_NUMBER) < (b.won & TALLY_NUMBER);
}

static gboolean heap_push(Heap *heap, Bid bid, Region *memory, GError **error) {
  if (!list_reserve(heap, 1, memory, error)) return FALSE;
  gsize at = heap->count++;
  for (; at > 0 && is_cheaper(bid, heap->items[(at - 1) / 2]); at = (at - 1) / 2)
    heap->items[at] = heap->items[(at - 1) / 2];
  heap->items[at] = bid;
  return TRUE;
}

static Bid heap_pop(Heap *heap) {
  Bid least = heap->items[0], last = heap->items[--heap->count];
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
static gboolean bid_for_predecessors(const Predecessors *reversed, Bid settled, Tally *tallies,
                                     Bid *dearest, Heap *heap, GError **error) {
  const guint32 *first = &reversed->from.first[settled.position];
  for (guint32 move = first[0]; move < first[1]; move++) {
    guint32 s = reversed->from.next[move];
    Bid bid = {settled.cost + reversed->costs[move], settled.won + 1, s};
    if (tallies[s] & TALLY_DECIDED) continue;
    if (tally_player(tallies[s] ^ bid.won)) {
      if (is_cheaper(dearest[s], bid)) dearest[s] = bid;
      if (--tallies[s] & TALLY_NUMBER) continue;
      bid = dearest[s];
    }
    if (!heap_push(heap, bid, reversed->memory, error)) return FALSE;
  }
  return TRUE;
}

/* Dijkstra's algorithm for two players, on pairs (cost, plies). */
static gboolean attract_by_cost(const Predecessors *reversed, Tally *tallies, gint64 *costs,
                                GError **error) {
  Bid *dearest = region_new(reversed->memory, Bid, reversed->count, error);
  Heap heap = {0};
  gboolean ok = dearest != NULL;
  for (guint32 s = 0; ok && s < reversed->count; s++)
    if (tally_is_won(tallies[s]))
      ok = bid_for_predecessors(reversed, (Bid){0, tallies[s], s}, tallies, dearest, &heap, error);
  for (guint64 pops = 0; ok && heap.count; pops++) {
    Bid bid = heap_pop(&heap);
    if (tallies[bid.position] & TALLY_DECIDED) continue;
    tallies[bid.position] = bid.won;
    costs[bid.position] = (gint64)bid.cost;
    ok = (bid.cost <= G_MAXINT64 ||
          fail_with(error, PURSUIT_ERROR_LIMIT, "the cost of a win overflows 64 bits")) &&
         (pops % CHECK_INTERVAL || context_check(reversed->context, error)) &&
         bid_for_predecessors(reversed, bid, tallies, dearest, &heap, error);
  }
  region_release(reversed->memory, heap.items);
  region_release(reversed->memory, dearest);
  return ok;
}

static gboolean begin_passes(Attractors *attractors, StateGraph *graph, gboolean consumes,
                             Region *memory, GError **error) {
  const Rules *rules = graph->tables->rules;
  guint32 count = graph->states.count;
  for (guint pass = pass_count(rules); pass-- > 0;) {
    if (graph->tables->has_costs &&
        !(attractors->costs[pass] = region_new(memory, gint64, count, error)))
      return FALSE;
    if (consumes && pass == 0) {
      attractors->tallies[0] = region_give(&graph->memory, graph->tallies.items, memory);
      break;
    }
    Tally *tallies = attractors->tallies[pass] = region_new(memory, Tally, count, error);
    if (!tallies) return FALSE;
    for (guint32 s = 0; s < count; s++)
      tallies[s] = s >= graph->tallies.count ? TALLY_NEVER
                   : pass                    ? tally_for_escape(rules, graph->tallies.items[s])
                                             : graph->tallies.items[s];
  }
  return TRUE;
}

gboolean attractors_find(Attractors *attractors, StateGraph *graph, guint32 deepest,
                         gboolean consumes, Region *kept, GError **error) {
  g_auto(Region) memory = region_like(&graph->memory);
  Predecessors reversed = {memory.context, &memory, graph->states.count, {NULL, NULL}, NULL};
  gboolean ok = reverse_moves(&reversed, graph, consumes, error) &&
                begin_passes(attractors, graph, consumes, kept, error);
  for (guint pass = 0; ok && pass < pass_count(graph->tables->rules); pass++) {
    Tally *tallies = attractors->tallies[pass];
    ok = reversed.costs ? attract_by_cost(&reversed, tallies, attractors->costs[pass], error)
                        : attract_by_plies(&reversed, tallies, deepest, error);
    for (guint32 s = 0; s < reversed.count; s++)
      attractors->reached[tally_goal(tallies[s], pass)] += tally_is_won(tallies[s]);
  }
  return ok;
}
