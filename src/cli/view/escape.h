/* Writes JSON and CSV into a string. Users' text stays text in both. */
#pragma once

#include <glib.h>

void append_integer(GString *out, gint64 number);

/* Each adds the comma that the object or array open at the end of `out` needs. */
void json_next(GString *out);
void json_key(GString *out, const char *key);

/* NULL is null. */
void json_text(GString *out, const char *text);
/* A number where the label is an integer's usual spelling, and otherwise a string. */
void json_label(GString *out, const char *label);
/* A negative count is null. */
void json_count(GString *out, gint64 count);

/* Quotes where needed, and puts ' before what a spreadsheet would run as a formula. */
void csv_text(GString *out, const char *text);
/* The same after a comma. NULL is an empty cell. */
void csv_next_text(GString *out, const char *text);
