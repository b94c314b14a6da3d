#pragma once

#include <pursuit/context.h>

/* Sets `error` and returns FALSE, so that a failure is one statement. */
gboolean fail_with(GError **error, PursuitError code, const char *format, ...) G_GNUC_PRINTF(3, 4);
