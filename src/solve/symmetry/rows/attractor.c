/* Grows the positions from which a player can force a goal, one ply at a time. A row is looked at
 * again only if a row that it leads to has just changed. */
#include "solve/symmetry/rows/table.h"

#define ROWS_A_TASK 256
#define SCRATCH_ROWS 4
#define CACHE_LINE_WORDS 8

/* A table of rows, and which of them grew at the last depth. */
typedef struct {
  const Word *won;
  const guint8 *changed;
} GrowingRows;

typedef struct {
  RowSolver *solver;
  guint goal;
  Word *fresh;     /* [turn][row]: the positions of the depth in hand */
  guint8 *changed; /* [turn][row]: of `won` */
  Word *scratch;   /* [worker] */

  /* The sweep in hand. */
  guint turn;
  gboolean chooses; /* the goal's player is to move */
  const OrbitStage *stage;
  GrowingRows next;
} RowAttractor;

static gsize scratch_words(const OrbitTable *table) {
  return SCRATCH_ROWS * table->words + CACHE_LINE_WORDS;
}

/* Adds to the row where some arc, or else every arc, leads to a won position. Returns whether that
 * is anywhere new. `scratch` has room for two rows. */
static gboolean grow_row(const RowAttractor *attractor, gsize row, Word *scratch) {
  const OrbitStage *stage = attractor->stage;
  const RowMoves *moves = &attractor->solver->moves;
  const Word *everywhere = row_moves_guard(moves, GUARD_ALWAYS);
  gsize words = moves->words;
  Word *won = stage->won + row * words, *image = scratch;
  Word *unsettled = scratch + words; /* no arc has yet won these, or else refuted them */
  Word refutes = all_if(!attractor->chooses), left = ALL_BITS, grown = 0;
  for (gsize word = 0; word < words; word++) unsettled[word] = everywhere[word] & ~won[word];

  for (guint32 arc = stage->first[row]; left && arc < stage->first[row + 1]; arc++) {
    gsize target = stage->targets[arc];
    if (attractor->chooses && !attractor->next.changed[target]) continue;
    packed_path_pull(attractor->solver->group, stage->paths[arc],
                     attractor->next.won + target * words, unsettled, image);
    const Word *guard = stage->guards ? row_moves_guard(moves, stage->guards[arc]) : everywhere;
    left = 0;
    for (gsize word = 0; word < words; word++)
      left |= unsettled[word] &= ~((image[word] ^ refutes) & guard[word]);
  }
  for (gsize word = 0; word < words; word++) {
    Word gained =
        attractor->chooses ? everywhere[word] & ~won[word] & ~unsettled[word] : unsettled[word];
    won[word] |= gained;
    grown |= gained;
  }
  return grown != 0;
}

static gboolean may_grow(const RowAttractor *attractor, gsize row) {
  const OrbitStage *stage = attractor->stage;
  const RowMoves *moves = &attractor->solver->moves;
  if (memcmp(stage->won + row * moves->words, row_moves_guard(moves, GUARD_ALWAYS),
             moves->words * sizeof(Word)) == 0)
    return FALSE;
  gboolean any = FALSE;
  for (guint32 arc = stage->first[row]; arc < stage->first[row + 1]; arc++) {
    gsize target = stage->targets[arc];
    any |= attractor->next.changed[target];
    __builtin_prefetch(attractor->next.won + target * moves->words);
  }
  return any;
}

static void sweep_stage(gpointer data, guint worker, gsize begin, gsize end) {
  const RowAttractor *attractor = data;
  const OrbitStage *stage = attractor->stage;
  Word *scratch = attractor->scratch + worker * scratch_words(attractor->solver->table);
  for (gsize row = begin; row < end; row++)
    stage->changed[row] = may_grow(attractor, row) && grow_row(attractor, row, scratch);
}

/* Every move leads into a set exactly where none leads outside it. */
static const Word *move_axis(const RowAttractor *attractor, gsize row, Word *scratch) {
  gsize words = attractor->solver->table->words;
  Word *won = scratch, *sought = won + words, flip = all_if(!attractor->chooses);
  for (gsize word = 0; word < words; word++)
    sought[word] = attractor->next.won[row * words + word] ^ flip;
  axis_reach(attractor->solver, row, sought, won, sought + words);
  for (gsize word = 0; word < words; word++) won[word] ^= flip;
  return won;
}

/* Fills the turn's part of `fresh`. Where the game goes on without a move, the player passes. */
static void find_fresh(gpointer data, guint worker, gsize begin, gsize end) {
  const RowAttractor *attractor = data;
  const RowSolver *solver = attractor->solver;
  const OrbitTable *table = solver->table;
  const OrbitStage *stage = attractor->stage;
  Word *scratch = attractor->scratch + worker * scratch_words(table);
  for (gsize row = begin; row < end; row++) {
    if (!attractor->next.changed[row] && !(stage && stage->changed[row])) continue;
    const Word *by_move =
        stage ? stage->won + row * table->words : move_axis(attractor, row, scratch);
    const Word *by_pass = attractor->next.won + row * table->words;
    for (gsize word = 0, at = row_start(table, attractor->turn, row); word < table->words;
         word++, at++)
      attractor->fresh[at] =
          ((by_move[word] & solver->movable[at]) | (by_pass[word] & ~solver->movable[at])) &
          solver->open[at] & ~table->won[attractor->goal][at];
  }
}

static void sweep_turn(RowAttractor *attractor, guint turn) {
  RowSolver *solver = attractor->solver;
  const Rules *rules = solver->tables->rules;
  const OrbitTable *table = solver->table;
  const StagedTurn *staged = &solver->turns[turn];
  gsize rows = table->rows.count, after = next_turn(rules, turn);
  GrowingRows whole = {table->won[attractor->goal] + row_start(table, after, 0),
                       attractor->changed + after * rows};
  if (!memchr(whole.changed, TRUE, rows)) return;

  attractor->turn = turn;
  attractor->chooses = solver->tables->plies[turn].player == goal_player(rules, attractor->goal);
  attractor->next = whole;
  attractor->stage = NULL;
  for (guint i = staged->count; i-- > 0;) {
    const OrbitStage *stage = attractor->stage = &staged->stages[i];
    pool_run(&solver->pool, sweep_stage, attractor, stage->rows, ROWS_A_TASK, TRUE);
    attractor->next = (GrowingRows){stage->won, stage->changed};
  }
  attractor->next = whole;
  pool_run(&solver->pool, find_fresh, attractor, rows, ROWS_A_TASK, TRUE);
}

/* Moves `fresh` into `won`, and notes its depth. Returns whether there was any. */
static gboolean commit_fresh(RowAttractor *attractor, Word depth, GError **error) {
  OrbitTable *table = attractor->solver->table;
  Word **depth_bits = table->depth_bits[attractor->goal];
  gsize rows = (gsize)attractor->solver->tables->rules->turn_count * table->rows.count;
  gboolean any = FALSE;
  memset(attractor->changed, FALSE, rows);
  for (gsize at = 0; at < rows * table->words; at++) {
    if (!attractor->fresh[at]) continue;
    EACH_BIT (bit, depth) {
      if (!solver_require_table(attractor->solver, &depth_bits[bit], error)) return FALSE;
      depth_bits[bit][at] |= attractor->fresh[at];
    }
    table->won[attractor->goal][at] |= attractor->fresh[at];
    attractor->fresh[at] = 0;
    attractor->changed[at / table->words] = any = TRUE;
  }
  return any;
}

static void forget_stages(const RowSolver *solver) {
  for (const StagedTurn *staged = solver->turns; staged < solver->turns + MAX_TURNS; staged++)
    for (guint i = 0; i < staged->count; i++)
      memset(staged->stages[i].won, 0,
             staged->stages[i].rows * solver->table->words * sizeof(Word));
}

gboolean attractor_grow(RowSolver *solver, guint goal, GError **error) {
  const Rules *rules = solver->tables->rules;
  const OrbitTable *table = solver->table;
  gsize rows = (gsize)rules->turn_count * table->rows.count;
  g_auto(Region) passing = region_like(&solver->memory);
  g_autofree Word *scratch = g_new(Word, solver->pool.size * scratch_words(table));
  Word *fresh = region_new(&passing, Word, rows * table->words, error);
  guint8 *changed = fresh ? region_new(&passing, guint8, rows, error) : NULL;
  if (!changed) return FALSE;

  RowAttractor attractor = {
      .solver = solver, .goal = goal, .fresh = fresh, .changed = changed, .scratch = scratch};
  memset(changed, TRUE, rows);
  forget_stages(solver);
  GError **failure = &solver->pool.error;
  for (gint64 depth = 1; depth <= rules->limit; depth++) {
    context_progress(solver->memory.context, "solving on orbits, ply by ply", (double)depth, 0);
    for (guint turn = 0; turn < rules->turn_count; turn++) sweep_turn(&attractor, turn);
    if (*failure || !context_check(solver->memory.context, failure) ||
        !commit_fresh(&attractor, depth, failure))
      break;
  }
  if (!*failure) return TRUE;
  g_propagate_error(error, g_steal_pointer(failure));
  return FALSE;
}
