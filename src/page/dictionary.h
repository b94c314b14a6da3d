/* Numbers byte strings from 0 as they first come, so that the page holds each only once. */
#pragma once

#include <glib.h>

typedef struct Dictionary Dictionary;

Dictionary *dictionary_new(void);
void dictionary_free(Dictionary *dictionary);

guint32 dictionary_size(const Dictionary *dictionary);
/* The length of all the strings together. */
gsize dictionary_bytes(const Dictionary *dictionary);
/* The string's number. If that equals the size before the call, the string is new. */
guint32 dictionary_add(Dictionary *dictionary, const void *bytes, gsize length);
/* Aligned for guint32. `length` may be NULL. */
const void *dictionary_get(const Dictionary *dictionary, guint32 number, gsize *length);
