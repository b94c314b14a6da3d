#include "arena/endings.h"

RowJudge *row_judge_new(Arena *arena, Tables *tables, Region *memory, GError **error) {
  gsize scratch_words = block_scratch_words(tables);
  guint column_slot = tables->rules->fields[arena->shape.column].slot;
  RowJudge *judge = region_new(memory, RowJudge, 1, error);
  guint32 *vertices = judge ? region_new(memory, guint32, arena->width, error) : NULL;
  if (!vertices || !(judge->blocks = region_new(memory, Block, arena->words, error))) return NULL;
  judge->arena = arena;
  for (Vertex v = 0; v < arena->width; v++) vertices[v] = v;
  for (gsize word = 0; word < arena->words; word++) {
    Block *block = &judge->blocks[word];
    *block = (Block){.tables = tables,
                     .game = tables->game,
                     .scratch = region_new(memory, Word, scratch_words + 1, error),
                     .column_slots = bit_of(column_slot),
                     .columns = MIN(WORD_BITS, arena->width - word * WORD_BITS)};
    if (!block->scratch) return NULL;
    for (guint slot = 0; slot < MAX_SLOTS; slot++) block->at[slot] = judge->values[slot];
    block->at[column_slot] = vertices + word * WORD_BITS;
    block_prepare_columns(block);
  }
  return judge;
}

gboolean row_judge_add(RowJudge *judge, guint32 row, const State *state, GError **error) {
  const Tables *tables = judge->blocks->tables;
  for (guint slot = 0; slot < tables->rules->slot_count; slot++)
    judge->values[slot][judge->count] =
        tables->piece_slots >> slot & 1 ? MIN(state->slots[slot], tables->n) : state->slots[slot];
  judge->rows[judge->count++] = row;
  return judge->count < WORD_BITS || row_judge_finish(judge, state->turn, error);
}

gboolean row_judge_finish(RowJudge *judge, guint turn, GError **error) {
  const Arena *arena = judge->arena;
  for (gsize word = 0; judge->count && word < arena->words; word++) {
    Block *block = &judge->blocks[word];
    Word legal[WORD_BITS], movable[WORD_BITS] = {0};
    Ruling ruling;
    block->rows = judge->count;
    for (guint r = 0; r < block->rows; r++)
      movable[r] = arena_set(arena, judge->rows[r], SET_OPEN)[word];
    block_find_legal(block, legal);
    block_judge(block, turn, legal, movable, &ruling);
    block_end_stuck(block, &block->tables->turns[turn], movable, &ruling);
    if (block->error) {
      g_propagate_error(error, g_steal_pointer(&block->error));
      return FALSE;
    }
    for (guint r = 0; r < block->rows; r++) {
      arena_set(arena, judge->rows[r], SET_OPEN)[word] = ruling.open[r];
      for (guint player = 0; player < 2; player++)
        arena_set(arena, judge->rows[r], player)[word] =
            ruling.ended[player][r] | ruling.ended[PURSUIT_DRAW][r];
    }
  }
  judge->count = 0;
  return context_check(arena->game->context, error);
}
