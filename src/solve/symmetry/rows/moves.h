/* Decides whether a game fits rows of bits, and lists the moves of the pieces that pick the row.
 *
 * It fits if it has no variables, nothing leaves the board, and one lone piece, the axis, walks
 * along fixed edges in turns of its own. The other pieces may block the axis, but their own moves
 * may depend on the axis alone. */
#pragma once

#include "tables/tables.h"

/* NO_PIECE if the game does not fit. Calls no Lua. */
int rows_choose_axis(const Tables *tables);

/* A guard is the set of the axis's vertices at which a move exists. It is known by its number. */
enum { GUARD_ALWAYS, GUARD_NEVER };

typedef struct {
  Vertex to;
  guint32 guard;
} GuardedMove;

/* The moves of one copy of a piece. Each vertex's list ends with an entry that stays put, guarded
 * by the copy having no other move. */
typedef struct {
  guint32 *first; /* by vertex, and one past the last */
  LIST(GuardedMove) moves;
  gboolean is_guarded; /* some guard is neither GUARD_ALWAYS nor GUARD_NEVER */
} CopyMoves;

typedef struct {
  guint axis;
  gsize words; /* in a row or a guard */
  CopyMoves pieces[MAX_SLOTS];
  LIST(Word) guards;
} RowMoves;

/* `moves` starts as all zeros. Fails without an
 * error if a Lua function turns out to do more than move its piece. */
gboolean row_moves_list(RowMoves *moves, Tables *tables, guint axis, Region *memory,
                        GError **error);

static inline const Word *row_moves_guard(const RowMoves *moves, guint32 guard) {
  return moves->guards.items + guard * moves->words;
}

/* The guard under which a copy on `from` cannot move. */
static inline guint32 copy_stuck_guard(const CopyMoves *copy, Vertex from) {
  return copy->moves.items[copy->first[from + 1] - 1].guard;
}
