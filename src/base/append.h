/* Appends to a GString several times faster than printf, or a call into GLib. Those would dominate
 * an export, or the records of a stream. */
#pragma once

#include <glib.h>

static inline void append_text(GString *out, const char *text) {
  for (; *text; text++) g_string_append_c(out, *text);
}

static inline void append_integer(GString *out, gint64 number) {
  char digits[21], *first = digits + sizeof digits - 1;
  guint64 rest = number < 0 ? -(guint64)number : (guint64)number;
  *first = '\0';
  do *--first = (char)('0' + rest % 10);
  while (rest /= 10);
  if (number < 0) *--first = '-';
  append_text(out, first);
}
