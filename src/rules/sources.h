/* The files of one ruleset. Each is read from the disk once, so that every Lua state runs the same
 * text. Any thread may use them. */
#pragma once

#include <glib.h>

typedef struct Sources Sources;

Sources *sources_new(void);
void sources_free(Sources *sources);

/* The file as it was when it was first asked for, or NULL: with an error if it cannot be read, and
 * without one if there was no such file. The result is borrowed. */
GBytes *sources_read(Sources *sources, const char *path, GError **error);

/* Gives a file its text. */
void sources_give(Sources *sources, const char *name, const char *text);
/* The same, and from then on no other file exists, on the disk or among the bundled ones,
 * which are asked for as "<bundled>/NAME.lua". */
void sources_seal(Sources *sources, const char *name, const char *text);
gboolean sources_are_sealed(const Sources *sources);

/* Notes that some Lua state has run this text under this name. */
void sources_note_run(Sources *sources, const char *name, const char *text);

/* As pursuit_ruleset_file(). */
const char *sources_get_run(Sources *sources, guint index, const char **text);
