/* left, right, up and down, on a graph whose vertices have rows and columns. */
#pragma once

#include <pursuit/pursuit.h>

/* The four words, ending with NULL. */
extern const char *const direction_names[];

/* How many cells `to` lies straight in that direction from `from`. It is 0 if it lies elsewhere, if
 * the word is no direction, or if the graph has no geometry. */
guint direction_distance(const PursuitGraph *graph, const char *word, PursuitVertex from,
                         PursuitVertex to);
