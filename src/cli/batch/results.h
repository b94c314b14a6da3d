/* Where answers gather: as printed records, or for --summary as a tally. */
#pragma once

#include "batch/record.h"

typedef void (*ResultsWriter)(GString *text);

typedef struct {
  GString *text;
  GArray *tally;
  ResultsWriter write; /* takes the text as soon as it is made; NULL to keep it */
} Results;

void results_init(Results *results, ResultsWriter write);
void results_clear(Results *results);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Results, results_clear)

gboolean results_add(Results *results, const Record *record, GError **error);
/* Call this after appending to `text`. */
void results_emit(Results *results);
/* Prints the text of `part`, and adds its tally to that of `whole`. */
void results_merge(Results *whole, Results *part);

void results_print_tally(Results *results, const Request *request, const PursuitRuleset *ruleset);
