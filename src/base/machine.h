/* What this process may use. */
#pragma once

#include <glib.h>

/* The least of free memory, the control group's limit, and what `ulimit -v` leaves. */
guint64 machine_available_memory(void);
guint machine_processors(void);
