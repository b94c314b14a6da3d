#pragma once

#include "repl/session.h"

/* The words that start with `word` and can follow `before` on a line. Sets `files` where a file's
 * name could stand too. */
GPtrArray *complete_word(const Session *session, const char *before, const char *word,
                         gboolean *files);
