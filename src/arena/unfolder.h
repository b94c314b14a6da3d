/* What the parts of the unfolder share. */
#pragma once

#include "arena/endings.h"
#include "tables/successors.h"

/* What an arc has in Arena.paths until its target is numbered. */
#define PATH_IDENTITY 0
#define PATH_UNKNOWN G_MAXUINT64

typedef struct {
  Arena *arena;
  Tables *tables;
  Region memory;
  Expander *expander;
  Step *steps[MAX_STEPS]; /* the tables' own, or copies that watch the column piece */
  RowJudge *judge;
  gboolean has_guards, has_costs; /* to keep */
  Word *guard;                    /* scratch for one guard, or for column_reach() */

  LIST(guint64) keys; /* of the latest targets, which have no number yet */
  gsize keys_a_batch; /* in words */
  guint64 arcs;

  /* The row in hand. */
  guint32 row;
  Moment moment;
  gboolean has_weights;
} Unfolder;

static inline gboolean has_column(const Arena *arena) {
  return arena->shape.column != NO_PIECE;
}

static inline FieldSet row_fields(const Arena *arena) {
  return lowest_bits(arena->game->rules->field_count) &
         ~(has_column(arena) ? bit_of(arena->shape.column) : 0);
}

/* An arena of every position must begin again if more pieces turn out to leave the board. */
static inline void note_pieces_off(const Unfolder *unfolder, const State *state) {
  Tables *tables = unfolder->tables;
  if (!unfolder->arena->shape.root)
    tables->may_be_off |= pieces_off(tables->rules, state) & row_fields(unfolder->arena);
}

/* targets.c */

/* Checks the effort, the limits and the context. */
gboolean unfolder_check(const Unfolder *unfolder, GError **error);
/* Moves `keys` to Arena.targets. Those that are new become rows. */
gboolean unfolder_number_targets(Unfolder *unfolder, GError **error);

/* arcs.c */

/* Adds the arcs of a row that has been judged. `state` is scratch. */
gboolean unfolder_expand_row(Unfolder *unfolder, guint32 row, State *state, GError **error);
/* Puts the columns in which the player has a move in the row's SET_OPEN, for the judge. */
gboolean unfolder_find_movable(Unfolder *unfolder, guint32 row, const State *state, GError **error);
