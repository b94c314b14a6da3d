/* Compares the labels that P.along names with those that a graph's edges have. */
#pragma once

#include "game/rules.h"

/* The first label that some piece moves along and no edge has, or NULL. */
const char *labels_find_missing(const Rules *rules, const PursuitGraph *graph, const Field **piece);

/* The first few labels that edges have and no piece moves along, as in "'bus' or 'taxi'". NULL if
 * there are none. For g_free(). */
char *labels_list_unused(const Rules *rules, const PursuitGraph *graph);
