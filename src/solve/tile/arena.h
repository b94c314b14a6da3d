/* All of a solve's tables in one block. The code that lays them out first runs on a small block,
 * which measures them exactly; if they overflow it, it runs again on one that fits. So that code
 * must not write to them. */
#pragma once

#include "base/bits.h"

#define CACHE_LINE 64
#define ARENA_MAX_BYTES 0x1p53 /* doubles count exactly up to here */

typedef struct {
  char *memory;
  double capacity, bytes;
} Arena;

static inline gpointer arena_take_bytes(Arena *arena, double bytes) {
  char *start = arena->bytes <= arena->capacity ? arena->memory + (gint64)arena->bytes : NULL;
  arena->bytes += bytes < ARENA_MAX_BYTES ? (gint64)round_up((gint64)bytes, CACHE_LINE) : bytes;
  return start;
}

#define arena_take(arena, Type, count)                                                             \
  ((Type *)arena_take_bytes(arena, (double)sizeof(Type) * (gint64)(count)))
