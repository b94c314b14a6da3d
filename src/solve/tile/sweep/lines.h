/* A line is the rows that differ only in the place of one copy. A move of that copy stays within a
 * line, so a line can be skipped if it has nothing to move into, or no position that is still open.
 */
#pragma once

#include "solve/tile/sweep/sweep.h"

/* The lines of `digit` that have a row in `in`, or else those that have one in `open`, whichever
 * strip has fewer. NULL if finding them would cost more than it saves. */
const Word *lines_that_matter(const Sweeper *sweeper, const Digit *digit, const Word *in,
                              const Word *open);
