#include "solve/chance/model.h"

Clock model_row_state(const Model *model, guint32 row, State *state) {
  guint turn_count = model->game->rules->turn_count;
  state_index_get(&model->index, row, state);
  guint32 rest = state->turn / turn_count;
  state->turn %= turn_count;
  return (Clock){state->turn, rest % model->stage_count, rest / model->stage_count};
}

guint32 model_find(const Model *model, const State *state, gint64 played) {
  const Rules *rules = model->game->rules;
  State key = *state;
  key.turn = model_clock(model, (Clock){state->turn, 0, rules->limit == NO_LIMIT ? 0 : played});
  guint32 row = state_index_find(&model->index, &key);
  guint32 lane =
      model->lane_piece == NO_LANE_PIECE ? 0 : state->slots[rules->fields[model->lane_piece].slot];
  return row == NO_NUMBER || lane >= model->width ? NO_NODE : row * model->width + lane;
}

double model_move_count(const Model *model) {
  double count = 0;
  for (const ModelRow *row = model->rows.items; row < model->rows.items + model->row_count; row++)
    count += row->moves_lane ? (double)model->lane_next.count
                             : (double)(row[1].first - row->first) * model->width;
  return count;
}

void model_clear(Model *model) {
  if (model->game) state_index_clear(&model->index);
  region_clear(&model->memory);
  *model = (Model){0};
}
