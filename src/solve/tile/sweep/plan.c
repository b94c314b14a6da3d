#include "solve/tile/sweep/plan.h"

#include "tables/product/split.h"

static void order_pieces(SweepPlan *plan, const Tables *tables) {
  guint count = 0;
  plan->moving = 0;
  for (guint turn = 0; turn < tables->rules->turn_count; turn++) {
    EACH_BIT (piece, tables->turns[turn].steps & ~plan->moving) plan->order[count++] = piece;
    plan->moving |= tables->turns[turn].steps;
  }
  EACH_BIT (piece, lowest_bits(tables->rules->piece_count) & ~(Word)plan->moving)
    plan->order[count++] = piece;
}

/* `lone_column` is the column piece as a set, or empty if the column piece is a copy of a team. */
static gboolean step_fits(const Tables *tables, const Step *step, gboolean together,
                          FieldSet lone_column) {
  if (!step->edges.first || (step->blockers && !lone_column)) return FALSE;
  if (has_field(lone_column, step->piece))
    return step->target == NO_PIECE && (step->hops == 1 || step->stays || step->is_reversible);

  /* A piece in the rows sees the column piece through the masks of its edges, and nothing else. */
  if (step->hops > 1 || step->reads & ~lone_column || step->victims & ~lone_column) return FALSE;
  if (together) return !(step->blockers & ~lone_column) && (!step->victims || step->stays);
  return !step->victims || !has_field(tables->teams, step->piece);
}

static gboolean column_piece_fits(SweepPlan *plan, const Tables *tables, guint column_piece) {
  FieldSet lone_column = bit_of(column_piece) & ~tables->teams;
  if (!lone_column && tables->may_be_off) return FALSE;
  for (const TurnRule *rule = tables->turns; rule < tables->turns + tables->rules->turn_count;
       rule++)
    EACH_BIT (piece, rule->steps)
      if (!step_fits(tables, &tables->steps[piece], rule->together, lone_column)) return FALSE;
  plan->column_piece = column_piece;
  return TRUE;
}

/* The lone piece that is placed last suits the opening best. Where every piece is a team, the
 * column piece is one copy of the last team. */
static gboolean choose_column_piece(SweepPlan *plan, const Tables *tables) {
  guint pieces = tables->rules->piece_count;
  for (guint i = pieces; i-- > 0;)
    if (!has_field(tables->teams, plan->order[i]) &&
        column_piece_fits(plan, tables, plan->order[i]))
      return TRUE;
  return tables->teams == lowest_bits(pieces) &&
         column_piece_fits(plan, tables, plan->order[pieces - 1]);
}

gboolean sweep_plan_make(SweepPlan *plan, const Tables *tables) {
  const Rules *rules = tables->rules;
  if (rules->field_count > rules->piece_count || tables->step_count > rules->piece_count)
    return FALSE;
  order_pieces(plan, tables);
  if (!choose_column_piece(plan, tables)) return FALSE;
  plan->splits = plan->is_pair = FALSE;
  if (tables->n <= WORD_BITS) return TRUE;

  Split split;
  split_fields(&split, tables, (FieldSet[MAX_STEPS]){0});
  plan->splits = split.sides[0] && split.sides[1] && !split.layer;
  plan->is_pair = plan->splits && rules->slot_count == 2;
  return TRUE;
}
