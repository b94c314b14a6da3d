/* Memory that grows with the input, counted against the context's limit as it is taken. */
#pragma once

#include "base/context.h"

typedef struct Budget Budget;
struct Budget {
  const PursuitContext *context;
  const char *what;     /* names the need in an error */
  const Budget *beside; /* memory that is held at the same time, or NULL */
  double bytes;
};

double budget_total(const Budget *budget);

/* Fails with PURSUIT_ERROR_LIMIT, and takes nothing, if the bytes do not fit. */
gboolean budget_take(Budget *budget, double bytes, GError **error);

/* Zeroed memory, for g_free(). */
gpointer budget_new0(Budget *budget, double bytes, GError **error);

#define budget_new(budget, Type, count, error)                                                     \
  ((Type *)budget_new0(budget, (double)sizeof(Type) * (double)(count), error))

/* A growing array that reports a failure, where a GArray would abort. It starts as all zeros, and
 * `items` goes to g_free(). */
#define LIST(Type)                                                                                 \
  struct {                                                                                         \
    Type *items;                                                                                   \
    gsize count, room;                                                                             \
  }

/* Makes room for `more` items beyond `count`. */
#define list_reserve(list, more, budget, error)                                                    \
  (G_LIKELY((list)->count + (more) <= (list)->room) ||                                             \
   list_grow(&(list)->items, &(list)->room, (list)->count + (more), sizeof *(list)->items, budget, \
             error))

/* Only after list_reserve(). */
#define list_push(list, ...) ((list)->items[(list)->count++] = (__VA_ARGS__))

#define list_append(list, item, budget, error)                                                     \
  (list_reserve(list, 1, budget, error) && (list_push(list, item), TRUE))

/* Keeps the first `kept` items, and gives back the memory of the rest. */
#define list_truncate(list, kept, budget)                                                          \
  ((budget)->bytes -= (double)(((list)->room - (kept)) * sizeof *(list)->items),                   \
   (list)->room = (list)->count = (kept),                                                          \
   (list)->items = g_realloc_n((list)->items, (list)->room, sizeof *(list)->items))

gboolean list_grow(gpointer items, gsize *room, gsize needed, gsize item_size, Budget *budget,
                   GError **error);
