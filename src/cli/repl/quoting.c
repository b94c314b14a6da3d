#include "repl/quoting.h"

void typed_word_init(TypedWord *word, const char *line) {
  *word = (TypedWord){.text = g_string_new(NULL)};
  for (const char *c = line; *c; c++) {
    if (word->escaped) {
      if (word->quote && !strchr("\"\\$`", *c)) g_string_append_c(word->text, '\\');
      g_string_append_c(word->text, *c);
      word->escaped = FALSE;
    } else if (*c == '\\' && word->quote != '\'') {
      word->escaped = TRUE;
    } else if (*c == word->quote) {
      word->quote = 0;
    } else if (!word->quote && strchr("'\"", *c)) {
      word->quote = *c;
    } else if (!word->quote && g_ascii_isspace(*c)) {
      word->start = c + 1 - line;
      g_string_truncate(word->text, 0);
    } else {
      g_string_append_c(word->text, *c);
    }
  }
}

void typed_word_clear(TypedWord *word) {
  g_string_free(word->text, TRUE);
}

void typed_word_continue(const TypedWord *word, const char *whole, GString *keys) {
  const char *special = word->quote == '\'' ? "'" : word->quote ? "\"\\" : " '\"\\#";
  const char *rest = whole + word->text->len;
  for (const char *c = rest; *c; c++) {
    if (!strchr(special, *c) || (c == rest && word->escaped))
      g_string_append_c(keys, *c);
    else if (word->quote == '\'')
      g_string_append(keys, "'\\''");
    else
      g_string_append_c(g_string_append_c(keys, '\\'), *c);
  }
}
