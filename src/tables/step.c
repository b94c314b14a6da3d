#include "tables/step.h"

void rows_clear(Rows *rows) {
  g_free(rows->first.items);
  g_free(rows->arcs.items);
  g_free(rows->effects.items);
  g_free(rows->guards.items);
  *rows = (Rows){0};
}

void step_clear(Step *step) {
  if (!step->index) return;
  state_index_clear(step->index);
  g_clear_pointer(&step->index, g_free);
  rows_clear(&step->rows);
  g_clear_pointer(&step->requests.items, g_free);
  step->requests.count = step->requests.room = 0;
}

Step step_watch(const Step *step, guint piece, gboolean may_be_off) {
  Step watching = *step;
  watching.reads &= ~bit_of(piece);
  watching.watched = (int)piece;
  watching.watches_off = may_be_off;
  watching.index = NULL;
  watching.rows = (Rows){0};
  memset(&watching.requests, 0, sizeof watching.requests);
  return watching;
}
