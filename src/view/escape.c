#include "view/escape.h"

#include <jansson.h>

void json_next(GString *out) {
  char last = out->str[out->len - 1];
  if (last != '{' && last != '[') append_text(out, ", ");
}

void json_key(GString *out, const char *key) {
  json_next(out);
  json_text(out, key);
  append_text(out, ": ");
}

static int append_dump(const char *bytes, size_t length, void *out) {
  g_string_append_len(out, bytes, (gssize)length);
  return 0;
}

void json_text(GString *out, const char *text) {
  if (!text) {
    append_text(out, "null");
    return;
  }
  gsize start = out->len;
  const char *end = text;
  for (g_string_append_c(out, '"'); *end >= ' ' && *end <= '~' && *end != '"' && *end != '\\';
       end++)
    g_string_append_c(out, *end);
  g_string_append_c(out, '"');
  if (!*end) return; /* nearly all text needs no escape */
  g_string_truncate(out, start);
  g_autofree char *valid = g_utf8_make_valid(text, -1);
  json_auto_t *string = json_string(valid);
  json_dump_callback(string, append_dump, out, JSON_ENCODE_ANY);
}

static gboolean is_integer(const char *text) {
  const char *digits = text + (*text == '-');
  if (*digits == '0') return g_str_equal(text, "0");
  return g_ascii_isdigit(*digits) &&
         g_ascii_string_to_signed(text, 10, G_MININT64, G_MAXINT64, NULL, NULL);
}

void json_label(GString *out, const char *label) {
  if (is_integer(label))
    g_string_append(out, label);
  else
    json_text(out, label);
}

void json_open(GString *out, const char *key, char bracket) {
  if (key)
    json_key(out, key);
  else
    json_next(out);
  g_string_append_c(out, bracket);
}

void json_text_item(GString *out, const char *text) {
  json_next(out);
  json_text(out, text);
}

void json_text_member(GString *out, const char *key, const char *text) {
  json_key(out, key);
  json_text(out, text);
}

void json_count_member(GString *out, const char *key, gint64 count) {
  json_key(out, key);
  if (count < 0)
    g_string_append(out, "null");
  else
    append_integer(out, count);
}

char *csv_take_until(const char **rest, const char *separators) {
  GString *item = g_string_new(NULL);
  const char *c = *rest;
  gboolean quoted = *c == '"';
  if (*c == '-') g_string_append_c(item, *c++); /* a sign, and no separator */
  for (c += quoted; *c && (quoted ? *c != '"' || *++c == '"' : !strchr(separators, *c)); c++)
    g_string_append_c(item, *c);
  *rest = c;
  return g_string_free(item, FALSE);
}

char *csv_take_item(const char **rest) {
  char *item = csv_take_until(rest, ",");
  *rest += **rest == ',';
  return item;
}

void csv_quote_from(GString *out, gsize start) {
  const char *text = out->str + start, *plain = text;
  gboolean formula = !g_ascii_isalnum(text[0]) && text[0] && text[1] &&
                     strchr("=+-@\t\r", text[0]) && !is_integer(text);
  while (*plain > '"' ? *plain != ',' && *plain != ';' : *plain == ' ') plain++;
  gboolean quoted = *plain && strpbrk(plain, ",;\"\r\n\t");
  if (formula) g_string_insert_c(out, (gssize)start, '\'');
  if (!quoted) return;
  for (gsize at = start; at < out->len; at++)
    if (out->str[at] == '"') g_string_insert_c(out, (gssize)at++, '"');
  g_string_append_c(g_string_insert_c(out, (gssize)start, '"'), '"');
}

void csv_text(GString *out, const char *text) {
  gsize start = out->len;
  append_text(out, text);
  csv_quote_from(out, start);
}

void csv_next_text(GString *out, const char *text) {
  g_string_append_c(out, ',');
  if (text) csv_text(out, text);
}
