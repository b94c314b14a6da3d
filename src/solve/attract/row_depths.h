/* The depths of one goal, on an arena with a column piece. */
#pragma once

#include "arena/arena.h"
#include "solve/depths.h"

/* Sets of nodes, [row][word] up to Arena.positions_end. Each is NULL where it would be empty. */
typedef struct {
  Word *won;
  Word *depth_bits[WORD_BITS];
} RowDepths;

/* `depths` starts as zeros, and its sets go to `kept`. */
gboolean row_depths_find(const Arena *arena, Tables *tables, guint goal, RowDepths *depths,
                         Region *kept, GError **error);
