/* A game is a ruleset applied to one graph. A position is one moment in it. */
#pragma once

#include <pursuit/graph.h>
#include <pursuit/ruleset.h>

G_BEGIN_DECLS

typedef struct PursuitGame PursuitGame;

/* Runs the ruleset's rules() on `graph`, which is NULL for a ruleset that has a board. `settings`
 * is NULL, or "NAME=VALUE" strings that end with NULL; of two with one name, the later counts. The
 * game keeps the ruleset and the graph alive. Returns NULL with PURSUIT_ERROR_USAGE for a bad
 * setting, PURSUIT_ERROR_INPUT for a mistake in the rules or a graph that does not suit them, or
 * PURSUIT_ERROR_LIMIT. Nothing that the ruleset remembers passes from one game to another. Use the
 * games of one ruleset from one thread at a time. */
PURSUIT_API PursuitGame *pursuit_game_new(PursuitRuleset *ruleset, PursuitGraph *graph,
                                          const char *const *settings, GError **error);
/* Whether the ruleset's latest pursuit_game_new() failed because a piece may not stand where it
 * starts. A search over starts can then go on, as it must not after a mistake in the rules. */
PURSUIT_API gboolean pursuit_ruleset_start_was_barred(const PursuitRuleset *ruleset);
/* Releases the caller's reference to a game, which must not be NULL. Its positions and solutions
 * stay valid. */
PURSUIT_API void pursuit_game_unref(PursuitGame *game);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PursuitGame, pursuit_game_unref)

/* The ruleset that made the game. It is borrowed from the game. */
PURSUIT_API PursuitRuleset *pursuit_game_ruleset(const PursuitGame *game);

/* The graph that the game is played on, or its own board. It is borrowed from the game. */
PURSUIT_API PursuitGraph *pursuit_game_graph(const PursuitGame *game);

/* The value that parameter `index` of the ruleset has in this game, whether it came from a setting,
 * the graph's file or the default. It is written as a setting would give it, and is borrowed from
 * the game. NULL past the last parameter. */
PURSUIT_API const char *pursuit_game_param(const PursuitGame *game, guint index);

typedef enum {
  PURSUIT_FIELD_PIECE,
  PURSUIT_FIELD_TEAM, /* a piece with a `count`, even of 1 */
  PURSUIT_FIELD_VARIABLE,
  PURSUIT_FIELD_FLAGS,
  PURSUIT_FIELD_VERTEX_SET,
  PURSUIT_FIELD_EDGE_SET,
} PursuitFieldKind;

/* One part of a position. Only the library makes these, so members may be added at the end. */
typedef struct {
  const char *name;
  PursuitFieldKind kind;
  guint player;    /* who owns a piece or team; 0 if nobody does */
  gboolean hidden; /* from the other player, who is then called the seeker */
} PursuitField;

/* Field `index`, pieces before variables, or NULL past the last. It is borrowed from the game. */
PURSUIT_API const PursuitField *pursuit_game_field(const PursuitGame *game, guint index);

/* What "turn=" takes for turn `index` of the ruleset, from 0: its player's name, or its number from
 * 1 if that name selects another turn. NULL past the last turn. Free it with g_free(). */
PURSUIT_API char *pursuit_game_turn_name(const PursuitGame *game, guint index);

/* Whether an ending names the vertex as a place to reach. */
PURSUIT_API gboolean pursuit_game_is_goal(const PursuitGame *game, PursuitVertex vertex);

/* Who wins play that never ends, or that outlasts the limit: a player or PURSUIT_DRAW. */
PURSUIT_API guint pursuit_game_endless(const PursuitGame *game);
/* Whether the rules have a way to this result, which is a player or PURSUIT_DRAW. */
PURSUIT_API gboolean pursuit_game_has_result(const PursuitGame *game, guint winner);

/* The ways in which a player or PURSUIT_DRAW comes to be the winner, to follow "if": "mouse reaches
 * 0, or cat cannot move". NULL if there is none. The words are for people, and may change. Free
 * them with g_free(). */
PURSUIT_API char *pursuit_game_describe_result(const PursuitGame *game, guint winner);

typedef struct PursuitPosition PursuitPosition;

/* The start, before any placement. Placing a piece is a move, though it costs no ply. A position
 * never changes, and keeps its game alive. */
PURSUIT_API PursuitPosition *pursuit_position_new(PursuitGame *game);
/* An equal position, with the same plies played and cost paid. */
PURSUIT_API PursuitPosition *pursuit_position_copy(const PursuitPosition *position);
/* Frees a position that any function returned. It must not be NULL. */
PURSUIT_API void pursuit_position_free(PursuitPosition *position);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PursuitPosition, pursuit_position_free)

/* The game that the position is of. It is borrowed from the position. */
PURSUIT_API PursuitGame *pursuit_position_game(const PursuitPosition *position);

/* A changed copy, with a ruleset's `limit` counted afresh. `settings` ends with NULL and holds
 * "cat=2", "cop=1,5", "fuel=3", "keys=1,2", "cut=1-2,2-3" for a set of edges, or "turn=" with a
 * piece, a player or a number from 1. A copy that is off the board is "off". In a list, a label
 * that holds a comma goes in double quotes, as in CSV, and in an edge so does one that holds a
 * hyphen. Returns NULL with PURSUIT_ERROR_USAGE for a setting that cannot be read, or with
 * PURSUIT_ERROR_INPUT for a vertex that the graph lacks or that the rules forbid.
 */
PURSUIT_API PursuitPosition *pursuit_position_with(const PursuitPosition *position,
                                                   const char *const *settings, GError **error);

/* Whether two positions of one game have the same fields and turn. The plies played and the cost
 * paid do not count, so this tells when play repeats. */
PURSUIT_API gboolean pursuit_position_equal(const PursuitPosition *a, const PursuitPosition *b);
/* A hash that agrees with pursuit_position_equal(), for a GHashTable. */
PURSUIT_API guint pursuit_position_hash(const PursuitPosition *position);

/* The player who moves or places next. */
PURSUIT_API guint pursuit_position_player(const PursuitPosition *position);
/* Whether a hidden piece's player is next to pick what the seeker observes. That choice follows a
 * move of the seeker's that may reveal something. It is a move too, though it costs no ply. */
PURSUIT_API gboolean pursuit_position_is_pending(const PursuitPosition *position);
/* The index into the ruleset's `turns`, from 0. */
PURSUIT_API guint pursuit_position_turn(const PursuitPosition *position);
/* The field that is placed next, or -1 once all are placed. */
PURSUIT_API int pursuit_position_placing(const PursuitPosition *position);

/* The vertices of a piece's copies that are on the board, ascending, borrowed from the position.
 * `count` is 0 until the piece is placed, and for a variable. The field must exist.
 * For a hidden piece they are all the vertices where it may be. */
PURSUIT_API const PursuitVertex *pursuit_position_vertices(const PursuitPosition *position,
                                                           guint field, guint *count);
/* The members of a set, ascending: PursuitVertices, to be freed by g_array_unref(). An edge takes
 * two, and unless the graph is directed the lesser comes first. Any other field has none. The field
 * must exist. */
PURSUIT_API GArray *pursuit_position_members(const PursuitPosition *position, guint field);
/* FALSE for a piece that is yet to be placed. The field must exist. */
PURSUIT_API gboolean pursuit_position_is_placed(const PursuitPosition *position, guint field);
/* Whether a copy of the piece is off the board, or for a hidden piece may be. */
PURSUIT_API gboolean pursuit_position_has_off(const PursuitPosition *position, guint field);
/* A field as a setting gives it: "2", "1,5", "1,off". It is "?" for a piece that is not yet placed.
 * The field must exist. Free the text with g_free(). */
PURSUIT_API char *pursuit_position_text(const PursuitPosition *position, guint field);

/* The plies that may still be played under the ruleset's `limit`, or -1 if it has none. */
PURSUIT_API gint64 pursuit_position_plies_left(const PursuitPosition *position);

typedef struct {
  guint field;
  guint copy; /* an index into pursuit_position_vertices() */
  PursuitVertex to;
} PursuitOption;

/* Where each copy that moves in this turn may go, taken alone: PursuitOptions, sorted and without
 * repeats, to be freed by g_array_unref(). A placement and an action have none, and endings are not
 * checked. Sets `together` to whether all the copies move, rather than one. Returns NULL if one of
 * the ruleset's functions fails. */
PURSUIT_API GArray *pursuit_position_options(const PursuitPosition *position, gboolean *together,
                                             GError **error);

/* Sets `ending` to why the game is over, such as "cat meets mouse", or to NULL if it goes on. Free
 * it with g_free(). Returns FALSE if one of the ruleset's functions fails. */
PURSUIT_API gboolean pursuit_position_ending(const PursuitPosition *position, char **ending,
                                             GError **error);

G_END_DECLS
