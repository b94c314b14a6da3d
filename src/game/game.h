/* A compiled game: Rules bound to a graph. */
#pragma once

#include "base/context.h"
#include "game/rules.h"

struct PursuitGame {
  PursuitContext *context;
  PursuitGraph *graph;
  const Rules *rules;
  const Script *script;
  gpointer script_data;
};

/* Takes a reference to `graph`, and takes over `script_data`, even on failure; that must keep
 * `context` and `rules` alive until script->release. Checks that the start is allowed, and asks
 * each moves function that sees nothing once a vertex. */
PursuitGame *game_new(PursuitContext *context, PursuitGraph *graph, const Rules *rules,
                      const Script *script, gpointer script_data, GError **error);

struct PursuitPosition {
  PursuitGame *game;
  State state;
  gint64 plies; /* played so far, against the limit */
};
