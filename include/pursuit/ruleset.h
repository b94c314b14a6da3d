/* Rulesets: Lua scripts that say what a game is. */
#pragma once

#include <pursuit/context.h>

G_BEGIN_DECLS

/* A winner is a player, 0 or 1, or this. */
#define PURSUIT_DRAW 2

typedef struct PursuitRuleset PursuitRuleset;

/* Runs a ruleset's file. `name` is a path or a bundled name, with or without ".lua", or the path
 * of a saved solution: see pursuit_file_is_saved(). The ruleset keeps `context` alive, and
 * everything made from it works under that context. Returns NULL with PURSUIT_ERROR_INPUT if there
 * is no such ruleset or it has a mistake, or with PURSUIT_ERROR_LIMIT if it takes too much time or
 * memory. */
PURSUIT_API PursuitRuleset *pursuit_ruleset_load(PursuitContext *context, const char *name,
                                                 GError **error);
/* The same for Lua that is at hand. Messages call it `name`, which must end in ".lua". The files
 * that it loads are sought as if it were a file of that name. */
PURSUIT_API PursuitRuleset *pursuit_ruleset_from_text(PursuitContext *context, const char *name,
                                                      const char *text, GError **error);
/* Releases the caller's reference. The ruleset's games stay valid. NULL is ignored. */
PURSUIT_API void pursuit_ruleset_unref(PursuitRuleset *ruleset);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PursuitRuleset, pursuit_ruleset_unref)

/* The name of bundled ruleset `index`, in name order, or NULL past the last. The text is static. */
PURSUIT_API const char *pursuit_bundled_rulesets(guint index);

/* The name of file `index` among those that the ruleset has loaded so far, from its own onward, or
 * NULL past the last. A bundled file's name starts with "<bundled>/". Sets `text`, which may be
 * NULL, to the Lua that was run. Both are borrowed from the ruleset. */
PURSUIT_API const char *pursuit_ruleset_file(const PursuitRuleset *ruleset, guint index,
                                             const char **text);

/* The game's `name`, or else the name of its file. It is borrowed from the ruleset. */
PURSUIT_API const char *pursuit_ruleset_title(const PursuitRuleset *ruleset);
/* The game's `about`: its rules in words, as one line. It is borrowed. NULL if it has none. */
PURSUIT_API const char *pursuit_ruleset_about(const PursuitRuleset *ruleset);
/* The name of player 0 or 1, or "draw" for PURSUIT_DRAW. It is borrowed from the ruleset. */
PURSUIT_API const char *pursuit_ruleset_winner_name(const PursuitRuleset *ruleset, guint winner);
/* The number that the ruleset's `codes` gives to that winner. */
PURSUIT_API gint64 pursuit_ruleset_winner_code(const PursuitRuleset *ruleset, guint winner);
/* Whether the game builds its own graph. */
PURSUIT_API gboolean pursuit_ruleset_has_board(const PursuitRuleset *ruleset);

typedef enum {
  PURSUIT_PARAM_VERTEX,
  PURSUIT_PARAM_VERTICES,
  PURSUIT_PARAM_INTEGER,
  PURSUIT_PARAM_BOOLEAN,
  PURSUIT_PARAM_CHOICE,
} PursuitParamKind;

/* Only the library makes these, so later releases may add members at the end. */
typedef struct {
  const char *name;
  const char *help;
  PursuitParamKind kind;
  const char *default_value;  /* as a setting would give it; NULL if there is none */
  gint64 min, max;            /* an integer's bounds; G_MININT64 and G_MAXINT64 if it has none */
  const char *const *choices; /* a choice's values, ending with NULL */
} PursuitParam;

/* Parameter `index` in name order, or NULL past the last. It is borrowed from the ruleset. */
PURSUIT_API const PursuitParam *pursuit_ruleset_param(const PursuitRuleset *ruleset, guint index);

G_END_DECLS
