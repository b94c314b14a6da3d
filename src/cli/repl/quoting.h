/* The shell-like quoting of the REPL's words. */
#pragma once

#include <glib.h>

/* Positions are shown with quotes around some labels, as in cop="a,b",c or cat="off". Quotes those
 * quotes, so that splitting the text into words keeps them and the position can be typed back. */
char *protect_quoted_items(const char *text);

/* The word that is being typed. */
typedef struct {
  gsize start;      /* where the word begins on the line */
  GString *text;    /* what it says so far, without quotes and backslashes */
  char quote;       /* the quote that is still open, or 0 */
  gboolean escaped; /* the line ends in a backslash, which will apply to the next character */
} TypedWord;

/* Reads the last word of `line`. It is empty if the line ends between words. */
void typed_word_init(TypedWord *word, const char *line);
void typed_word_clear(TypedWord *word);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TypedWord, typed_word_clear)

/* Appends the keys that would make the word say `whole`, which starts with what it says now. */
void typed_word_continue(const TypedWord *word, const char *whole, GString *keys);
