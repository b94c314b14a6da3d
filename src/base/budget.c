#include "base/budget.h"

#include <string.h>

#include "base/error.h"
#include "base/memory.h"

#define MOST_BYTES 0x1p53 /* doubles count exactly up to here */
#define LEAST_ITEMS 16

double budget_total(const Budget *budget) {
  return budget ? budget->bytes + budget_total(budget->beside) : 0;
}

gboolean budget_take(Budget *budget, double bytes, GError **error) {
  g_autoptr(GError) refusal = NULL;
  double held = budget_total(budget);
  /* Work that grows in small steps fails just past the limit, however much it would come to. */
  if (!context_afford(budget->context, held + bytes, budget->what, &refusal))
    return fail_with(error, PURSUIT_ERROR_LIMIT, "%s%s", refusal->message,
                     bytes < held ? "; it was still growing, and may need much more" : "");
  if (bytes >= MOST_BYTES)
    return fail_with(error, PURSUIT_ERROR_LIMIT, "%s needs %.3g bytes of memory", budget->what,
                     bytes);
  budget->bytes += bytes;
  return TRUE;
}

gpointer budget_new0(Budget *budget, double bytes, GError **error) {
  return budget_take(budget, bytes, error) ? memory_new0((gsize)bytes, budget->what, error) : NULL;
}

/* A large block grows in place, so small steps cost little and waste little. */
gboolean list_grow(gpointer items, gsize *room, gsize needed, gsize item_size, Budget *budget,
                   GError **error) {
  gsize grown = MAX(needed + (needed < 1 << 16 ? needed : needed / 4), LEAST_ITEMS);
  if (!budget_take(budget, (double)(grown - *room) * (double)item_size, error)) return FALSE;
  gpointer block;
  memcpy(&block, items, sizeof block);
  if (!(block = g_try_realloc_n(block, grown, item_size)))
    return fail_with(error, PURSUIT_ERROR_LIMIT, "out of memory for %s", budget->what);
  memcpy(items, &block, sizeof block);
  *room = grown;
  return TRUE;
}
