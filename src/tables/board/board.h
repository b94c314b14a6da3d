/* A game as a board: each piece is a set of vertices, and a move is a pattern that says which
 * vertices it needs and which it changes. A pattern can be made or unmade in any position, so no
 * position's moves are ever stored.
 *
 * Positions are grouped by their material: how many copies of each piece are on the board, the
 * values of the variables, and the turn. Within one material only the pieces' vertices vary, so
 * its moves and conditions are worked out with all else known. One lone piece may be the column
 * piece, whose vertices are the bits of a row. */
#pragma once

#include "base/interner.h"
#include "group/automorphisms.h"
#include "tables/tables.h"

#define MOST_BOARD_PIECES 16
#define MOST_BOARD_WORDS 256

typedef struct MoveSet MoveSet;

typedef enum {
  FORMULA_ANY, /* with no parts it never holds */
  FORMULA_ALL,
  FORMULA_ON,      /* a copy of `a` is on a vertex of `set` */
  FORMULA_NEAR,    /* a copy of `b` is in the ball of a copy of `a`; `set` is [out, in][vertex] */
  FORMULA_ATTACKS, /* one of the `moves` ends on a copy of `b` */
  FORMULA_STUCK,
  FORMULA_ASKED, /* the interpreter judges `asked` */
} FormulaKind;

/* A condition on the pieces' vertices. Equal formulas are one object. */
typedef struct Formula Formula;
struct Formula {
  FormulaKind kind;
  guint16 a, b;
  guint8 negated; /* only a leaf is */
  guint8 cost;    /* the parts are in order of it, cheapest first */
  guint16 unused;
  guint32 part_count;
  const Word *set;
  MoveSet *moves;
  const Condition *asked;
  const Formula *parts[];
};

static inline gboolean formula_is(const Formula *formula, gboolean truth) {
  return formula->kind == (truth ? FORMULA_ALL : FORMULA_ANY) && !formula->part_count;
}

/* Whether a copy of the piece is on the vertex, before the move and after it. */
typedef struct {
  Vertex vertex;
  guint16 piece;
  guint8 before, after;
} Term;

#define SHIFTS_NOTHING ((FieldSet)1 << MOST_BOARD_PIECES)

typedef struct {
  const Formula *guard; /* what the terms could not say, or NULL */
  const Word *columns;  /* those from which it can be made */
  /* Both are PURSUIT_NO_VERTEX if the column piece stays. Off the board, it is in column 0. */
  Vertex column_from, column_to;
  Vertex to; /* for an attack: where the copy ends */
  FieldSet changed;
  /* If all that it changes in the row is that one copy goes to another vertex: that piece's bit,
   * and the difference of the vertices. If it changes nothing there: SHIFTS_NOTHING and 0. Else 0.
   */
  FieldSet shifted;
  gint32 shift;
  guint32 change_count, term_count;
  Term terms[]; /* of the other pieces: first the vertices that are left, then those entered */
} Pattern;

/* With 256, the entries for an empty byte would all compete for one set of the cache. */
#define SOURCES_A_BYTE 258

/* The moves of one piece along fixed edges, which need nothing but room to land. */
typedef struct {
  guint piece;
  FieldSet blockers; /* no edge leads onto these */
  FieldSet victims; /* it stays put on none of these; that would be a capture, which is a pattern */
  Adjacency out, into; /* without loops */
  Word *loops;         /* where it may stay */
  /* [byte of a set][SOURCES_A_BYTE][word]: the vertices with an edge into those. NULL on a large
   * graph. */
  Word *sources;
} Hops;

/* Finds the patterns whose terms fit a row. Each lookup gives those that fit one part of the row,
 * as a set, and the answer is what all the sets have in common. */
typedef struct {
  guint piece;
  int byte;         /* of the piece's set, or -1 for the vertex of a lone piece, where n is off */
  const Word *sets; /* [value][word] */
} Lookup;

#define MOST_LOOKUPS 256
#define SIEVE_BLOCK 4 /* a set of patterns is a multiple of this many words */

typedef struct {
  Lookup *lookups; /* NULL until the sieve is built */
  guint count;
  gsize words;
} Sieve;

/* Equal sets of moves are one object. */
struct MoveSet {
  const Pattern **patterns;
  gsize count;
  Sieve sieves[2];   /* by the position before a move, and by the one after it */
  Hops *hops;        /* or NULL; the column piece's, unless they are joint */
  gboolean is_joint; /* all the copies of a team hop at once, and there are no patterns */
};

/* The moves from one material to another. */
typedef struct {
  guint32 source, target;
  MoveSet *moves; /* NULL for the pass */
} Link;

typedef struct {
  State key; /* a piece's first slot holds the number of its copies on the board, and the rest 0 */
  const Formula *illegal;
  const Formula **terminals; /* beside Tables.terminals */
  int result;                /* if every position ends alike, or else GAME_GOES_ON */
  guint32 first_link, link_count;
  guint32 slice;
} Material;

typedef struct {
  PursuitGame *game;
  const Rules *rules;
  guint32 n;
  gsize words; /* in a set of vertices */
  Region memory;

  int column; /* or NO_PIECE */
  FieldSet teams, joint_teams, excludes[MOST_BOARD_PIECES];
  Word *vertices, *forbidden; /* all of them; and [piece][word] */

  Interner keys; /* of the materials */
  LIST(Material) materials;
  FieldSet may_be_off; /* in some material */
  /* A slice is a set of materials that can all lead to each other. Play only ever goes on to an
   * earlier one. */
  guint32 slice_count, *by_slice, *slice_first;

  /* What only solving needs. */
  Region moves_memory;
  LIST(Link) links;
  Interner sets, formulas, patterns, move_keys;
  LIST(MoveSet *) move_sets; /* by the number of the key */
  LIST(struct Balls) balls;
  gboolean asks; /* some formula needs the interpreter */
} Board;

/* Whether the rules have the shape of a board. Calls no Lua. */
gboolean board_suits(const Tables *tables);
/* The column piece that it would have. */
int board_column(const Tables *tables);

/* Has the materials that play can reach from `root`, or all if that is NULL. It fails with
 * PURSUIT_ERROR_LIMIT if the moves turn out not to suit, and with PURSUIT_ERROR_INPUT at a fault.
 * `board` needs board_clear() even then. */
gboolean board_lower(Board *board, Tables *tables, const State *root, GError **error);
void board_drop_moves(Board *board);
void board_clear(Board *board);

/* The number of the state's material, or NO_NUMBER. A piece yet to be placed counts in full. */
guint32 board_find(const Board *board, const State *state);
gboolean material_holds(const Board *board, const Material *material, const State *state);

/* Whether the rules stay the same when each vertex v becomes images[v]. */
gboolean board_has_symmetry(Board *board, const Tables *tables, const Point *images, gboolean *has,
                            GError **error);

static inline guint material_count(const Board *board, const Material *material, guint piece) {
  return material->key.slots[board->rules->fields[piece].slot];
}

static inline FieldSet material_pieces_off(const Board *board, const Material *material) {
  FieldSet off = 0;
  for (guint piece = 0; piece < board->rules->piece_count; piece++)
    off |= (FieldSet)(material_count(board, material, piece) < board->rules->fields[piece].copies)
           << piece;
  return off;
}

/* Its variables and turn, with every piece off the board. */
static inline State material_state(const Board *board, const Material *material) {
  State state = material->key;
  remove_pieces(board->rules, ~(FieldSet)0, &state);
  return state;
}

/* Whether its positions are all legal and all over, so that they need no table. */
static inline gboolean material_is_over(const Material *material) {
  return material->result != GAME_GOES_ON && formula_is(material->illegal, FALSE);
}

#define EACH_LINK(link, board, material)                                                           \
  for (const Link *link = (board)->links.items + (material)->first_link,                           \
                  *link##_end = link + (material)->link_count;                                     \
       link < link##_end; link++)
