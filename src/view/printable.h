/* Keeps the names in users' files from acting on a terminal. */
#pragma once

#include <glib.h>

/* Spells out control characters, such as \x1b, and bytes that are not UTF-8. The characters in
 * `kept`, such as "\n", are left as they are. JSON stays valid, and keeps its meaning. */
void make_printable(GString *text, const char *kept);
void make_printable_from(GString *text, gsize start, const char *kept);

/* A printable copy of a name, on one line. */
char *printable_name(const char *name);

typedef enum { COLOUR_PLAIN, COLOUR_CYAN, COLOUR_YELLOW, COLOUR_FAINT, COLOUR_COUNT } Colour;

/* The escape sequence that selects it. */
const char *colour_code(Colour colour);
