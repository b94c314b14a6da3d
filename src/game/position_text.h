#pragma once

#include <glib.h>

/* If a quoted label starts at `*rest` and ends the item, returns it and moves `*rest` past it. */
char *take_quoted(const char **rest, const char *separators);
