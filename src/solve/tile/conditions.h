/* Conditions, evaluated on a referee's tile. Each looks things up in aids, which lie end to end in
 * the order in which the conditions are written. The functions return where a condition's aids
 * end. */
#pragma once

#include "solve/tile/referee.h"

/* Adds the condition's needs to `space`. */
void condition_measure(const Condition *condition, const Rules *rules, const Geometry *geometry,
                       RefereeSpace *space);
Word *condition_prepare(const Condition *condition, const Referee *referee,
                        const FloodSpace *floods, guint worker, Word *aids);

/* Only the bits in `care` are worked out; the others mean nothing. */
const Word *condition_evaluate(const Condition *condition, Referee *referee, const Word *aids,
                               const Word *care, Word *holds);

/* These add to `holds` where a copy of a piece is on one of `vertices`, or meets another copy. */
void condition_add_at(const Referee *referee, guint piece, const Word *vertices, Word *holds);
void condition_add_meetings(const Referee *referee, guint a, guint b, Word *holds);
