/* Where one copy of a piece may go, before its teammates are considered. */
#pragma once

#include "game/game.h"

typedef struct {
  Vertex to;
  guint32 first_write, write_count;
} Option;

typedef struct {
  guint32 slot, value;
} Write;

typedef struct {
  GArray *list;   /* Option */
  GArray *writes; /* Write */
  guint8 *listed; /* by vertex: scratch for walks of several steps */
} Options;

void options_init(Options *options);
void options_clear(Options *options);

/* Appends the options of the copy of `piece` that stands on `from`. */
gboolean options_add(Options *options, PursuitGame *game, const State *state, guint piece,
                     Vertex from, GError **error);
