/* The one place where bytes become lines of text: UTF-8, each ending in a bare '\n'. */
#pragma once

#include "graph/budget.h"
#include "graph/read/text.h"

#include <zlib.h>

/* The longest line, and the largest input in a format that is not read a line at a time. */
#define SOURCE_MAX_BYTES 2000000000

/*   buffer          lines.at          lines.end             + filled      + room
 *     | already taken  | whole, checked lines | part of a line  |   free    |       */
typedef struct {
  Lines lines;
  PursuitContext *context; /* whose limits apply; it belongs to the reader */
  int descriptor;          /* -1 for a literal */
  gzFile file;             /* for a regular file, which may be compressed */
  Text literal;            /* what is left of it */
  char *buffer;
  gsize filled, room, file_size;
  gboolean after_return; /* the last byte was a CR, so a LF now ends no further line */
  gboolean unusual;      /* the part of a line holds more than plain ASCII */
  gboolean ended;
  gboolean may_drop, has_dropped; /* lines that were taken, to make room */
  GError *trouble; /* why no line follows those in `lines`, unless the input just ended */
} Source;

/* Neither takes ownership. */
void source_init(Source *source, int descriptor, Text literal);
void source_clear(Source *source);

/* Waits for at least one more line. It moves the text, so only `lines` stays valid. */
gboolean source_load_more(Source *source);
void source_load_all(Source *source);
