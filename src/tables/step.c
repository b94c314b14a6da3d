#include "tables/step.h"

void rows_clear(Rows *rows) {
  region_clear(&rows->memory);
  *rows = (Rows){.memory = rows->memory};
}

void step_clear(Step *step) {
  if (!step->index) return;
  state_index_clear(step->index);
  g_clear_pointer(&step->index, g_free);
  rows_clear(&step->rows);
  memset(&step->requests, 0, sizeof step->requests);
}

Step step_watch(const Step *step, guint piece, gboolean may_be_off) {
  Step watching = *step;
  watching.reads &= ~bit_of(piece);
  watching.watched = (int)piece;
  watching.watches_off = may_be_off;
  watching.index = NULL;
  watching.rows = (Rows){.memory = region_like(&step->rows.memory)};
  memset(&watching.requests, 0, sizeof watching.requests);
  return watching;
}
