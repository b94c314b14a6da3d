/* A fibre is the rows that differ only in the place of one copy. A move of that copy stays within a
 * fibre, so a fibre can be skipped if it has nothing to move into, or no position that is still
 * open.
 */
#pragma once

#include "solve/tile/sweep/sweep.h"

/* The fibres of `digit` that have a row in `in`, or else those that have one in `open`, whichever
 * strip has fewer. NULL if finding them would cost more than it saves. */
const Word *fibres_that_matter(const Sweeper *sweeper, const Digit *digit, const Word *in,
                               const Word *open);
