#include "graph/read/text.h"

#include <math.h>
#include <pthread.h>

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

gboolean text_equal_ignoring_case(Text a, Text b) {
  return a.length == b.length && g_ascii_strncasecmp(a.start, b.start, a.length) == 0;
}

gboolean text_starts(Text text, const char *prefix) {
  return text_equal_ignoring_case((Text){text.start, MIN(text.length, strlen(prefix))},
                                  text_of(prefix));
}

gboolean text_among(Text text, const char *words) {
  const char *at = words;
  for (; text.length && (at = strchr(at, g_ascii_tolower(*text.start))); at++)
    if ((at == words || at[-1] == ' ' || at[-1] == '|') &&
        text_equal_ignoring_case((Text){at, strcspn(at, " |")}, text))
      return TRUE;
  return FALSE;
}

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static GHashTable *cache; /* of compiled patterns */

/* A host may unload the library. */
__attribute__((destructor)) static void free_cache(void) {
  pthread_mutex_lock(&lock);
  g_clear_pointer(&cache, g_hash_table_unref);
  pthread_mutex_unlock(&lock);
}

static GRegex *compiled(const char *pattern) {
  pthread_mutex_lock(&lock);
  if (!cache) cache = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_regex_unref);
  GRegex *regex = g_hash_table_lookup(cache, pattern);
  GRegexCompileFlags flags = G_REGEX_ANCHORED | G_REGEX_CASELESS | G_REGEX_RAW | G_REGEX_NEWLINE_LF;
  if (!regex)
    g_hash_table_insert(cache, (char *)pattern, regex = g_regex_new(pattern, flags, 0, NULL));
  g_regex_ref(regex);
  pthread_mutex_unlock(&lock);
  return regex;
}

gboolean text_take_match(Text *text, const char *pattern, Text *groups, int count) {
  g_autoptr(GRegex) regex = compiled(pattern);
  g_autoptr(GMatchInfo) match = NULL;
  if (!g_regex_match_full(regex, text->start, MIN(text->length, TEXT_MATCHED_BYTES), 0, 0, &match,
                          NULL))
    return FALSE;
  for (int i = count, start, end; i >= 0; i--) {
    if (!g_match_info_fetch_pos(match, i, &start, &end) || start < 0) start = end = 0;
    if (i)
      groups[i - 1] = (Text){text->start + start, end - start};
    else
      *text = text_after(*text, end);
  }
  return TRUE;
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
  return text_to_number(text, &(double){0});
}

gboolean text_take_count(Text *text, guint64 *count) {
  return text_to_count(text_take_word(text), count);
}

gboolean is_spreadsheet_error(Text text) {
  Text cell = {text.start, text_span(text, "#/!?0" G_CSET_A_2_Z)};
  return text_among(cell, "#N/A #REF! #VALUE! #DIV/0! #NAME? #NUM! #NULL!");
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
