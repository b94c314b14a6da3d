/* The guards of a watching step, for 64 places of the watched piece at a time. Both kinds of step
 * give them alike: bit i of guards[arc] is set if the arc exists while the watched piece is on
 * places[i], where n stands for VERTEX_OFF. */
#pragma once

#include "tables/flood.h"
#include "tables/step.h"

/* A fixed step's arcs are the entries of its `edges`. */
static inline gsize step_arc_count(const Step *step, guint32 n) {
  return step_is_fixed(step) ? step->edges.first[n] : step->entries.arcs.count;
}

/* For a fixed step that chases: fills `arcs` with the arc along each edge of graph->into, or with
 * the number of arcs if there is none. */
void guards_match_edges(const Step *step, const PursuitGraph *graph, guint32 *arcs);
/* `matched` is from that. `scratch` has flood_words(), and `guards` one more than the arcs. */
void guards_of_chase(const Step *step, const PursuitGraph *graph, const guint32 *matched,
                     Word *scratch, const guint32 *places, guint count, Word *guards);

/* For any other step: its guards as [guard / 64][place], with a bit for each of 64 guards. */
Word *guards_by_place(const Step *step, const PursuitGame *game, Region *memory, GError **error);
void guards_of_entries(const Step *step, const PursuitGame *game, const Word *by_place,
                       const guint32 *places, guint count, Word *guards);
