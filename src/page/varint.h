/* Integers of seven bits a byte, low bits first. The top bit is set in all bytes but the last. */
#pragma once

#include <glib.h>

static inline void varint_append(GString *out, guint64 number) {
  for (; number >= 0x80; number >>= 7) g_string_append_c(out, (char)(number | 0x80));
  g_string_append_c(out, (char)number);
}

/* Appends the step from `*previous`, which starts at 0, as 0, 1, 2, 3 ... for 0, -1, 1, -2 ... */
static inline void varint_append_difference(GString *out, guint32 number, guint32 *previous) {
  varint_append(out, number >= *previous ? 2ULL * (number - *previous)
                                         : 2ULL * (*previous - number) - 1);
  *previous = number;
}
