/* Solves the games that a request asks about, one after another. Each thread has its own. */
#pragma once

#include "batch/record.h"

typedef struct {
  const Request *request;
  const GArray *filters;
  PursuitRuleset *ruleset;
  PursuitSolveFlags flags;

  /* Those of -p, then one for each --each, then one for --least if it is given, then NULL. */
  const char **settings;
  const char **each_settings, **least_setting; /* point into `settings` */
  GPtrArray *least_texts; /* "NAME=VALUE" from the first value on, kept between graphs */
  guint least_refused;    /* how many of those the rules refused in the last search */

  PursuitGraph *graph; /* the one in hand; NULL for a ruleset with a board */
  PursuitGame *game;   /* the last one made on it */
  Record record;
} Query;

/* All three arguments must outlive it. */
Query *query_new(const Request *request, const GArray *filters, PursuitRuleset *ruleset);
void query_free(Query *query);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Query, query_free)

/* Fills the record for the present graph and settings, searching for --least if that is asked. */
gboolean query_decide(Query *query, GError **error);
/* Frees the game and its solution. */
void query_forget(Query *query);
