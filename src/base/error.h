#pragma once

#include <pursuit/context.h>

/* Sets `error` and returns FALSE, so that a failure is one statement. */
gboolean fail_with(GError **error, PursuitError code, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* Solvers ask the ruleset about positions that play may never reach, where a mistake in it, a
 * fault, does not count. This takes over `failure`, which may be NULL. It drops a fault, and passes
 * any other error on and returns FALSE. */
static inline gboolean defer_fault(GError *failure, GError **error) {
  gboolean goes_on = !failure || failure->code == PURSUIT_ERROR_INPUT;
  if (failure) g_propagate_error(goes_on ? NULL : error, failure);
  return goes_on;
}
