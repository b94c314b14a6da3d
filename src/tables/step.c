#include "tables/step.h"

void entries_clear(Entries *entries) {
  region_clear(&entries->memory);
  *entries = (Entries){.memory = entries->memory};
}

void step_clear(Step *step) {
  if (!step->index) return;
  state_index_clear(step->index);
  g_clear_pointer(&step->index, g_free);
  entries_clear(&step->entries);
  memset(&step->requests, 0, sizeof step->requests);
}

Step step_watch(const Step *step, guint piece, gboolean may_be_off) {
  Step watching = *step;
  watching.reads &= ~bit_of(piece);
  watching.watched = (int)piece;
  watching.watches_off = may_be_off;
  watching.index = NULL;
  watching.entries = (Entries){.memory = region_like(&step->entries.memory)};
  memset(&watching.requests, 0, sizeof watching.requests);
  return watching;
}
