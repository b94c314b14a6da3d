#include "tables/product/relation.h"

#include "base/error.h"

typedef struct {
  LIST(Vertex) next;
  Conditions conditions;
} Draft;

typedef struct {
  Relation *relation;
  const Space *space;
  guint side;
  Region *memory, *scratch;
  Draft moves, faults;
  guint32 row;
  guint32 *certain_from; /* by row: 1 + the last row with an edge to it that has no mask */
  gboolean can_move;
} RelationBuilder;

static gboolean draft_edge(Draft *draft, guint32 to, const Successor *successor, Region *memory,
                           GError **error) {
  if (draft->next.count >= G_MAXINT32)
    return fail_with(error, PURSUIT_ERROR_LIMIT, "a turn has over %d moves", G_MAXINT32);
  return conditions_add(&draft->conditions, draft->next.count, successor, memory, error) &&
         list_append(&draft->next, to, memory, error);
}

static gboolean add_edge(const Successor *successor, gpointer data, GError **error) {
  RelationBuilder *builder = data;
  gsize to = successor->is_fault ? NO_ROW_FOUND
                                 : space_find_row(builder->space, builder->side, &successor->state);
  /* The only other moves that leave the space take off a piece that play never takes off. */
  if (to == NO_ROW_FOUND)
    return draft_edge(&builder->faults, 0, successor, builder->scratch, error);
  if (successor->is_pass) {
    set_bit(builder->relation->passes, builder->row);
  } else {
    if (builder->certain_from[to] == builder->row + 1) return TRUE;
    if (!successor->literal_count) builder->certain_from[to] = builder->row + 1;
    builder->can_move |= !successor->literal_count;
  }
  return draft_edge(&builder->moves, to, successor, builder->scratch, error);
}

static gboolean draft_rows(RelationBuilder *builder, guint turn, Tables *tables, Expander *expander,
                           GError **error) {
  const Space *space = builder->space;
  Relation *relation = builder->relation;
  gsize rows = space_rows(space, builder->side), padded = rows / space->layers.index.count;
  State state = tables->rules->start;
  remove_pieces(tables->rules, space->sides[1 - builder->side].fields, &state);
  for (builder->row = 0; builder->row < rows; builder->row++) {
    guint32 row = builder->row, local = row % padded;
    if (row % CHECK_INTERVAL == 0 && !tables_report(tables, row, (double)rows, error)) return FALSE;
    if (local < space->sides[builder->side].index.count) {
      space_get_row(space, builder->side, row / padded, local, turn, &state);
      builder->can_move = FALSE;
      if (!expander_moves(expander, &state, add_edge, builder, error)) return FALSE;
      relation->may_stick |= !builder->can_move;
    }
    relation->moves.to.first[row + 1] = builder->moves.next.count;
    relation->faults.to.first[row + 1] = builder->faults.next.count;
  }
  return TRUE;
}

/* The step, if the rows are just one piece's vertices and its moves depend on nothing. */
static const Step *plain_step(const RelationBuilder *builder, const Tables *tables, guint turn,
                              Step *const *steps) {
  const TurnRule *rule = &tables->turns[turn];
  const Step *step = steps[__builtin_ctzll(rule->steps)];
  const Factor *locals = &builder->space->sides[builder->side];
  gboolean alone =
      rule->steps == locals->fields && locals->index.format.count == 1 &&
      locals->values[locals->index.count - 1] < tables->n && /* VERTEX_OFF sorts last */
      !builder->space->layers.fields;
  return alone && step_is_fixed(step) && !step->blockers && step->watched == NO_PIECE ? step : NULL;
}

/* The same rows as draft_rows() makes, several times sooner. */
static gboolean copy_rows(RelationBuilder *builder, const Step *step, gboolean passes, guint32 n,
                          GError **error) {
  const Factor *locals = &builder->space->sides[builder->side];
  Relation *relation = builder->relation;
  guint32 *local_of = region_new(builder->scratch, guint32, n, error);
  if (!local_of ||
      !list_reserve(&builder->moves.next, (gsize)step->edges.first[n] + n, builder->scratch, error))
    return FALSE;
  g_assert(builder->moves.next.items); /* a graph has a vertex */
  for (guint32 local = 0; local < locals->index.count; local++)
    local_of[locals->values[local]] = local;
  for (guint32 row = 0; row < space_rows(builder->space, builder->side); row++) {
    if (row < locals->index.count) {
      VertexList next = adjacent(step->edges, locals->values[row]);
      for (guint32 i = 0; i < next.count; i++)
        list_push(&builder->moves.next, local_of[next.items[i]]);
      gboolean stuck = !next.count && !step->stays;
      if (step->stays || (stuck && passes)) list_push(&builder->moves.next, row);
      if (stuck && passes) set_bit(relation->passes, row);
      relation->may_stick |= stuck;
    }
    relation->moves.to.first[row + 1] = builder->moves.next.count;
  }
  return TRUE;
}

static gboolean finish_edges(RowEdges *edges, Draft *draft, const RelationBuilder *builder,
                             Tables *tables, Step *const *steps, GError **error) {
  edges->count = draft->next.count;
  edges->to.next = region_give(builder->scratch, draft->next.items, builder->memory);
  return masks_build(edges, &draft->conditions, builder->space, builder->side, tables, steps,
                     builder->memory, error);
}

gboolean relation_build(Relation *relation, const Space *space, guint turn, Tables *tables,
                        Step *const *steps, Expander *expander, Region *memory, GError **error) {
  g_auto(Region) scratch = region_like(memory);
  RelationBuilder builder = {.relation = relation,
                             .space = space,
                             .side = space_side(space, turn),
                             .memory = memory,
                             .scratch = &scratch};
  gsize rows = space_rows(space, builder.side);
  const Step *plain = plain_step(&builder, tables, turn, steps);
  gboolean passes = tables->turns[turn].if_stuck == GAME_GOES_ON;
  gboolean ok = (relation->moves.to.first = region_new(memory, guint32, rows + 1, error)) &&
                (relation->faults.to.first = region_new(memory, guint32, rows + 1, error)) &&
                (relation->passes = region_new(memory, Word, words_for(rows), error)) &&
                (builder.certain_from = region_new(&scratch, guint32, rows, error)) &&
                (plain ? copy_rows(&builder, plain, passes, tables->n, error)
                       : draft_rows(&builder, turn, tables, expander, error)) &&
                finish_edges(&relation->moves, &builder.moves, &builder, tables, steps, error) &&
                finish_edges(&relation->faults, &builder.faults, &builder, tables, steps, error);
  if (!relation->faults.count) region_release(memory, g_steal_pointer(&relation->faults.to.first));
  return ok;
}

/* For each row of the tile, the columns in which it has an edge. `skip_last` is a set of rows. */
static void find_columns(const RowEdges *edges, gsize strip, gsize tile, Word skip_last,
                         Word *columns) {
  const Word *masks = row_edges_masks(edges, strip);
  const guint32 *first = edges->to.first + tile * WORD_BITS;
  for (guint r = 0; r < WORD_BITS; r++) {
    guint32 end = first[r + 1] - (skip_last >> r & 1);
    Word found = all_if(!masks && first[r] < end);
    for (guint32 edge = first[r]; masks && edge < end; edge++) found |= masks[edge];
    columns[r] = found;
  }
}

void relation_find_movable(const Relation *relation, gsize strip, gsize tile, Word *movable) {
  find_columns(&relation->moves, strip, tile, relation->passes[tile], movable);
}

void relation_meet_faults(const Relation *relation, Block *block, guint turn, gsize strip,
                          gsize tile, const Word *legal, Ruling *ruling) {
  if (!relation->faults.count) return;
  /* A fault can also hide a move, and make a player seem stuck. */
  const Word *played = tables_have(block->tables, PREDICATE_STUCK) ? legal : ruling->open;
  Word faulty[WORD_BITS];
  find_columns(&relation->faults, strip, tile, 0, faulty);
  for (guint r = 0; r < block->rows; r++)
    EACH_BIT (column, faulty[r] & played[r]) {
      State state = block_state(block, r, column);
      state.turn = turn;
      int result;
      if (block->error || !judge_fault(block->game, &state, &result, &block->error)) return;
      ruling->open[r] &= ~bit_of(column);
      ruling->winners |= bit_of(result);
      for (int winner = 0; winner <= PURSUIT_DRAW; winner++)
        ruling->ended[winner][r] =
            (ruling->ended[winner][r] & ~bit_of(column)) | (Word)(winner == result) << column;
    }
}
