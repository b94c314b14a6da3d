/* Finds where the game ends, in blocks of 64 rows by 64 vertices of the axis. */
#include "solve/symmetry/rows/table.h"
#include "tables/block.h"

/* `scratch` has room for two rows. */
static void find_movable(const RowSolver *solver, guint turn, guint32 row, Word *scratch) {
  const Tables *tables = solver->tables;
  const RowMoves *moves = &solver->moves;
  const Word *everywhere = row_moves_guard(moves, GUARD_ALWAYS);
  Word *movable = solver->movable + row_start(solver->table, turn, row);
  if (tables->plies[turn].steps == bit_of(moves->axis)) {
    axis_reach(solver, row, everywhere, movable, scratch);
    return;
  }
  State state = {{0}, 0};
  state_index_get(&solver->table->rows, row, &state);
  EACH_BIT (piece, tables->plies[turn].steps)
    EACH_BIT (slot, tables_slots(tables, bit_of(piece))) {
      const Word *stuck =
          row_moves_guard(moves, copy_stuck_guard(&moves->pieces[piece], state.slots[slot]));
      for (gsize word = 0; word < moves->words; word++)
        movable[word] |= everywhere[word] & ~stuck[word];
    }
}

static gboolean record_ruling(RowSolver *solver, const Ruling *ruling, guint rows, gsize first_word,
                              GError **error) {
  const Rules *rules = solver->tables->rules;
  OrbitTable *table = solver->table;
  for (guint r = 0; r < rows; r++) solver->open[first_word + r * table->words] = ruling->open[r];
  for (guint goal = 0; goal < GOAL_COUNT; goal++)
    for (guint winner = 0; goal_exists(rules, goal) && winner <= PURSUIT_DRAW; winner++)
      for (guint r = 0; goal_includes(rules, goal, winner) && r < rows; r++) {
        if (!ruling->ended[winner][r]) continue;
        if (!solver_require_table(solver, &table->won[goal], error)) return FALSE;
        table->won[goal][first_word + r * table->words] |= ruling->ended[winner][r];
      }
  return TRUE;
}

static gboolean judge_block(RowSolver *solver, Block *block, guint32 first_row, gsize word,
                            GError **error) {
  OrbitTable *table = solver->table;
  Word legal[WORD_BITS], movable[WORD_BITS] = {0};
  block_find_legal(block, legal);
  for (guint r = 0; r < block->rows; r++)
    table->legal[row_start(table, 0, first_row + r) + word] = legal[r];
  for (guint turn = 0; turn < solver->tables->rules->turn_count; turn++) {
    gsize first_word = row_start(table, turn, first_row) + word;
    for (guint r = 0; r < block->rows; r++)
      movable[r] = solver->movable[first_word + r * table->words];
    Ruling ruling;
    block_judge(block, turn, legal, movable, &ruling);
    block_end_stuck(block, &solver->tables->plies[turn], movable, &ruling);
    if (!record_ruling(solver, &ruling, block->rows, first_word, error)) return FALSE;
  }
  if (!block->error) return context_check(solver->memory.context, error);
  g_propagate_error(error, block->error);
  return FALSE;
}

/* Judges one word of every row. */
static gboolean judge_strip(RowSolver *solver, Word *scratch, gsize word, GError **error) {
  Tables *tables = solver->tables;
  const StateIndex *rows = &solver->table->rows;
  guint axis_slot = tables->rules->fields[solver->table->axis].slot;
  guint32 values[MAX_SLOTS][WORD_BITS] = {{0}};
  Block block = {.tables = tables,
                 .game = tables->game,
                 .column_slots = bit_of(axis_slot),
                 .columns = MIN(WORD_BITS, tables->n - word * WORD_BITS)};
  block.scratch = scratch;
  for (guint slot = 0; slot < MAX_SLOTS; slot++) block.at[slot] = values[slot];
  for (guint c = 0; c < block.columns; c++) values[axis_slot][c] = word * WORD_BITS + c;
  block_prepare_columns(&block);

  State state = {{0}, 0};
  for (guint32 first_row = 0; first_row < rows->count; first_row += block.rows) {
    block.rows = MIN(WORD_BITS, rows->count - first_row);
    for (guint r = 0; r < block.rows; r++) {
      state_index_get(rows, first_row + r, &state);
      EACH_BIT (slot, tables->piece_slots & ~bit_of(axis_slot)) values[slot][r] = state.slots[slot];
    }
    if (!judge_block(solver, &block, first_row, word, error)) return FALSE;
  }
  return TRUE;
}

gboolean endings_judge(RowSolver *solver, GError **error) {
  OrbitTable *table = solver->table;
  gsize scratch_words = MAX(block_scratch_words(solver->tables), 2 * table->words);
  Word *scratch = region_new(&solver->memory, Word, scratch_words, error);
  if (!scratch || !solver_require_table(solver, &solver->open, error) ||
      !solver_require_table(solver, &solver->movable, error) ||
      !(table->legal = region_new(solver->kept, Word, row_start(table, 1, 0) + 1, error)))
    return FALSE;
  for (guint turn = 0; turn < solver->tables->rules->turn_count; turn++)
    for (guint32 row = 0; row < table->rows.count; row++) find_movable(solver, turn, row, scratch);
  for (gsize word = 0; word < table->words; word++)
    if (!judge_strip(solver, scratch, word, error)) return FALSE;
  return TRUE;
}
