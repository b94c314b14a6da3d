#include "graph/read/text.h"

#include <math.h>

#define SHOWN_BYTES 60

int text_shown_length(Text text) {
  if (text.length <= SHOWN_BYTES) return text.length;
  const char *cut = g_utf8_find_prev_char(text.start, text.start + SHOWN_BYTES + 1);
  return cut ? cut - text.start : 0;
}

gboolean text_equal(Text a, Text b) {
  return a.length == b.length && memcmp(a.start, b.start, a.length) == 0;
}

gboolean text_contains(Text text, const char *part) {
  return memmem(text.start, text.length, part, strlen(part)) != NULL;
}

Text text_whole_lines(Text text) {
  if (!memchr(text.start, '\n', text.length)) text.length = 0;
  while (text.length && !text_ends(text, '\n')) text.length--;
  return text;
}

gsize text_span(Text text, const char *set) {
  gsize length = 0;
  while (length < text.length && strchr(set, text.start[length])) length++;
  return length;
}

gboolean text_has_any(Text text, const char *set) {
  for (; *set; set++)
    if (memchr(text.start, *set, text.length)) return TRUE;
  return FALSE;
}

Text text_take_word(Text *text) {
  Text word = {text->start, 0};
  while (word.length < text->length && !is_blank(word.start[word.length])) word.length++;
  *text = text_trim(text_after(*text, word.length));
  return word;
}

gboolean text_starts(Text text, const char *prefix) {
  gsize length = strlen(prefix);
  return text.length >= length && g_ascii_strncasecmp(text.start, prefix, length) == 0;
}

gboolean text_among(Text text, const char *words) {
  /* Most texts fail at once, on their first letter. */
  if (!text.length || (!strchr(words, g_ascii_tolower(*text.start)) &&
                       !strchr(words, g_ascii_toupper(*text.start))))
    return FALSE;
  for (Text rest = text_of(words); rest.length;) {
    Text word = text_take_word(&rest);
    if (word.length == text.length && g_ascii_strncasecmp(word.start, text.start, word.length) == 0)
      return TRUE;
  }
  return FALSE;
}

gboolean text_to_count(Text text, guint64 *value) {
  guint64 number = 0;
  for (gsize i = 0; i < text.length; i++) {
    if (!g_ascii_isdigit(text.start[i])) return FALSE;
    number = number < G_MAXINT64 / 10 ? number * 10 + (text.start[i] - '0') : G_MAXINT64;
  }
  *value = number;
  return text.length > 0;
}

gboolean text_to_number(Text text, double *value) {
  guint64 count;
  if (text_to_count(text, &count)) {
    *value = count;
    return TRUE;
  }
  char copy[G_ASCII_DTOSTR_BUF_SIZE], *end;
  if (!text.length || text.length >= sizeof copy ||
      text_span(text, "0123456789+-.eE") < text.length)
    return FALSE;
  memcpy(copy, text.start, text.length);
  copy[text.length] = '\0';
  *value = g_ascii_strtod(copy, &end);
  return !*end && isfinite(*value);
}

gboolean text_is_number(Text text) {
  double value;
  return text_to_number(text, &value);
}

gboolean is_spreadsheet_error(Text text) {
  static const char *const errors[] = {"#N/A",   "#REF!", "#VALUE!", "#DIV/0!",
                                       "#NAME?", "#NUM!", "#NULL!"};
  for (gsize i = 0; i < G_N_ELEMENTS(errors); i++)
    if (text_starts(text, errors[i])) return TRUE;
  return FALSE;
}

gboolean lines_take_filled(Lines *lines, Text *line) {
  while (lines_take(lines, line)) {
    *line = text_trim(*line);
    if (line->length) return TRUE;
  }
  return FALSE;
}

gboolean lines_take_content(Lines *lines, Text *line) {
  while (lines_take_filled(lines, line))
    if (!is_ignorable(*line)) return TRUE;
  return FALSE;
}
