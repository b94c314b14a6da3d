#include "solve/chance/shares.h"

static void offer(Shares *shares, const State *state, SlotSet blockers, Vertex from, Share share) {
  if (share.to != from && share.to != VERTEX_OFF)
    EACH_BIT (slot, blockers)
      if (state->slots[slot] == share.to) return;
  list_push(&shares->list, share);
}

static gboolean add_weights(Shares *shares, Tables *tables, Step *step, const State *state,
                            Vertex from, gboolean *is_plain, GError **error) {
  SlotSet blockers = tables_slots(tables, step->blockers);
  if (step_is_fixed(step)) {
    VertexList next = adjacent(step->edges, from);
    if (!list_reserve(&shares->list, next.count + 1, shares->memory, error)) return FALSE;
    if (step->stays) list_push(&shares->list, (Share){from, 1});
    for (guint32 i = 0; i < next.count; i++)
      if (!step->stays || next.items[i] != from)
        offer(shares, state, blockers, from, (Share){next.items[i], 1});
    return TRUE;
  }
  guint32 row = step_row(step, &tables->workers, state, from, error);
  if (row == NO_NUMBER) return FALSE;
  guint32 begin = step->rows.first.items[row], end = step->rows.first.items[row + 1];
  if (!list_reserve(&shares->list, end - begin, shares->memory, error)) return FALSE;
  for (const Arc *arc = step->rows.arcs.items + begin; arc < step->rows.arcs.items + end; arc++) {
    Effect effect = step_effect(step, arc->effect);
    if (arc->to == ARC_FAULT || effect.write_count) *is_plain = FALSE;
    offer(shares, state, blockers, from, (Share){arc->to, effect.weight});
  }
  return TRUE;
}

gboolean shares_add(Shares *shares, Tables *tables, guint piece, const State *state, Vertex from,
                    gboolean *is_plain, GError **error) {
  gsize begin = shares->list.count;
  if (from == VERTEX_OFF) return TRUE;
  if (!add_weights(shares, tables, &tables->steps[piece], state, from, is_plain, error))
    return FALSE;
  double total = 0;
  for (gsize i = begin; i < shares->list.count; i++) total += shares->list.items[i].probability;
  for (gsize i = begin; i < shares->list.count; i++) shares->list.items[i].probability /= total;
  return TRUE;
}
