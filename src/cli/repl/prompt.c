#include "repl/prompt.h"

#include <editline/readline.h>
#include <locale.h>
#include <stdio.h>
#include <stdlib.h>

#include "repl/complete.h"

#define HISTORY_LINES 1000

static const Session *completing; /* libedit's callbacks take no data */

static void add_files(GPtrArray *matches, const char *word) {
  const char *slash = strrchr(word, '/'), *start = slash ? slash + 1 : word;
  g_autofree char *folder = g_strndup(word, start - word);
  g_autoptr(GDir) entries = g_dir_open(*folder ? folder : ".", 0, NULL);
  for (const char *name; entries && (name = g_dir_read_name(entries));) {
    if (!g_str_has_prefix(name, start) || (*name == '.' && *start != '.')) continue;
    g_autofree char *path = g_strconcat(folder, name, NULL);
    g_ptr_array_add(matches,
                    g_strconcat(path, g_file_test(path, G_FILE_TEST_IS_DIR) ? "/" : "", NULL));
  }
}

static GPtrArray *pending;

static char *next_match(const char *word G_GNUC_UNUSED, int state G_GNUC_UNUSED) {
  return pending->len ? g_ptr_array_steal_index_fast(pending, 0) : NULL;
}

static char **complete(const char *word, int start, int end G_GNUC_UNUSED) {
  g_autofree char *before = g_strndup(rl_line_buffer, start);
  gboolean files;
  g_autoptr(GPtrArray) matches = pending = complete_word(completing, before, word, &files);
  if (files) add_files(matches, word);
  const char *only = matches->len == 1 ? matches->pdata[0] : " ";
  rl_completion_append_character = strchr("=:/", only[strlen(only) - 1]) ? '\0' : ' ';
  rl_attempted_completion_over = 1;
  return completion_matches((char *)word, next_match);
}

static char *history_path(void) {
  return g_build_filename(g_get_user_state_dir(), "pursuit", "history", NULL);
}

void prompt_open(const Session *session) {
  /* libedit drops letters outside ASCII unless the locale can spell them. */
  setlocale(LC_CTYPE, "");
  if (MB_CUR_MAX == 1) setlocale(LC_CTYPE, "C.UTF-8");
  completing = session;
  rl_readline_name = "pursuit";
  rl_basic_word_break_characters = rl_completer_word_break_characters = " \t";
  rl_attempted_completion_function = complete;
  using_history();
  stifle_history(HISTORY_LINES);
  g_autofree char *path = history_path();
  g_autofree char *folder = g_path_get_dirname(path);
  g_mkdir_with_parents(folder, 0700);
  read_history(path);
}

char *prompt_read(const char *prompt) {
  char *line = readline(prompt);
  if (line && *line) {
    add_history(line);
    g_autofree char *path = history_path();
    write_history(path); /* at once, since a second Ctrl-C leaves no time */
  }
  return line;
}
