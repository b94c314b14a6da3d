#include "solve/tile/plan.h"

#include "base/bits.h"

static gboolean refuse(Plan *plan, const Field *obstacle, const char *reason) {
  plan->obstacle = obstacle;
  plan->reason = reason;
  return FALSE;
}

static void order_pieces(Plan *plan, const Rules *rules) {
  guint count = 0;
  plan->moving = 0;
  for (guint turn = 0; turn < rules->turn_count; turn++) {
    EACH_BIT (piece, rules->turns[turn].movers & ~plan->moving) plan->order[count++] = piece;
    plan->moving |= rules->turns[turn].movers;
  }
  EACH_BIT (piece, lowest_bits(rules->piece_count) & ~(Word)plan->moving)
    plan->order[count++] = piece;
}

static gboolean moves_are_tables(Plan *plan, const PursuitGame *game) {
  const Rules *rules = game->rules;
  if (rules->field_count > rules->piece_count)
    return refuse(plan, &rules->fields[rules->piece_count], "is a variable");
  EACH_BIT (piece, plan->moving) {
    const Field *field = &rules->fields[piece];
    if (!game->steps[piece].table.first)
      return refuse(plan, field, "has moves that see the position");
    if (game->steps[piece].speed > 1)
      return refuse(plan, field, "has a speed above 1 while it avoids or chases a piece");
  }
  return TRUE;
}

/* An edge's mask can depend on the piece on the axis, and only if that piece is alone. */
static gboolean axis_fits(Plan *plan, const Rules *rules, guint axis) {
  FieldSet masked_by = (FieldSet)(rules->fields[axis].width == 1) << axis;
  for (const Turn *turn = rules->turns; turn < rules->turns + rules->turn_count; turn++)
    EACH_BIT (piece, turn->movers) {
      const Field *field = &rules->fields[piece];
      if (field->moves == MOVES_TOWARD && (piece == axis || !has_field(masked_by, field->toward)))
        return refuse(plan, field, "chases a team, or a piece that is not the only one chased");
      if (moves_together(rules, turn) && field->avoid & ~masked_by)
        return refuse(plan, field, "moves as a team, and avoids more than one lone piece");
      if (field->avoid && !masked_by)
        return refuse(plan, field, "avoids a piece, and every piece is a team");
    }
  plan->axis = axis;
  return TRUE;
}

/* The lone piece placed last suits the opening best. Without one, a team lends a copy. */
static gboolean choose_axis(Plan *plan, const Rules *rules) {
  gboolean has_lone_piece = FALSE;
  for (guint i = rules->piece_count; i-- > 0;) {
    if (rules->fields[plan->order[i]].width > 1) continue;
    if (axis_fits(plan, rules, plan->order[i])) return TRUE;
    has_lone_piece = TRUE;
  }
  return !has_lone_piece && axis_fits(plan, rules, plan->order[rules->piece_count - 1]);
}

static gboolean is_pair(const Rules *rules) {
  if (rules->piece_count != 2 || rules->slot_count != 2) return FALSE;
  for (const Turn *turn = rules->turns; turn < rules->turns + rules->turn_count; turn++) {
    const Field *mover = &rules->fields[first_mover(turn)];
    if (!has_one_mover(turn) ||
        (mover->moves == MOVES_TOWARD && mover->toward == first_mover(turn)))
      return FALSE;
  }
  return TRUE;
}

gboolean plan_make(Plan *plan, const PursuitGame *game) {
  const Rules *rules = game->rules;
  order_pieces(plan, rules);
  if (!moves_are_tables(plan, game)) return FALSE;
  gboolean fits_crowd = choose_axis(plan, rules);
  /* Within one tile, a frontier saves nothing. */
  plan->is_pair = (!fits_crowd || game->graph->n > WORD_BITS) && is_pair(rules);
  if (plan->is_pair) plan->axis = plan->order[1];
  return plan->is_pair || fits_crowd;
}
