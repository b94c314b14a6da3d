#pragma once

#include <pursuit/ruleset.h>

#include "rules/vm.h"

struct PursuitRuleset {
  guint references;
  Vm vm;
  int definition;     /* the P.game, in the Lua registry */
  GStringChunk *text; /* owns the strings below */

  const char *title;
  const char *winner_names[3];
  gint64 winner_codes[3];
  gboolean has_board;
  PursuitParam *params;
  guint param_count;
  GString *marks; /* the map letters that its parameters name */

  GPtrArray *files; /* the name and then the text of each file that it has loaded */

  GPtrArray *cache; /* of Compiled, oldest first; NULL until the first game */
};

/* Loads the same text again, into a Lua state in which `print` does nothing. `ruleset` must outlive
 * the copy. */
PursuitRuleset *ruleset_clone(PursuitRuleset *ruleset, GError **error);

/* Brings `files` up to date, after Lua has run that may have loaded some. */
void ruleset_note_files(lua_State *lua, PursuitRuleset *ruleset);
