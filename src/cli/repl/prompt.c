#include "repl/prompt.h"

#include <editline/readline.h>
#include <locale.h>
#include <stdio.h>
#include <stdlib.h>

#include "repl/complete.h"
#include "repl/quoting.h"
#include "view/printable.h"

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

/* Whether more must follow the match within its word, as after "cat=" or a folder. */
static gboolean is_open_ended(const char *match) {
  return *match && strchr("=:/", match[strlen(match) - 1]);
}

/* libedit counts characters, but gives the line in bytes. */
static gsize byte_offset(int characters) {
  gsize offset = 0;
  while (characters-- > 0 && rl_line_buffer[offset]) {
    int length = mblen(rl_line_buffer + offset, MB_CUR_MAX);
    offset += MAX(length, 1);
  }
  return offset;
}

/* libedit ignores quotes when it decides which text a match replaces. So each match that it gets is
 * that text, unchanged, followed by the keys that would finish the word. */
static char **complete(const char *unused G_GNUC_UNUSED, int start, int end) {
  g_autofree char *line = g_strndup(rl_line_buffer, byte_offset(end));
  char *replaced = line + byte_offset(start);
  g_auto(TypedWord) word;
  typed_word_init(&word, line);
  g_autofree char *before = g_strndup(line, word.start);
  gboolean files;
  g_autoptr(GPtrArray) matches = complete_word(completing, before, word.text->str, &files);
  if (files) add_files(matches, word.text->str);

  gboolean ends_word = matches->len == 1 && !is_open_ended(matches->pdata[0]);
  g_autoptr(GPtrArray) quoted = pending = g_ptr_array_new_with_free_func(g_free);
  for (guint i = 0; i < matches->len; i++) {
    g_autofree char *printable = printable_name(matches->pdata[i]);
    if (!g_str_equal(printable, matches->pdata[i])) continue; /* it could not be typed or listed */
    GString *keys = g_string_new(replaced);
    typed_word_continue(&word, matches->pdata[i], keys);
    if (ends_word && word.quote) g_string_append_c(keys, word.quote);
    g_ptr_array_add(quoted, g_string_free(keys, FALSE));
  }
  rl_completion_append_character = ends_word ? ' ' : '\0';
  rl_attempted_completion_over = 1;
  return completion_matches(replaced, next_match);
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
    write_history(path); /* now, since a second Ctrl-C ends the process at once */
  }
  return line;
}
