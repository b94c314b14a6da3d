/* Solves the games that a request asks about, one after another. Each thread has its own. */
#pragma once

#include "batch/record.h"

typedef struct {
  const Request *request;
  const GArray *filters;
  PursuitContext *context; /* the ruleset's */
  PursuitRuleset *ruleset;
  PursuitSolveFlags flags;

  /* Those of -p, then one for each --each, then one for --least if it is given, then NULL. */
  const char **settings;
  const char **each_settings; /* points into `settings` */
  LeastSearch least;

  gint64 deadline; /* of the record in hand, under --timeout-each */
  GString *cause;  /* what --least had proved of it when a limit was met, and then that limit */

  PursuitGame *game; /* the last one made on the record's graph */
  Record record;
} Query;

/* All the arguments must outlive it. */
Query *query_new(const Request *request, const GArray *filters, PursuitContext *context,
                 PursuitRuleset *ruleset);
void query_free(Query *query);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Query, query_free)

/* Fills the record for the present graph and settings, searching for --least if that is asked. */
gboolean query_decide(Query *query, GError **error);
/* Work on one record goes between these two, so that --timeout-each bounds it. */
void query_start_clock(Query *query);
void query_stop_clock(Query *query);
/* Call it after a failure. If --timeout-each caused that, it clears the error, makes the record
 * unknown and returns TRUE. */
gboolean query_give_up(Query *query, GError **error);
/* Frees the game and its solution. */
void query_forget(Query *query);
