/* Writes JSON and CSV into a string. Users' text stays text in both. */
#pragma once

#include "base/append.h"

/* Each adds the comma that the object or array open at the end of `out` needs. */
void json_next(GString *out);
void json_key(GString *out, const char *key);

/* NULL is null. */
void json_text(GString *out, const char *text);
/* A number where the label is an integer's usual spelling, and otherwise a string. */
void json_label(GString *out, const char *label);

/* These add any comma too. `key` is NULL to open an item of an array. A negative count is null. */
void json_open(GString *out, const char *key, char bracket);
void json_text_item(GString *out, const char *text);
void json_text_member(GString *out, const char *key, const char *text);
void json_count_member(GString *out, const char *key, gint64 count);

/* Takes an item from a list such as `1,"a,b"`, as settings have them, and any comma after it. */
char *csv_take_item(const char **rest);
/* The same for an item that any of the separators ends. That is left in place. */
char *csv_take_until(const char **rest, const char *separators);
/* Quotes where needed, and puts ' before what a spreadsheet would run as a formula. */
void csv_text(GString *out, const char *text);
/* The same for the end of `out`, which holds the bare text from `start` on. */
void csv_quote_from(GString *out, gsize start);
/* As csv_text(), after a comma. NULL is an empty cell. */
void csv_next_text(GString *out, const char *text);
