#include "solve/chance/lanes.h"

#include "solve/chance/shares.h"

/* Narrow rows gain nothing, and in wide ones too many lanes may be out of play's reach. */
#define FEWEST_LANES 8
#define MOST_LANES 4096

static gboolean is_independent(const Tables *tables, guint piece) {
  const Step *own = &tables->steps[piece];
  if (own->reads || own->blockers || own->victims || has_field(tables->teams, piece) ||
      has_field(tables->may_be_off, piece))
    return FALSE;
  for (const Step *step = tables->steps; step < tables->steps + tables->step_count; step++)
    if (has_field(step->reads | step->blockers | step->victims, piece)) return FALSE;
  gboolean moves = FALSE;
  for (guint turn = 0; turn < tables->rules->turn_count; turn++) {
    Word steps = tables->plies[turn].steps;
    if (steps & bit_of(piece) && steps != bit_of(piece)) return FALSE;
    moves |= steps == bit_of(piece);
  }
  return moves;
}

int lanes_choose(const Tables *tables, const State *root) {
  const Rules *rules = tables->rules;
  if (tables->n < FEWEST_LANES || tables->n > MOST_LANES || rules->piece_count < 2 ||
      tables_have(tables, PREDICATE_STUCK))
    return NO_LANE_PIECE;
  for (int piece = (int)rules->piece_count; piece-- > 0;)
    if (is_independent(tables, piece) &&
        !(root && root->slots[rules->fields[piece].slot] == VERTEX_OFF))
      return piece;
  return NO_LANE_PIECE;
}

gboolean lanes_are_disturbed(const Tables *tables, guint piece) {
  for (const Step *step = tables->steps; step < tables->steps + tables->step_count; step++)
    if (has_field(step->rows.writes, piece)) return TRUE;
  return FALSE;
}

static gboolean add_lane(LaneScratch *lanes, Model *model, Shares *shares, Vertex from,
                         gboolean *weighted, GError **error) {
  Tables *tables = lanes->tables;
  const Field *field = &tables->rules->fields[model->lane_piece];
  gboolean is_plain = TRUE;
  shares->list.count = 0;
  if (!vertex_list_has(field->forbid, from) &&
      !shares_add(shares, tables, model->lane_piece, &tables->rules->start, from, &is_plain, error))
    return FALSE;
  if (shares->list.count) set_bit(lanes->movable, from);
  if (!is_plain ||
      (!shares->list.count &&
       !list_append(&shares->list, ((Share){from, 1}), shares->memory, error)) ||
      !list_reserve(&model->lane_next, shares->list.count, &model->memory, error) ||
      !list_reserve(&model->lane_probabilities, shares->list.count, &model->memory, error))
    return FALSE;
  for (const Share *share = shares->list.items; share < shares->list.items + shares->list.count;
       share++) {
    if (share->to == VERTEX_OFF) return FALSE;
    *weighted |= share->probability != shares->list.items[0].probability;
    list_push(&model->lane_next, share->to);
    list_push(&model->lane_probabilities, share->probability);
  }
  return list_append(&model->lane_first, model->lane_next.count, &model->memory, error);
}

static gboolean list_moves(LaneScratch *lanes, Model *model, GError **error) {
  g_auto(Region) memory = region_like(&model->memory);
  Shares shares = {.memory = &memory};
  gboolean weighted = FALSE, ok = list_append(&model->lane_first, 0, &model->memory, error);
  for (Vertex from = 0; ok && from < model->width; from++)
    ok = add_lane(lanes, model, &shares, from, &weighted, error);
  if (!weighted) model->lane_probabilities.count = 0;
  return ok;
}

gboolean lanes_init(LaneScratch *lanes, Model *model, Tables *tables, GError **error) {
  gsize blocks = words_for(model->width), words = block_scratch_words(tables);
  guint slot = tables->rules->fields[model->lane_piece].slot;
  Region *memory = &model->memory;
  lanes->tables = tables;
  if (!(lanes->blocks = region_new(memory, Block, blocks, error)) ||
      !(lanes->scratch = region_new(memory, Word, (double)blocks * (double)words + 1, error)) ||
      !(lanes->movable = region_new(memory, Word, blocks, error)) ||
      !(lanes->vertices = region_new(memory, guint32, model->width, error)))
    return FALSE;
  for (Vertex v = 0; v < model->width; v++) lanes->vertices[v] = v;
  for (gsize i = 0; i < blocks; i++) {
    Block *block = &lanes->blocks[i];
    *block = (Block){.tables = tables,
                     .game = tables->game,
                     .scratch = lanes->scratch + i * words,
                     .column_slots = bit_of(slot),
                     .rows = 1,
                     .columns = MIN(WORD_BITS, model->width - i * WORD_BITS)};
    for (guint s = 0; s < tables->rules->slot_count; s++) block->at[s] = lanes->row_slots[s];
    block->at[slot] = lanes->vertices + i * WORD_BITS;
    block_prepare_columns(block);
  }
  return list_moves(lanes, model, error);
}

gboolean lanes_judge(LaneScratch *lanes, const Model *model, const State *state, guint8 *results,
                     GError **error) {
  const Tables *tables = lanes->tables;
  const Ply *ply = &tables->plies[state->turn];
  for (guint s = 0; s < tables->rules->slot_count; s++)
    for (guint i = 0; i < G_N_ELEMENTS(lanes->row_slots[s]); i++)
      lanes->row_slots[s][i] =
          tables->piece_slots >> s & 1 ? MIN(state->slots[s], tables->n) : state->slots[s];
  memset(results, NODE_OPEN, model->width);
  for (gsize i = 0; i < words_for(model->width); i++, results += WORD_BITS) {
    Block *block = &lanes->blocks[i];
    Word legal[WORD_BITS], movable[4] = {lanes->movable[i]};
    Ruling ruling;
    block_find_legal(block, legal);
    block_judge(block, state->turn, legal, NULL, &ruling);
    if (ply->steps == bit_of(model->lane_piece)) block_end_stuck(block, ply, movable, &ruling);
    if (block->error) {
      g_propagate_error(error, g_steal_pointer(&block->error));
      return FALSE;
    }
    EACH_BIT (lane, lowest_bits(block->columns) & ~legal[0]) results[lane] = NODE_ILLEGAL;
    for (guint winner = 0; winner <= PURSUIT_DRAW; winner++)
      EACH_BIT (lane, ruling.ended[winner][0]) results[lane] = winner;
  }
  return TRUE;
}
