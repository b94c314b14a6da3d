#include "solve/hidden/forget.h"

#include "game/state.h"

static gboolean leads_to(const Step *step, Vertex from, Vertex to) {
  return (step->stays && from == to) || vertex_list_has(adjacent(step->edges, from), to);
}

/* Whether `a` leads to every vertex that `b` does. */
static gboolean leads_as_far(const Step *step, Vertex a, Vertex b) {
  VertexList next = adjacent(step->edges, b);
  for (guint32 i = 0; i < next.count; i++)
    if (!leads_to(step, a, next.items[i])) return FALSE;
  return !step->stays || leads_to(step, a, b);
}

/* The least vertex that a fixed step leads to, if that has the same moves; otherwise `from`. */
static Vertex find_anchor(const Step *step, Vertex from) {
  VertexList next = adjacent(step->edges, from);
  if (next.count == 0) return from;
  Vertex least = step->stays ? MIN(from, next.items[0]) : next.items[0];
  return leads_as_far(step, least, from) && leads_as_far(step, from, least) ? least : from;
}

static gboolean same_arcs(const Step *step, Arc a, Arc b) {
  if (a.to != b.to || a.to == ARC_FAULT) return FALSE;
  Effect x = step_effect(step, a.effect), y = step_effect(step, b.effect);
  return x.write_count == y.write_count &&
         (!x.write_count || memcmp(x.writes, y.writes, x.write_count * sizeof(Write)) == 0);
}

/* Like find_anchor(), for a step that has entries. */
static gboolean move_by_entries(Tables *tables, Step *step, const State *state, Vertex *copy,
                                GError **error) {
  const Entries *entries = &step->entries;
  guint32 entry = step_entry(step, &tables->workers, state, *copy, error);
  if (entry == NO_NUMBER) return FALSE;
  guint32 first = entries->first.items[entry], count = entries->first.items[entry + 1] - first;
  Vertex anchor = count ? entries->arcs.items[first].to : VERTEX_OFF;
  if (anchor >= tables->n || anchor == *copy) return TRUE;

  if ((entry = step_entry(step, &tables->workers, state, anchor, error)) == NO_NUMBER) return FALSE;
  guint32 other = entries->first.items[entry];
  /* An arc that sets a piece may be ruled out, and then the copy stays where it really is. */
  gboolean same = entries->first.items[entry + 1] - other == count &&
                  !(entries->writes & lowest_bits(tables->rules->piece_count));
  for (guint32 i = 0; same && i < count; i++)
    same = same_arcs(step, entries->arcs.items[first + i], entries->arcs.items[other + i]);
  if (same) *copy = anchor;
  return TRUE;
}

static gboolean forget_origins(Forgetter *forgetter, Tables *tables, Step *step, State *state,
                               GError **error) {
  Vertex **anchors = &forgetter->anchors[step->piece];
  if (step_is_fixed(step) && !*anchors) {
    if (!(*anchors = region_new(&tables->memory, Vertex, tables->n, error))) return FALSE;
    for (Vertex v = 0; v < tables->n; v++) (*anchors)[v] = find_anchor(step, v);
  }
  const Field *piece = &tables->rules->fields[step->piece];
  Vertex *copies = &state->slots[piece->slot];
  for (Vertex *copy = copies; copy < copies + piece->width && *copy != VERTEX_OFF; copy++) {
    if (*anchors)
      *copy = (*anchors)[*copy];
    else if (!move_by_entries(tables, step, state, copy, error))
      return FALSE;
  }
  sort_copies(copies, piece->width);
  return TRUE;
}

/* The slots that every arc of the entry sets. */
static SlotSet find_overwritten(const Step *step, guint32 entry) {
  const Entries *entries = &step->entries;
  SlotSet common = ~(SlotSet)0;
  for (guint32 arc = entries->first.items[entry]; arc < entries->first.items[entry + 1]; arc++) {
    Effect effect = step_effect(step, entries->arcs.items[arc].effect);
    SlotSet written = 0;
    for (guint32 i = 0; i < effect.write_count; i++) written |= bit_of(effect.writes[i].slot);
    common &= written;
  }
  return common;
}

static gboolean forget_overwritten(Forgetter *forgetter, Tables *tables, Step *action, State *state,
                                   GError **error) {
  guint32 entry = step_entry(action, &tables->workers, state, 0, error);
  if (entry == NO_NUMBER) return FALSE;
  SlotSets *known = &forgetter->overwritten[state->turn];
  while (known->count <= entry) {
    SlotSet slots = find_overwritten(action, known->count) & ~tables_slots(tables, action->reads);
    if (!list_append(known, slots, &tables->memory, error)) return FALSE;
  }
  Effect first =
      step_effect(action, action->entries.arcs.items[action->entries.first.items[entry]].effect);
  for (const Write *write = first.writes; write < first.writes + first.write_count; write++)
    if (has_field(known->items[entry], write->slot)) state->slots[write->slot] = write->value;
  return TRUE;
}

gboolean forget_irrelevant(Forgetter *forgetter, Tables *tables, State *state, GError **error) {
  const TurnRule *rule = &tables->turns[state->turn];
  if (count_bits(rule->steps) != 1) return TRUE;
  Step *step = &tables->steps[__builtin_ctzll(rule->steps)];
  if (step->piece == NO_PIECE) return forget_overwritten(forgetter, tables, step, state, error);
  gboolean all_move = rule->together || !has_field(tables->teams, step->piece);
  return !all_move || step->blockers || has_field(step->reads, step->piece) ||
         forget_origins(forgetter, tables, step, state, error);
}
