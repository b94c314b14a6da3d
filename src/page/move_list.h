/* The moves of one position, in a form that positions with like moves share. */
#pragma once

#include <pursuit/pursuit.h>

/* In the order of TURN_KINDS in web/table.js. */
typedef enum { LIST_END, LIST_PLACE, LIST_ALL, LIST_ONE, LIST_ACT, LIST_ROLL } MoveListKind;

typedef struct {
  MoveListKind kind;
  guint player, plies;
  guint32 ending;

  const PursuitPosition *position;
  const guint32 *key;
  guint digits;
  GArray *options; /* of PursuitOption, or NULL */

  /* Each element is the key after a move, and then the number of its weight. The best is first. */
  GArray *moves;
} MoveList;

/* Sorts the moves, and appends the list. Returns the new index of the best. */
guint32 move_list_write(GString *out, MoveList *list);
