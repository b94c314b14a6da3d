/* Turns a typed line into a command and its words. */
#pragma once

#include "repl/commands.h"

typedef struct {
  const Command *command; /* NULL for a blank line or a comment */
  char **words;
} Invocation;

/* While `playing`, a line that starts with no command's name is a move. */
gboolean invocation_parse(Invocation *invocation, const char *line, gboolean playing,
                          GError **error);
void invocation_clear(Invocation *invocation);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Invocation, invocation_clear)

/* Runs it, leaving its output in the session's. */
gboolean invocation_run(const Invocation *invocation, Session *session, GError **error);
