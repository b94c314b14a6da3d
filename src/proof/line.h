/* The lines of a strategy. */
#pragma once

#include "game/game.h"
#include "saved/graph_json.h"

/* What a line promises about the rest of play. A member that is -1 is left out. */
typedef struct {
  gint64 rank; /* the most plies until an ending */
  gint64 cost; /* the most that is still to be paid */
  gint64 left; /* under a limit: the plies for which the player holds out */
} Promise;

/* Takes over the object. `flags` are jansson's. */
void line_append(GString *out, json_t *object, gsize flags);

/* Appends the line that says to move from `at` to `next`. A family's lines have no `next`. */
void line_append_move(GString *out, const PursuitPosition *at, const PursuitPosition *next,
                      Promise promise);
