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

  g_auto(Invocation) invocation = {0};
  g_autoptr(GError) error = NULL;
  gboolean ok = invocation_parse(&invocation, line, session->human != NOBODY, &error) &&
                (!may_run(invocation.command) || invocation_run(&invocation, session, &error));
  g_assert(ok == (error == NULL));
}

#define GAMES 4

/* Sessions are kept between inputs, since opening one costs more than most commands. */
static Session *session_for(guint choice) {
  static char *const rulesets[GAMES] = {"catmouse", "cops", "lazycops", "fuel"};
  static char *no_settings[] = {NULL};
  static CommandLine options[2 * GAMES];
  static Session sessions[2 * GAMES];
  Session *session = &sessions[choice];
  if (session->setup && session->setup->source && !session->setup->settings->len) {
    session_restart(session);
    return session;
  }
  if (session->setup) session_clear(session);
  options[choice] = (CommandLine){.ruleset = rulesets[choice % GAMES],
                                  .format = choice < GAMES ? FORMAT_TEXT : FORMAT_JSON,
                                  .settings = no_settings,
                                  .threads = 1,
                                  .memory = 16 << 20};
  g_autoptr(GError) error = NULL;
  if (!session_init(session, &options[choice], &error) ||
      !session_load(session, "grid:2x3", &error))
    g_error("%s", error->message);
  return session;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  static gboolean silenced;
  if (!silenced) silenced = freopen("/dev/null", "w", stdout) != NULL;
  if (!size) return 0;
  Session *session = session_for(data[0] % (2 * GAMES));
  pursuit_context_set_timeout(session->context, 0.005);
  g_autofree char *text = g_strndup((const char *)data + 1, size - 1);
  g_auto(GStrv) lines = g_strsplit(text, "\n", 0);
  for (char **line = lines; *line; line++) try_line(session, *line);
  g_string_truncate(session->out, 0);
  return 0;
}
