/* The linear equations of a Markov chain, solved by eliminating one state after another. Each says
 *
 *   x[i] = (constant + the sum of weight * x[j]) / (leak + the sum of the weights)
 *
 * Elimination in this form (Grassmann, Taksar and Heyman) never subtracts weights, so it stays
 * accurate however rarely the chain leaks. Where it never does, x is 0. */
#pragma once

#include "base/region.h"
#include "solve/chance/wide.h"

typedef struct {
  guint32 first, count, room;
} Span;

typedef struct {
  Wide constant, leak;
  Span terms;      /* in `unknowns` and `weights` */
  Span users;      /* in `users`: the equations that have had a term in this unknown */
  guint32 used_by; /* those that still do */
  guint32 term;    /* scratch: 1 + its term's index in the equation being changed */
  gboolean eliminated;
} Equation;

/* To make one, set `memory` and `term_budget`, and leave the rest zero. */
typedef struct {
  Region memory;
  double
      term_budget; /* how many more terms may be handled; solving fails without an error below 0 */
  gboolean has_tiny_weights,
      has_slow_state; /* with both, too few digits may be left: see normalise() */
  LIST(Equation) all;
  LIST(guint32) unknowns, users, order;
  LIST(Wide) weights;
} Equations;

/* Forgets any earlier equations, and starts `count` empty ones. */
gboolean equations_reset(Equations *equations, guint32 count, GError **error);

/* Terms are added one equation at a time, and each equation is then closed. */
gboolean equations_add_term(Equations *equations, guint32 equation, guint32 unknown, Wide weight,
                            GError **error);
void equations_close(Equations *equations, guint32 equation);

/* Leaves each x in its equation's `constant`. It also fails without an error if the weights span
 * more than a Wide can. */
gboolean equations_solve(Equations *equations, GError **error);
