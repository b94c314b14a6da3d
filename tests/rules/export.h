/* Compares the short cuts of an export with the long way. */
#pragma once

#include <pursuit/pursuit.h>

/* NULL if each row has the first of the ranked moves, and the text that it has when no words are
 * remembered. Otherwise the first row that differs, or an error's message. */
char *export_fault(const PursuitRuleset *ruleset, PursuitSolution *solution, gboolean json);
