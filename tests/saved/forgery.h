/* Takes a saved solution apart, and puts it together again with checksums that hold. */
#pragma once

#include "saved/block.h"

typedef struct {
  GByteArray *statement;
  GPtrArray *blocks; /* of GByteArray */
  RowFormat format;
  gboolean has_distances;
  PursuitGame *game;
} Forgery;

/* It aborts if the file cannot be opened. */
Forgery *forgery_open(const char *path);
void forgery_free(Forgery *forgery);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Forgery, forgery_free)

void forgery_write(const Forgery *forgery, const char *path);

/* Replaces text that the statement must have. */
void forgery_replace(Forgery *forgery, const char *old, const char *new);

/* Exchanges the flags of two cells of the first block. */
void forgery_swap_flags(Forgery *forgery, gsize a, gsize b);

/* Flips the bit of one plane at a position that the seed picks. A number's plane must be in use.
 * FALSE if it has no position to change. */
gboolean forgery_flip(Forgery *forgery, guint plane, guint seed);
