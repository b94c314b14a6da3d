/* A position's rank is (turn, column, row), with the row varying fastest. A move changes only the
 * row, so the predecessors of a position lie close together. */
#include "base/error.h"
#include "base/memory.h"
#include "game/placement.h"
#include "solve/attract/attract.h"
#include "solve/attract/tally.h"
#include "tables/product/product.h"

#define WHAT "the explicit solver"
#define BATCH 32
#define MOST_FETCHED 8
/* Where pieces are placed, a look at the start's value visits every placement. */
#define LAST_LOOK_WITH_PLACEMENTS 4

typedef struct {
  Store store;
  const Rules *rules;
  Space space;
  gsize first_rank[MAX_TURNS + 1]; /* by turn */
  Tally *tallies[2];               /* by pass and rank */
} RankedStore;

/* A turn's edges, reversed. */
typedef struct {
  const RowEdges *moves;
  Adjacency from;
  guint32 *edges; /* beside from.next, if the edges have masks */
  guint32 rows, layer_rows, first_rank;
  guint before;        /* the turn before this one */
  gboolean transposes; /* that turn is the other side's */
} Reversed;

typedef struct {
  RankedStore *self;
  Tables *tables;
  Product *product;
  Region memory;
  gboolean may_stop;
  guint turns;
  Reversed reversed[MAX_TURNS];
  guint32 *queue;
} Ranker;

static gboolean lookup(const Store *store, const State *state, gint64 left G_GNUC_UNUSED,
                       Depths *depths) {
  const RankedStore *self = (const RankedStore *)store;
  guint side = space_side(&self->space, state->turn);
  gsize row, column;
  if (!space_find(&self->space, side, state, &row, &column)) return FALSE;
  gsize rank = self->first_rank[state->turn] + column * space_rows(&self->space, side) + row;
  *depths = NO_DEPTHS;
  for (guint pass = 0; pass < 2 && self->tallies[pass]; pass++) {
    Tally tally = self->tallies[pass][rank];
    if (tally_is_won(tally)) depths->of[tally_goal(tally, pass)] = tally & TALLY_NUMBER;
  }
  return TRUE;
}

static gboolean each_solved(const Store *store, StateVisitor visit, gpointer data, GError **error) {
  const RankedStore *self = (const RankedStore *)store;
  return space_each_position(&self->space, self->rules, visit, data, error);
}

static gsize count_ranks(const RankedStore *self) {
  return self->first_rank[self->rules->turn_count];
}

static void clear_store(Store *store) {
  space_clear(&((RankedStore *)store)->space);
}

static guint32 *new_numbers(Ranker *ranker, Region *memory, GError **error) {
  gsize bytes = count_ranks(ranker->self) * sizeof(guint32);
  guint32 *numbers = region_table(memory, (double)bytes, error);
  if (numbers) table_use_huge_pages(numbers, bytes);
  return numbers;
}

static gboolean rank_turn(Ranker *ranker, guint turn, GError **error) {
  RankedStore *self = ranker->self;
  guint side = space_side(&self->space, turn);
  Reversed *reversed = &ranker->reversed[turn];
  const RowEdges *moves = reversed->moves = &ranker->product->relations[turn]->moves;
  reversed->before = turn_before(self->rules, turn);
  reversed->transposes = side != space_side(&self->space, reversed->before);
  reversed->first_rank = self->first_rank[turn];
  reversed->rows = space_rows(&self->space, side);
  reversed->layer_rows = space_tiles(&self->space, side) * WORD_BITS;
  self->first_rank[turn + 1] =
      self->first_rank[turn] + (gsize)reversed->rows * self->space.sides[1 - side].index.count;
  if (self->first_rank[turn + 1] > G_MAXUINT32)
    return fail_with(error, PURSUIT_ERROR_LIMIT, WHAT " holds at most %u positions", G_MAXUINT32);
  if (!(reversed->from.first = region_new(&ranker->memory, guint32, reversed->rows + 2.0, error)) ||
      !(reversed->from.next = region_new(&ranker->memory, guint32, moves->count, error)) ||
      (moves->masks &&
       !(reversed->edges = region_new(&ranker->memory, guint32, moves->count, error))))
    return FALSE;
  adjacency_reverse(moves->to, reversed->rows, reversed->from, reversed->edges);
  return TRUE;
}

/* Writes the tallies of one tile, whose first row and column are at `tallies`. */
static void begin_tile(const Reversed *reversed, const Block *block, guint player, gsize strip,
                       gsize tile, const Ruling *ruling, const Word *legal, Tally *tallies) {
  const Word *masks = row_edges_masks(reversed->moves, strip);
  const guint32 *first = reversed->moves->to.first + tile * WORD_BITS;
  Tally open[WORD_BITS];
  for (guint r = 0; r < WORD_BITS; r++)
    open[r] = r < block->rows ? tally_open(player, first[r + 1] - first[r]) : TALLY_NO_POSITION;
  for (gsize c = 0; c < block->columns; c++)
    memcpy(tallies + c * reversed->rows, open, sizeof open);

  for (guint r = 0; r < block->rows; r++) {
    for (guint32 edge = first[r]; masks && edge < first[r + 1]; edge++)
      EACH_BIT (c, ruling->open[r] & ~masks[edge]) tallies[c * reversed->rows + r]--;
    EACH_BIT (c, lowest_bits(block->columns) & ~legal[r])
      tallies[c * reversed->rows + r] = TALLY_NO_POSITION;
    for (guint winner = 0; winner <= PURSUIT_DRAW; winner++)
      EACH_BIT (c, ruling->ended[winner][r]) tallies[c * reversed->rows + r] = tally_ended(winner);
  }
}

static void begin_strip(Ranker *ranker, Block *block, guint turn, gsize strip) {
  RankedStore *self = ranker->self;
  const Relation *relation = ranker->product->relations[turn];
  const Reversed *reversed = &ranker->reversed[turn];
  const TurnRule *rule = &ranker->tables->turns[turn];
  Tally *tallies = self->tallies[0] + self->first_rank[turn] + strip * WORD_BITS * reversed->rows;
  guint32 buffer[MAX_SLOTS][WORD_BITS];
  space_show_columns(&self->space, space_side(&self->space, turn), strip, block);
  block_prepare_columns(block);
  for (gsize tile = 0; tile < reversed->rows / WORD_BITS && !block->error; tile++) {
    Word legal[WORD_BITS], movable[WORD_BITS];
    Ruling ruling;
    space_show_rows(&self->space, space_side(&self->space, turn), tile, block, buffer);
    block_find_legal(block, legal);
    relation_find_movable(relation, strip, tile, movable);
    block_judge(block, turn, legal, movable, &ruling);
    relation_meet_faults(relation, block, turn, strip, tile, legal, &ruling);
    block_end_stuck(block, rule, movable, &ruling);
    begin_tile(reversed, block, rule->player, strip, tile, &ruling, legal,
               tallies + tile * WORD_BITS);
    for (guint r = 0; r < block->rows; r++) self->store.positions += count_bits(legal[r]);
  }
}

static gboolean begin_passes(Ranker *ranker, GError **error) {
  RankedStore *self = ranker->self;
  Tables *tables = ranker->tables;
  Word *scratch = region_new(&ranker->memory, Word, block_scratch_words(tables), error);
  if (!scratch || !(ranker->queue = new_numbers(ranker, &ranker->memory, error))) return FALSE;
  for (guint pass = 0; pass < pass_count(self->rules); pass++)
    if (!(self->tallies[pass] = new_numbers(ranker, &self->store.memory, error))) return FALSE;

  Block block = {.tables = tables, .game = tables->game, .scratch = scratch};
  for (guint turn = 0; turn < self->rules->turn_count; turn++)
    for (gsize strip = 0; strip < space_tiles(&self->space, 1 - space_side(&self->space, turn)) &&
                          !block.error && context_check(tables->game->context, &block.error);
         strip++)
      begin_strip(ranker, &block, turn, strip);
  for (gsize rank = 0; self->tallies[1] && rank < count_ranks(self); rank++)
    self->tallies[1][rank] = tally_for_escape(self->rules, self->tallies[0][rank]);
  if (block.error) g_propagate_error(error, block.error);
  return !block.error;
}

/* Where the predecessors of a position are: in one column of the turn before. */
typedef struct {
  const Reversed *reversed;
  guint32 row, column, first_rank;
} Origin;

ALWAYS_INLINE Origin find_origin(const Ranker *ranker, guint32 rank) {
  const Reversed *own = ranker->reversed;
  for (guint later = 1; later < ranker->turns; later++)
    own += rank >= ranker->reversed[later].first_rank;
  const Reversed *reversed = &ranker->reversed[own->before];
  guint32 offset = rank - own->first_rank, row = offset % own->rows, column = offset / own->rows;
  if (own->transposes) {
    guint32 layer = row < own->layer_rows ? 0 : row / own->layer_rows,
            local = row - layer * own->layer_rows;
    row = layer * reversed->layer_rows + column;
    column = local;
  }
  return (Origin){reversed, row, column, reversed->first_rank + column * reversed->rows};
}

/* Returns the new length of the queue. */
ALWAYS_INLINE guint32 offer_win(Origin origin, Tally won, Tally *tallies, guint32 *queue,
                                guint32 tail) {
  const Reversed *reversed = origin.reversed;
  const Word *masks = row_edges_masks(reversed->moves, origin.column / WORD_BITS);
  const guint32 *rows = reversed->from.next, *first = &reversed->from.first[origin.row];
  for (guint32 i = first[0], end = first[1]; i < end; i++) {
    if (masks && !(masks[reversed->edges[i]] & bit_of(origin.column))) continue;
    guint32 rank = origin.first_rank + rows[i];
    if (tally_offer(&tallies[rank], won)) queue[tail++] = rank;
  }
  return tail;
}

/* Counts some positions of the queue, and tells their predecessors if `goes_deeper`. It first
 * fetches what all of them need, so that the cache misses overlap. Returns the new length of the
 * queue. */
static guint32 pass_on_wins(Ranker *ranker, guint pass, guint32 head, guint count, guint32 tail,
                            gboolean goes_deeper) {
  Tally *tallies = ranker->self->tallies[pass];
  guint32 *queue = ranker->queue;
  Origin origins[BATCH];
  for (guint i = 0; i < count; i++) {
    Origin origin = origins[i] = find_origin(ranker, queue[head + i]);
    VertexList rows = adjacent(origin.reversed->from, origin.row);
    __builtin_prefetch(&tallies[queue[head + i]]);
    for (guint32 j = 0; j < MIN(rows.count, MOST_FETCHED); j++)
      __builtin_prefetch(&tallies[origin.first_rank + rows.items[j]]);
  }
  for (guint i = 0; i < count; i++) {
    Tally won = tallies[queue[head + i]];
    ranker->self->store.reached[tally_goal(won, pass)]++;
    if (goes_deeper) tail = offer_win(origins[i], won + 1, tallies, queue, tail);
  }
  return tail;
}

/* Call it when every position up to this depth is known. */
static gboolean look_at_start(Ranker *ranker, guint32 depth, GError **error) {
  Store *store = &ranker->self->store;
  const Rules *rules = ranker->self->rules;
  if (depth > LAST_LOOK_WITH_PLACEMENTS && placement_next(rules, &rules->start) != ALL_PLACED)
    return TRUE;
  if (!store_evaluate_start(store, ranker->tables->game, error)) return FALSE;
  store->has_start = value_is_forced_win(store->start);
  return TRUE;
}

/* Breadth first, since the queue then holds the positions in order of depth. */
static gboolean run_pass(Ranker *ranker, guint pass, GError **error) {
  RankedStore *self = ranker->self;
  Tally *tallies = self->tallies[pass];
  guint32 *queue = ranker->queue, tail = 0;
  guint64 done = 0;
  for (gsize rank = 0, ranks = count_ranks(self); rank < ranks; rank++)
    if (tally_is_won(tallies[rank])) queue[tail++] = rank;

  for (guint32 depth = 0; tail > 0; depth++) {
    if (pass == 0 && ranker->may_stop && !look_at_start(ranker, depth, error)) return FALSE;
    if (self->store.has_start) break;
    guint32 level_end = tail;
    for (guint32 head = 0, count; head < level_end; head += count, done += count) {
      count = MIN(BATCH, level_end - head);
      if (done % CHECK_INTERVAL < count && !tables_report(ranker->tables, (double)done, 0, error))
        return FALSE;
      tail = pass_on_wins(ranker, pass, head, count, tail, depth < deepest_wanted(self->rules));
    }
    /* A long game then keeps to the start of the queue, which is in the cache. */
    tail -= level_end;
    memmove(queue, queue + level_end, tail * sizeof *queue);
  }
  return TRUE;
}

static gboolean solve_product(Ranker *ranker, GError **error) {
  RankedStore *self = ranker->self;
  for (guint turn = 0; turn < self->rules->turn_count; turn++)
    if (!rank_turn(ranker, turn, error)) return FALSE;
  if (!begin_passes(ranker, error)) return FALSE;
  for (guint pass = 0; pass < pass_count(self->rules) && !self->store.has_start; pass++)
    if (!run_pass(ranker, pass, error)) return FALSE;
  self->store.has_values = !self->store.has_start;
  self->store.is_complete = ranker->product->is_complete && !self->store.has_start;
  self->store.may_be_off = ranker->tables->may_be_off;
  return TRUE;
}

Store *ranked_solve(Tables *tables, const Problem *problem, GError **error) {
  static const StoreKind kind = {DEPTH_STORE, .lookup = lookup, .each_solved = each_solved,
                                 .each_deepest = each_solved, .clear = clear_store};
  RankedStore *self = g_new0(RankedStore, 1);
  g_autoptr(Store) store = &self->store;
  *store =
      (Store){.kind = &kind, .memory = region_for(tables->game->context, WHAT), .has_values = TRUE};
  self->rules = tables->rules;

  Product product;
  ProductTerms terms = {problem->root, problem->keeps_depths, problem->effort,
                        4.0 + 4 * pass_count(tables->rules), WHAT};
  Ranker ranker = {self,
                   tables,
                   &product,
                   region_like(&store->memory),
                   .may_stop = problem->root && !problem->keeps_depths,
                   .turns = tables->rules->turn_count};
  gboolean ok = product_build(&product, tables, &terms, error);
  self->space = product.space;
  product.space = (Space){0};
  ok = ok && solve_product(&ranker, error);

  region_clear(&ranker.memory);
  product_clear(&product);
  return ok ? g_steal_pointer(&store) : NULL;
}
