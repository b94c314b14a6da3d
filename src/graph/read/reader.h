#pragma once

#include <pursuit/graph.h>

/* As pursuit_reader_open(), on a copy of the bytes. Messages call them `name`. */
PursuitReader *reader_open_text(const char *name, const char *bytes, gsize length,
                                const char *format, PursuitReadFlags flags, GError **error);
