/* Turns a typed line into a command and its words. */
#pragma once

#include "repl/commands.h"

typedef struct {
  const Command *command; /* NULL for a blank line or a comment */
  char **words;
} Order;

/* While `playing`, a line that starts with no command's name is a move. */
gboolean order_parse(Order *order, const char *line, gboolean playing, GError **error);
void order_clear(Order *order);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Order, order_clear)

/* Runs it, leaving its output in the session's. */
gboolean order_run(const Order *order, Session *session, GError **error);
