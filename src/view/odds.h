/* Chances and expected lengths, as they are printed and as they are typed. */
#pragma once

#include "view/evaluation.h"
#include "view/view.h"

/* "cops win for certain, in 2.1 rounds on average" or "zombies win with probability 0.4444". */
void describe_odds(GString *out, const View *view, Evaluation value);
/* To four decimals, or to as many more as it takes not to look like 0 or 1. */
void append_probability(GString *out, double probability);

/* For a cell of a board: ".44" if nobody wins for certain, or else the expected length, if any. */
char *odds_in_brief(Evaluation value);
/* What those cells mean. `tags` stand before the players' expected lengths. */
void describe_brief_odds(GString *out, const View *view, const char *const tags[2]);

/* For JSON and CSV: to ten decimals, which is finer than the solver's bounds. */
void append_odds_number(GString *out, double number);

/* Reads "0.5" or "1/2". FALSE for anything else, and for a negative number. */
gboolean parse_fraction(const char *text, double *number);
