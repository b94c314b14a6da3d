#include "solve/symmetry/rows/table.h"

void axis_reach(const RowSolver *solver, guint32 row, const Word *to, Word *from, Word *scratch) {
  const Tables *tables = solver->tables;
  const Step *step = &tables->steps[solver->table->axis];
  gsize words = solver->table->words;
  Word *ends = scratch;           /* where a hop may end: in `to`, or some hops short of it */
  Word *unblocked = ends + words; /* those of them that a hop may enter */
  State state = {{0}, 0};
  if (step->blockers) state_index_get(&solver->table->rows, row, &state);

  memcpy(ends, to, words * sizeof(Word));
  for (gsize word = 0; word < words; word++) from[word] = to[word] & all_if(step->stays);
  gboolean grew = TRUE;
  for (guint32 hop = 0; hop < step->hops && grew; hop++) {
    memcpy(unblocked, ends, words * sizeof(Word));
    EACH_BIT (slot, tables_slots(tables, step->blockers))
      unblocked[state.slots[slot] / WORD_BITS] &= ~bit_of(state.slots[slot]);
    for (gsize word = 0; word < words; word++)
      EACH_BIT (bit, ~from[word] & lowest_bits(tables->n - word * WORD_BITS)) {
        Vertex v = word * WORD_BITS + bit;
        const Vertex *next = step->edges.next + step->edges.first[v];
        const Vertex *end = step->edges.next + step->edges.first[v + 1];
        while (next < end && !has_bit(*next == v ? ends : unblocked, *next)) next++;
        from[word] |= (Word)(next < end) << bit;
      }
    grew = FALSE;
    for (gsize word = 0; word < words; word++) {
      grew |= (from[word] & ~ends[word]) != 0;
      ends[word] |= from[word];
    }
  }
}
