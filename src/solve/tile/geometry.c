#include "solve/tile/geometry.h"

#include "solve/tile/numbering.h"

static guint copies_in_rows(const Rules *rules, guint piece, guint axis) {
  return rules->fields[piece].width - (piece == axis);
}

double geometry_estimate(const PursuitGame *game, const Plan *plan) {
  double words = words_for(game->graph->n);
  for (guint piece = 0; piece < game->rules->piece_count; piece++)
    words *= multiset_estimate(game->graph->n, copies_in_rows(game->rules, piece, plan->axis));
  return words;
}

static void arrange(Geometry *geometry, Layout *layout, const Rules *rules, const Plan *plan,
                    guint axis) {
  layout->axis = axis;
  layout->axis_slot = rules->fields[axis].slot + rules->fields[axis].width - 1;
  layout->group_count = 0;
  for (guint i = 0; i < rules->piece_count; i++) {
    guint piece = plan->order[i], copies = copies_in_rows(rules, piece, axis);
    if (copies)
      layout->groups[layout->group_count++] = (Group){piece, rules->fields[piece].slot, copies, 0};
    geometry->multisets.most = MAX(geometry->multisets.most, copies);
  }
  geometry->rows = 1;
  for (Group *group = layout->groups + layout->group_count; group-- > layout->groups;) {
    group->inner = geometry->rows;
    geometry->rows *= (gsize)(multiset_estimate(geometry->n, group->copies) + 0.5);
  }
}

void geometry_measure(Geometry *geometry, const PursuitGame *game, const Plan *plan) {
  const Rules *rules = game->rules;
  geometry->n = game->graph->n;
  geometry->strips = words_for(geometry->n);
  geometry->multisets = (Multisets){geometry->n, 1, NULL};
  geometry->turned = 0;
  arrange(geometry, &geometry->layouts[0], rules, plan, plan->axis);
  if (!plan->is_pair) return;
  arrange(geometry, &geometry->layouts[1], rules, plan, 1 - plan->axis);
  for (guint turn = 0; turn < rules->turn_count; turn++)
    geometry->turned |= (guint32)(first_mover(&rules->turns[turn]) == plan->axis) << turn;
}

/* The slack also keeps strips from all starting in the same cache set. */
void geometry_pad(Geometry *geometry, gsize row_unit) {
  geometry->stride = round_up(geometry->rows, row_unit) + LANES;
  geometry->words = geometry->stride * geometry->strips;
}

void geometry_lay_out(Geometry *geometry, Arena *arena, gboolean renumber) {
  Multisets *multisets = &geometry->multisets;
  multisets->tails = arena_take(arena, gsize, multisets_table_length(multisets));
  geometry->order = renumber ? arena_take(arena, Vertex, geometry->n) : NULL;
  geometry->index = renumber ? arena_take(arena, Vertex, geometry->n) : NULL;
}

void geometry_fill(Geometry *geometry, const PursuitGame *game) {
  multisets_fill(&geometry->multisets);
  if (geometry->order) number_vertices(game, geometry->order, geometry->index);
}

gsize layout_row(const Geometry *geometry, const Layout *layout, const Vertex *slots) {
  gsize row = 0;
  for (const Group *group = layout->groups; group < layout->groups + layout->group_count; group++)
    row += multiset_rank(&geometry->multisets, slots + group->slot, group->copies) * group->inner;
  return row;
}

void layout_decode(const Geometry *geometry, const Layout *layout, gsize row, Vertex *slots) {
  for (const Group *group = layout->groups; group < layout->groups + layout->group_count; group++) {
    multiset_unrank(&geometry->multisets, row / group->inner, slots + group->slot, group->copies);
    row %= group->inner;
  }
}

void layout_next_row(const Geometry *geometry, const Layout *layout, Vertex *slots) {
  for (const Group *group = layout->groups + layout->group_count; group-- > layout->groups;)
    if (multiset_next(&geometry->multisets, slots + group->slot, group->copies)) return;
}

void geometry_mark(const Geometry *geometry, VertexList vertices, Word *set) {
  for (guint32 i = 0; i < vertices.count; i++) set_bit(set, index_of(geometry, vertices.items[i]));
}
