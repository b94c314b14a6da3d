#include "repl/parse.h"

#include "console.h"
#include "repl/quoting.h"

#define SPACES " \t\r\n\f\v"

/* Words are quoted as in a shell. */
static gboolean add_words(GStrvBuilder *words, const char *text, GError **error) {
  g_auto(GStrv) split = NULL;
  g_autoptr(GError) cause = NULL;
  if (g_shell_parse_argv(text, NULL, &split, &cause))
    g_strv_builder_addv(words, (const char **)split);
  else if (cause->code != G_SHELL_ERROR_EMPTY_STRING)
    return refuse(error, PURSUIT_ERROR_USAGE, "a quote or backslash is left open in: %s", text);
  return TRUE;
}

/* The bracket that opens a pasted literal such as `graph = [[1, 2], [0], [0]]`, or NULL. */
static const char *find_literal(const char *text) {
  if (g_str_has_prefix(text, "Input:")) text += 6 + strspn(text + 6, SPACES);
  if (g_str_has_prefix(text, "graph")) text += 5 + strspn(text + 5, SPACES "=");
  return *text == '[' || *text == '{' ? text : NULL;
}

/* A literal is one word, and needs no quotes. */
static gboolean add_graph_words(GStrvBuilder *words, const char *text, GError **error) {
  const char *start = text + strspn(text, SPACES), *opening = find_literal(start);
  if (!opening) return add_words(words, text, error);
  const char *closing = strrchr(opening, *opening == '[' ? ']' : '}');
  const char *end = closing ? closing + 1 : strchr(opening, '\0');
  g_autofree char *literal = g_strndup(start, end - start);
  g_strv_builder_add(words, literal);
  return add_words(words, end, error);
}

static gboolean add_arguments(GStrvBuilder *words, Arguments takes, const char *text,
                              GError **error) {
  if (takes == TAKES_GRAPH) return add_graph_words(words, text, error);
  if (takes == TAKES_RULESET && !strchr("'\"", *text)) {
    g_autofree char *first = g_strndup(text, strcspn(text, SPACES));
    if (!strchr(first, '\\'))
      return add_words(words, first, error) && add_graph_words(words, text + strlen(first), error);
  }
  if (takes == TAKES_POSITION || takes == TAKES_MOVE || takes == TAKES_PARAMS) {
    g_autofree char *protected = protect_quoted_items(text);
    return add_words(words, protected, error);
  }
  if (takes != TAKES_CODE) return add_words(words, text, error);
  if (*text) g_strv_builder_add(words, text);
  return TRUE;
}

gboolean invocation_parse(Invocation *invocation, const char *line, gboolean playing,
                          GError **error) {
  *invocation = (Invocation){0};
  if (!g_utf8_validate(line, -1, NULL))
    return refuse(error, PURSUIT_ERROR_USAGE, "the command is not UTF-8 text");
  g_autofree char *text = g_strstrip(g_strdup(line));
  if (!*text || *text == '#') return TRUE;

  g_autofree char *name = g_strndup(text, strcspn(text, SPACES));
  const char *rest = text + strlen(name);
  if (find_literal(text) || (playing && !command_find(name, NULL))) {
    invocation->command = command_find(find_literal(text) ? "load" : "move", NULL);
    rest = text;
  } else if (!(invocation->command = command_find(name, error))) {
    return FALSE;
  }
  const Command *command = invocation->command;
  g_autoptr(GStrvBuilder) words = g_strv_builder_new();
  if (!add_arguments(words, command->takes, rest + strspn(rest, SPACES), error)) return FALSE;
  invocation->words = g_strv_builder_end(words);
  guint count = g_strv_length(invocation->words);
  return (count >= command->least && count <= command->most) ||
         refuse(error, PURSUIT_ERROR_USAGE, "usage: %s%s%s", command->name,
                *command->usage ? " " : "", command->usage);
}

void invocation_clear(Invocation *invocation) {
  g_strfreev(invocation->words);
}

static gboolean find_game(Session *session, GError **error) {
  if (session->solution) return TRUE;
  if (!session->may_read_stdin)
    return refuse(error, PURSUIT_ERROR_USAGE, "there is no graph yet; use load GRAPH");
  session->may_read_stdin = FALSE;
  return session_load(session, "-", error);
}

gboolean invocation_run(const Invocation *invocation, Session *session, GError **error) {
  if (!invocation->command) return TRUE;
  if ((!invocation->command->needs_game || find_game(session, error)) &&
      invocation->command->run(session, invocation->words, error))
    return TRUE;
  g_string_truncate(session->out, 0); /* half an answer would mislead */
  return FALSE;
}
