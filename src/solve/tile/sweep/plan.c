#include "solve/tile/sweep/plan.h"

#include "tables/product/split.h"

static void order_pieces(Plan *plan, const Tables *tables) {
  guint count = 0;
  plan->moving = 0;
  for (guint turn = 0; turn < tables->rules->turn_count; turn++) {
    EACH_BIT (piece, tables->plies[turn].steps & ~plan->moving) plan->order[count++] = piece;
    plan->moving |= tables->plies[turn].steps;
  }
  EACH_BIT (piece, lowest_bits(tables->rules->piece_count) & ~(Word)plan->moving)
    plan->order[count++] = piece;
}

/* `lone_axis` is the axis as a set, or empty if the axis is a copy of a team. */
static gboolean step_fits(const Tables *tables, const Step *step, gboolean together,
                          FieldSet lone_axis) {
  if (!step->edges.first || (step->blockers && !lone_axis)) return FALSE;
  if (has_field(lone_axis, step->piece))
    return step->target == NO_PIECE && (step->hops == 1 || step->stays || step->is_reversible);

  /* A piece in the rows sees the axis through the masks of its edges, and nothing else. */
  if (step->hops > 1 || step->reads & ~lone_axis || step->victims & ~lone_axis) return FALSE;
  if (together) return !(step->blockers & ~lone_axis) && (!step->victims || step->stays);
  return !step->victims || !has_field(tables->teams, step->piece);
}

static gboolean axis_fits(Plan *plan, const Tables *tables, guint axis) {
  FieldSet lone_axis = bit_of(axis) & ~tables->teams;
  if (!lone_axis && tables->may_be_off) return FALSE;
  for (const Ply *ply = tables->plies; ply < tables->plies + tables->rules->turn_count; ply++)
    EACH_BIT (piece, ply->steps)
      if (!step_fits(tables, &tables->steps[piece], ply->together, lone_axis)) return FALSE;
  plan->axis = axis;
  return TRUE;
}

/* The lone piece that is placed last suits the opening best. Where every piece is a team, the axis
 * is one copy of the last team. */
static gboolean choose_axis(Plan *plan, const Tables *tables) {
  guint pieces = tables->rules->piece_count;
  for (guint i = pieces; i-- > 0;)
    if (!has_field(tables->teams, plan->order[i]) && axis_fits(plan, tables, plan->order[i]))
      return TRUE;
  return tables->teams == lowest_bits(pieces) && axis_fits(plan, tables, plan->order[pieces - 1]);
}

gboolean plan_make(Plan *plan, const Tables *tables) {
  const Rules *rules = tables->rules;
  if (rules->field_count > rules->piece_count || tables->step_count > rules->piece_count)
    return FALSE;
  order_pieces(plan, tables);
  if (!choose_axis(plan, tables)) return FALSE;
  plan->splits = plan->is_pair = FALSE;
  if (tables->n <= WORD_BITS) return TRUE;

  Split split;
  split_fields(&split, tables, (FieldSet[MAX_STEPS]){0});
  plan->splits = split.sides[0] && split.sides[1] && !split.layer;
  plan->is_pair = plan->splits && rules->slot_count == 2;
  return TRUE;
}
