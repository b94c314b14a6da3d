/* Views of text that is held elsewhere. None of them changes it, so any can be copied to look
 * ahead. */
#pragma once

#include <glib.h>
#include <string.h>

typedef struct {
  const char *start;
  gsize length;
} Text;

/* Arguments for "%.*s": enough of the text for a message. */
#define SHOWN(text) text_shown_length(text), (text).start
int text_shown_length(Text text);

static inline Text text_of(const char *string) {
  return (Text){string, strlen(string)};
}

static inline Text text_between(const char *start, const char *end) {
  return (Text){start, end - start};
}

static inline const char *text_end(Text text) {
  return text.start + text.length;
}

static inline Text text_after(Text text, gsize count) {
  return text_between(text.start + MIN(count, text.length), text_end(text));
}

static inline gboolean text_ends(Text text, char last) {
  return text.length && text.start[text.length - 1] == last;
}

static inline gboolean is_blank(char c) {
  return c == ' ' || c == '\t';
}

static inline Text text_trim(Text text) {
  while (text.length && is_blank(text.start[0])) text = text_after(text, 1);
  while (text.length && is_blank(text.start[text.length - 1])) text.length--;
  return text;
}

gboolean text_equal(Text a, Text b);
gboolean text_contains(Text text, const char *part);
/* The text up to and including its last newline, if any. */
Text text_whole_lines(Text text);
/* How many bytes at the start are in `set`. */
gsize text_span(Text text, const char *set);
gboolean text_has_any(Text text, const char *set);
/* Takes everything up to the next blank. */
Text text_take_word(Text *text);

/* These ignore letter case. `words` is a list in lower case, as "from source" or "from|source". */
gboolean text_equal_ignoring_case(Text a, Text b);
gboolean text_starts(Text text, const char *prefix);
gboolean text_among(Text text, const char *words);
/* A pattern sees no more than this, which bounds its time and memory. */
#define TEXT_MATCHED_BYTES (1 << 20)
/* If the text starts with a match, this takes it, and stores its first `count` groups. The pattern
 * must be a constant. It is slow for use on every row. */
gboolean text_take_match(Text *text, const char *pattern, Text *groups, int count);
#define text_matches(text, pattern) text_take_match((Text[]){text}, pattern, NULL, 0)
/* In a pattern, any blanks, blank lines and comments. */
#define GAP "(?:\\s*+(?:#|%|//).*\\n)*+\\s*+"

/* Digits alone. A number too large for `value` becomes G_MAXINT64, which is over every limit. */
gboolean text_to_count(Text text, guint64 *value);
/* Any finite decimal number. */
gboolean text_to_number(Text text, double *value);
gboolean text_is_number(Text text);
/* Takes a word, and says whether it is digits alone. */
gboolean text_take_count(Text *text, guint64 *count);

/* Whole lines, each ending in '\n'. */
typedef struct {
  const char *at, *end;
  guint64 number; /* of the line last taken */
} Lines;

static inline Text lines_text(Lines lines) {
  return text_between(lines.at, lines.end);
}

/* Takes a line, without its '\n'. */
static inline gboolean lines_take(Lines *lines, Text *line) {
  if (lines->at == lines->end) return FALSE;
  const char *end = memchr(lines->at, '\n', lines->end - lines->at);
  *line = text_between(lines->at, end);
  lines->at = end + 1;
  lines->number++;
  return TRUE;
}

/* Goes on to a place further down, perhaps in the middle of a line. */
static inline void lines_skip_to(Lines *lines, const char *place) {
  for (; lines->at < place; lines->at++) lines->number += *lines->at == '\n';
}

/* Takes the next line that is not blank, trimmed. */
gboolean lines_take_filled(Lines *lines, Text *line);

/* Whether the text starts with #N/A, #REF! or the like. */
gboolean is_spreadsheet_error(Text text);

/* Whether a trimmed line is blank or a comment. */
static inline gboolean is_ignorable(Text line) {
  return !line.length || (*line.start == '#' && !is_spreadsheet_error(line)) ||
         *line.start == '%' || (line.length > 1 && line.start[0] == '/' && line.start[1] == '/');
}

/* Takes the next line that is neither blank nor a comment, trimmed. */
gboolean lines_take_content(Lines *lines, Text *line);

/* Up to seven digits with no leading zero, which makes a VertexKey. Returns their end, or NULL for
 * anything else. It loads eight bytes, and has no branch that depends on the number's length:
 *
 *   "1234 56\n"  ->  1 2 3 4 . . . .  ->  0 0 0 0 1 2 3 4  ->  00 00 12 34  ->  0000 1234 */
static inline const char *scan_small_integer(const char *at, guint32 *value) {
  guint64 bytes;
  memcpy(&bytes, at, sizeof bytes);
  bytes = GUINT64_FROM_LE(bytes) ^ 0x3030303030303030;
  guint64 others = ((bytes + 0x7676767676767676) | bytes) & 0x8080808080808080;
  if (!others) return NULL;
  guint length = __builtin_ctzll(others) / 8;
  if (length == 0 || (*at == '0' && length > 1)) return NULL;
  guint64 digits = bytes << (64 - 8 * length);
  digits = (digits * 10 + (digits >> 8)) & 0x00ff00ff00ff00ff;
  digits = (digits * 100 + (digits >> 16)) & 0x0000ffff0000ffff;
  *value = digits * 10000 + (digits >> 32);
  return at + length;
}

/* The fast path for large files: takes the next line only if it is just two small integers, and
 * not always then. */
static inline gboolean lines_take_pair(Lines *lines, char separator, guint32 *first,
                                       guint32 *second) {
  if (lines->end - lines->at < 2 * (gssize)sizeof(guint64)) return FALSE;
  const char *at = scan_small_integer(lines->at, first);
  if (!at || !(is_blank(separator) ? is_blank(*at) : *at == separator)) return FALSE;
  at = scan_small_integer(at + 1, second);
  if (!at || *at != '\n') return FALSE;
  lines->at = at + 1;
  lines->number++;
  return TRUE;
}

static inline guint64 lines_skip_pairs(Lines *lines) {
  guint64 before = lines->number;
  for (guint32 first, second; lines_take_pair(lines, ' ', &first, &second);) continue;
  return lines->number - before;
}
