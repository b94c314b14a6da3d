#include "solve/chance/equations.h"

#include <string.h>

#include "base/error.h"
#include "solve/chance/refinement.h"

#define UNKNOWNS_BETWEEN_CHECKS 256
#define SLOW_LEAVING 1e-30
/* Once no state is cheaper than this to eliminate, refinement.h takes over if so many are left. */
#define CHEAP_FILL_IN 4
#define WORTH_REFINING 64

gboolean equations_reset(Equations *equations, guint32 count, GError **error) {
  equations->all.count = equations->order.count = 0;
  equations->has_tiny_weights = equations->has_slow_state = FALSE;
  equations->unknowns.count = equations->weights.count = equations->users.count = 0;
  if (!list_reserve(&equations->all, count, &equations->memory, error) ||
      !list_reserve(&equations->order, count, &equations->memory, error))
    return FALSE;
  memset(equations->all.items, 0, count * sizeof(Equation));
  equations->all.count = count;
  return TRUE;
}

/* Moves a full span's items to the end of `list`, with `room` for them there. */
#define relocate(list, span, room, memory, error)                                                  \
  (has_numbers_for((list)->count + (room), error) && list_reserve(list, room, memory, error) &&    \
   (memcpy((list)->items + (list)->count, (list)->items + (span)->first,                           \
           (span)->count * sizeof *(list)->items),                                                 \
    (list)->count += (room), TRUE))

static gboolean has_numbers_for(gsize terms, GError **error) {
  return terms < G_MAXINT32 ||
         fail_with(error, PURSUIT_ERROR_LIMIT, "the equations have over %d terms", G_MAXINT32);
}

static gboolean add_user(Equations *equations, Equation *used, guint32 user, GError **error) {
  Span *span = &used->users;
  if (span->count == span->room) {
    guint32 first = equations->users.count, room = 2 * span->room + 2;
    if (!relocate(&equations->users, span, room, &equations->memory, error)) return FALSE;
    *span = (Span){first, span->count, room};
  }
  equations->users.items[span->first + span->count++] = user;
  used->used_by++;
  return TRUE;
}

/* A term in the equation's own unknown would stand on both sides, and so cancels. */
gboolean equations_add_term(Equations *equations, guint32 equation, guint32 unknown, Wide weight,
                            GError **error) {
  Span *span = &equations->all.items[equation].terms;
  Equation *used = &equations->all.items[unknown];
  equations->term_budget--;
  if (unknown == equation) return TRUE;
  if (used->term) {
    Wide *sum = &equations->weights.items[span->first + used->term - 1];
    *sum = wide_add(*sum, weight);
    return TRUE;
  }
  if (span->count == span->room) {
    guint32 first = equations->unknowns.count, room = 2 * span->room + 1;
    if (!relocate(&equations->unknowns, span, room, &equations->memory, error) ||
        !relocate(&equations->weights, span, room, &equations->memory, error))
      return FALSE;
    *span = (Span){first, span->count, room};
  }
  equations->unknowns.items[span->first + span->count] = unknown;
  equations->weights.items[span->first + span->count] = weight;
  used->term = ++span->count;
  return add_user(equations, used, equation, error);
}

void equations_close(Equations *equations, guint32 equation) {
  Span span = equations->all.items[equation].terms;
  for (guint32 i = span.first; i < span.first + span.count; i++)
    equations->all.items[equations->unknowns.items[i]].term = 0;
}

/* Reopens an equation without its term in `unknown`, and returns that term's weight. */
static Wide take_term(Equations *equations, guint32 equation, guint32 unknown) {
  Span *span = &equations->all.items[equation].terms;
  guint32 *unknowns = equations->unknowns.items + span->first, taken = 0;
  Wide *weights = equations->weights.items + span->first;
  while (unknowns[taken] != unknown) taken++;
  Wide weight = weights[taken];
  span->count--;
  unknowns[taken] = unknowns[span->count];
  weights[taken] = weights[span->count];
  for (guint32 i = 0; i < span->count; i++) equations->all.items[unknowns[i]].term = i + 1;
  equations->term_budget -= 1 + span->count / 8.0;
  return weight;
}

/* Makes the leak and the weights add up to 1. Where that scales them up greatly, it would also
 * scale up what underflow has lost. */
static void normalise(Equations *equations, Equation *equation) {
  Span span = equation->terms;
  Wide total = equation->leak;
  for (guint32 i = span.first; i < span.first + span.count; i++)
    total = wide_add(total, equations->weights.items[i]);
  equations->has_slow_state |= wide_round(total) < SLOW_LEAVING;
  if (!wide_is_positive(total)) equation->leak = total = wide(1);
  if (wide_difference(total, wide(1)) == 0) return;
  equation->leak = wide_divide(equation->leak, total);
  equation->constant = wide_divide(equation->constant, total);
  for (guint32 i = span.first; i < span.first + span.count; i++)
    equations->weights.items[i] = wide_divide(equations->weights.items[i], total);
}

static Wide scale(Equations *equations, Wide share, Wide weight) {
  Wide product = wide_multiply(share, weight);
  equations->has_tiny_weights |= wide_is_tiny(product) && wide_is_positive(weight);
  return product;
}

static gboolean substitute(Equations *equations, guint32 unknown, guint32 into, GError **error) {
  const Equation *source = &equations->all.items[unknown];
  Equation *user = &equations->all.items[into];
  Wide share = take_term(equations, into, unknown);
  user->leak = wide_add(user->leak, scale(equations, share, source->leak));
  user->constant = wide_add_product(user->constant, share, source->constant);
  for (guint32 i = source->terms.first; i < source->terms.first + source->terms.count; i++)
    if (!equations_add_term(equations, into, equations->unknowns.items[i],
                            scale(equations, share, equations->weights.items[i]), error))
      return FALSE;
  equations_close(equations, into);
  return TRUE;
}

static gboolean eliminate(Equations *equations, guint32 unknown, GError **error) {
  Equation *equation = &equations->all.items[unknown];
  normalise(equations, equation);
  equation->eliminated = TRUE;
  list_push(&equations->order, unknown);
  for (guint32 i = 0; i < equation->terms.count; i++)
    equations->all.items[equations->unknowns.items[equation->terms.first + i]].used_by--;
  for (guint32 i = 0; i < equation->users.count; i++) {
    guint32 user = equations->users.items[equation->users.first + i];
    if (!equations->all.items[user].eliminated && !substitute(equations, unknown, user, error))
      return FALSE;
  }
  return equations->term_budget >= 0 && (equations->order.count % UNKNOWNS_BETWEEN_CHECKS ||
                                         context_check(equations->memory.context, error));
}

/* At most how many terms eliminating it would add (Markowitz's rule). */
static double fill_in(const Equation *equation) {
  return (MAX(equation->used_by, 1) - 1.0) * (MAX(equation->terms.count, 1) - 1.0);
}

gboolean equations_solve(Equations *equations, GError **error) {
  Equation *all = equations->all.items;
  gsize count = equations->all.count;
  gboolean may_refine = TRUE;
  for (double allowed = 0; equations->order.count < count;) {
    gsize left = count - equations->order.count;
    if (may_refine && allowed > CHEAP_FILL_IN && left >= WORTH_REFINING) {
      if (!equations->has_tiny_weights && refinement_solve(equations)) break;
      may_refine = FALSE;
    }
    for (guint32 i = 0; i < count; i++)
      if (!all[i].eliminated && fill_in(&all[i]) <= allowed && !eliminate(equations, i, error))
        return FALSE;
    if (count - equations->order.count >= left - left / 8) allowed = 1.5 * allowed + 1;
  }
  for (gsize done = equations->order.count; done-- > 0;) {
    Equation *equation = &all[equations->order.items[done]];
    for (guint32 i = equation->terms.first; i < equation->terms.first + equation->terms.count; i++)
      equation->constant = wide_add_product(equation->constant, equations->weights.items[i],
                                            all[equations->unknowns.items[i]].constant);
  }
  return !(equations->has_tiny_weights && equations->has_slow_state);
}
