/* Feeds lines to the REPL's parser and completion, and runs the commands that touch no file. */
#include <stdint.h>
#include <stdio.h>

#include "repl/complete.h"
#include "repl/parse.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static gboolean may_run(const Command *command) {
  return command && command->takes != TAKES_FILE && command->takes != TAKES_GRAPH &&
         command->takes != TAKES_RULESET;
}

static void try_line(Session *session, const char *line) {
  const char *space = strrchr(line, ' '), *word = space ? space + 1 : line;
  g_autofree char *before = g_strndup(line, word - line);
  gboolean files;
  g_ptr_array_unref(complete_word(session, before, word, &files));

  g_auto(Order) order = {0};
  g_autoptr(GError) error = NULL;
  gboolean ok = order_parse(&order, line, session->human != NOBODY, &error) &&
                (!may_run(order.command) || order_run(&order, session, &error));
  g_assert(ok == (error == NULL));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  static char *const rulesets[] = {"catmouse", "cops", "lazycops", "fuel"};
  static gboolean silenced;
  if (!silenced) silenced = freopen("/dev/null", "w", stdout) != NULL;
  if (!size) return 0;

  /* The first byte picks the game and the format. */
  Options options = {.ruleset = rulesets[data[0] % G_N_ELEMENTS(rulesets)],
                     .format = data[0] & 4 ? FORMAT_JSON : FORMAT_TEXT,
                     .settings = (char *[]){NULL},
                     .threads = 1,
                     .memory = 16 << 20};
  g_auto(Session) session = {0};
  g_autoptr(GError) error = NULL;
  if (!session_init(&session, &options, &error) || !session_load(&session, "grid:2x3", &error))
    g_error("%s", error->message);
  pursuit_context_set_timeout(session.context, 0.5);

  g_autofree char *text = g_strndup((const char *)data + 1, size - 1);
  g_auto(GStrv) lines = g_strsplit(text, "\n", 0);
  for (char **line = lines; *line; line++) try_line(&session, *line);
  return 0;
}
