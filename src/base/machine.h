/* What this process may use. */
#pragma once

#include <glib.h>

typedef struct {
  guint64 bytes;
  const char *origin; /* what set the limit, for a refusal to name */
} MemoryLimit;

/* The least of free memory, the control group's limit, and what `ulimit -v` leaves. */
MemoryLimit machine_memory_limit(void);

/* These lower a wish to what fits under `ulimit -v`, beyond which any allocation may fail. */
MemoryLimit machine_bound_memory(MemoryLimit limit);
guint machine_bound_threads(guint threads);

/* The processors that the process may run on, or fewer if its control group has a quota. */
guint machine_processors(void);
