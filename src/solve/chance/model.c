#include "solve/chance/model.h"

#include "base/error.h"

gboolean model_check_size(double count, GError **error) {
  return count <= G_MAXINT32 ||
         fail_with(error, PURSUIT_ERROR_LIMIT,
                   "a game of chance may have at most %d positions and moves", G_MAXINT32);
}

static gboolean list_column_moves(Model *model, const ColumnMoves *moves, GError **error) {
  guint32 width = model->width, most = moves->edges.first[width] + width, count = 0;
  if (!(model->column_first = region_new(model->memory, guint32, width + 1, error)) ||
      !(model->column_next = region_new(model->memory, guint32, most, error)) ||
      (moves->probabilities &&
       !(model->column_probabilities = region_new(model->memory, double, most, error))))
    return FALSE;
  for (Vertex v = 0; v < width; model->column_first[++v] = count) {
    guint32 first = moves->edges.first[v], degree = moves->edges.first[v + 1] - first;
    for (guint32 i = 0; i < MAX(degree, 1); i++, count++) {
      model->column_next[count] = degree ? moves->edges.next[first + i] : v;
      if (moves->probabilities)
        model->column_probabilities[count] = degree ? moves->probabilities[first + i] : 1;
    }
  }
  return TRUE;
}

gboolean model_init(Model *model, Arena *arena, Region *memory, GError **error) {
  guint32 count = arena->rows.count, width = arena->width, weighted = 0;
  *model = (Model){arena, arena->game, memory, width, count, .node_count = count * width};
  if (!(model->rows = region_new(memory, ModelRow, count + 1.0, error)) ||
      (arena->shape.column != NO_PIECE && !list_column_moves(model, &arena->column_moves, error)))
    return FALSE;

  gboolean scores_rounds = arena->game->rules->score == SCORE_ROUNDS;
  const guint32 *first = arena->first.items;
  for (guint32 row = 0; row < count; row++) {
    RowKind kind = arena->kinds.items[row];
    model->rows[row] = (ModelRow){
        first[row],    kind.is_weighted ? weighted : EQUALLY_LIKELY,
        kind.owner,    kind.moves_column,
        kind.is_stage, !kind.is_stage && (!scores_rounds || arena_moment(arena, row).turn == 0)};
    if (kind.is_weighted) weighted += first[row + 1] - first[row];
  }
  model->rows[count].first = first[count];
  for (gsize arc = 0; arc < arena->targets.count; arc++) arena->targets.items[arc] *= width;
  model->targets = g_steal_pointer(&arena->targets.items);
  model->probabilities = g_steal_pointer(&arena->probabilities.items);
  model->costs = g_steal_pointer(&arena->costs.items);
  arena_drop_arcs(arena);
  return TRUE;
}

double model_row_moves(const Model *model, const ModelRow *row) {
  return row->moves_column ? model->column_first[model->width]
                           : (double)(row[1].first - row->first) * model->width;
}

double model_move_count(const Model *model) {
  double count = 0;
  for (guint32 row = 0; row < model->row_count; row++)
    count += model_row_moves(model, &model->rows[row]);
  return count;
}
