/* Finds where a player wins with probability 1. That depends on which moves exist, and not on how
 * likely they are, so no arithmetic is involved. */
#pragma once

#include "solve/chance/model.h"

/* The bits of a node's certainty. */
#define CERTAIN_WIN(player) (1u << (player))
#define CERTAIN_END 4u  /* that player can also force an ending, with probability 1 */
#define CERTAIN_OVER 8u /* play has stopped */

/* A byte for each node, numbered as in a Model, in `kept`. The arena must still have its arcs. */
guint8 *certain_find(const Arena *arena, const Tables *tables, Region *kept, GError **error);

/* PURSUIT_DRAW if nobody wins for certain. */
static inline guint certain_winner(guint8 certainty) {
  return certainty & CERTAIN_WIN(0) ? 0 : certainty & CERTAIN_WIN(1) ? 1 : PURSUIT_DRAW;
}
