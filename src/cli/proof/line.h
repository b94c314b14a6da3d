/* The lines of a proof. */
#pragma once

#include "view/view.h"

/* What a line promises about the rest of play. A member that is -1 is left out. */
typedef struct {
  gint64 rank; /* the most plies until an ending */
  gint64 cost; /* the most that is still to be paid */
  gint64 left; /* under a limit: the plies for which the player holds out */
} Promise;

/* Appends the line that says to move from `at` to `next`. */
void line_append_move(GString *line, const View *view, const PursuitPosition *at,
                      const PursuitPosition *next, Promise promise);
