/* Fills Arena.endings, in blocks of 64 rows by 64 columns. */
#pragma once

#include "arena/arena.h"
#include "tables/block.h"

/* Rows of one turn that wait to be judged. */
typedef struct {
  Arena *arena;
  Block *blocks; /* one for each word of a row */
  guint count;
  guint32 rows[WORD_BITS], values[MAX_SLOTS][WORD_BITS];
} RowJudge;

RowJudge *row_judge_new(Arena *arena, Tables *tables, Region *memory, GError **error);

/* The row's SET_OPEN must hold the columns in which the player has a move. It may be judged now or
 * at row_judge_finish(), which must come before a row of another turn. */
gboolean row_judge_add(RowJudge *judge, guint32 row, const State *state, GError **error);
gboolean row_judge_finish(RowJudge *judge, guint turn, GError **error);
