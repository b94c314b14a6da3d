/* The checker's pass over a region, for a game that check/tabled.lua has put in tables. It shares
 * no code with the engine. All the tables are arrays of Numbers, and come from that file. */
#pragma once

#include <lua.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef uint32_t Number;

#define MOST_SLOTS 32
#define NOBODY UINT32_MAX

/* A position is a row and a column. The column is the vertex of one lone piece, or always 0. A row
 * has a slot for each copy of the others. Vertex n holds the copies that are yet to be placed. */
typedef struct {
  Number phase;
  Number
      moved; /* while a team moves one copy at a time: how many have, which are its first slots */
  Number at[MOST_SLOTS];
} Row;

/* `steps` is a relation: for each vertex and for n, a list of vertices in Game.pool. */
typedef struct {
  Number first, end; /* its slots; the column piece has none */
  Number steps;
} Piece;

/* The turns, and then the placements. */
typedef struct {
  Number is_chooser; /* the player whose goal it is has the choice */
  Number movers;     /* a bit for each piece */
  Number together;   /* all the copies of the one piece move, and not just one copy */
  Number next;
  Number wins_if_stuck;
  Number first_test, end_test;
} Phase;

/* The endings are a program for a stack of truths. */
typedef struct {
  enum { RELATED, NONE_OF, ENDING } kind;
  /* RELATED pushes whether `relation` joins a copy of piece a, or else vertex n, to a copy of b.
   * NONE_OF replaces the top a truths. ENDING pops one, and a says whether it wins the goal. */
  Number a, b, relation;
} Test;

typedef struct {
  lua_State *lua; /* for memory and errors */
  Number n, slots, piece_count, turns, column, width, test_count, symmetry_count;
  const Piece *pieces;
  const Phase *phases;
  const Test *tests;
  const Number *pool, *symmetries; /* each of the latter has n + 1 images */
} Game;

/* Zeros that last until the check ends. */
void *allocate(const Game *game, size_t bytes);

/* orbits.c */

/* A symmetry, as permutations to apply in turn. Each is a product of Game.symmetries. */
typedef struct {
  Number length;
  const Number *steps[MOST_SLOTS];
} Path;

typedef struct Group Group;
Group *group_of(const Game *game);
/* Replaces the row with its least image. The slots before `split` and those from it on are not
 * interchangeable, even within one piece. */
void take_least_image(const Game *game, Group *group, Row *row, Number split, Path *path);

/* pass.c */

/* A cell's value is the plies within which the goal is forced, or `never`. A row's values are
 * planes of bits, one for each bit of a value:
 *
 *   | missing | never | plies: `bits` of them | */
typedef struct Node {
  struct Node *next;  /* with the same hash */
  struct Node *later; /* of the file's rows, the one after it */
  uint64_t row[];     /* as far as its last slot, and then its planes: [plane][word] */
} Node;

typedef struct {
  Game game;
  Number bits; /* 0 without distances; otherwise with room to add 1 */
  uint64_t limit;

  Number words, size, row_bytes; /* in a plane, in all planes, and in a node's row */
  uint64_t never, missing;
  Group *group;
  Node **buckets;
  size_t bucket_count, node_count;
  char *slab, *slab_end;
  uint64_t *values, *results; /* scratch, by column */
  bool *truths;
} Pass;

static inline uint64_t *planes_of(const Pass *pass, const Node *node) {
  return (uint64_t *)node->row + (pass->row_bytes + 7) / 8;
}

void pass_begin(Pass *pass);
/* Its planes start as zeros. */
Node *pass_add(Pass *pass, const Row *row);
/* What is wrong with the values of a node, and in which column; or NULL. */
const char *pass_check(Pass *pass, const Node *node, Row *row, Number *column);
uint64_t pass_value(Pass *pass, Row row, Number column);
