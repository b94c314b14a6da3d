/* Remembers some texts that were written lately, so that a writer can copy them the next time. It
 * takes about 2 MB, and serves one thread. */
#pragma once

#include "base/region.h"

/* All that a text depends on. `kind` is not 0. */
typedef struct {
  guint64 kind, first, second;
} PhraseKey;

typedef struct Phrases Phrases;

/* NULL if memory is short. That serves too, and remembers nothing. */
Phrases *phrases_new(Region *memory);

/* Appends the key's text, if it is known. */
gboolean phrases_recall(const Phrases *phrases, const PhraseKey *key, GString *out);

/* The key's text is the end of `out`, from `start` on. */
void phrases_keep(Phrases *phrases, const PhraseKey *key, const GString *out, gsize start);
