/* A solved game, and what it was made from. A command changes a copy, which replaces the session's
 * own only once it is solved, so no failure loses the last good game. */
#pragma once

#include "options.h"

typedef struct {
  char *ruleset_name;
  PursuitRuleset **ruleset; /* a GRcBox, which copies share */
  char *source;             /* of `graph`; NULL once that is edited */
  InputOptions input;       /* with which the source was read */
  PursuitGraph *graph;      /* NULL until one is loaded; a saved solution then gives its own */
  PursuitGraph *board;      /* an edited copy of the ruleset's own board, or NULL */
  GPtrArray *settings;      /* ends with NULL */

  PursuitGame *game; /* both NULL until setup_solve() has a graph to work on */
  PursuitSolution *solution;
} Setup;

Setup *setup_new(void);
/* The copy shares the ruleset and the graph, and is not solved. */
Setup *setup_copy(const Setup *setup);
void setup_free(Setup *setup);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Setup, setup_free)

/* Drops the settings that the new ruleset has no parameter for. */
gboolean setup_load_ruleset(Setup *setup, PursuitContext *context, const char *name,
                            GError **error);
/* Takes the first graph of the source. */
gboolean setup_load_graph(Setup *setup, const InputOptions *input, PursuitContext *context,
                          const char *source, GError **error);
/* Takes over the graph, in place of the one that is played on. */
void setup_replace_graph(Setup *setup, PursuitGraph *graph);
/* "NAME=VALUE"; a bare "NAME=" goes back to the default. */
void setup_set(Setup *setup, const char *setting);

/* Sets `game`, unless there is no graph yet. */
gboolean setup_make_game(Setup *setup, GError **error);
/* The same, and then `solution`. */
gboolean setup_solve(Setup *setup, PursuitSolveFlags flags, GError **error);
