/* The rules' endings, judged for a whole tile of positions at once. */
#pragma once

#include "solve/tile/flood.h"

/* What a referee needs, for each worker. */
typedef struct {
  Word *aids; /* for each piece its forbidden vertices, then what each condition looks up */
  gsize aid_words;
  gboolean floods;    /* it measures distances to or from the axis */
  gboolean asks_game; /* it may call Lua or fill a cache, so only worker 0 may run it */
} RefereeSpace;

typedef struct {
  PursuitGame *game;
  const Geometry *geometry;
  const Layout *layout;
  guint32 strip;
  const Word *aids;
  GError **error; /* once set, rulings mean nothing */

  /* The tile in hand. */
  guint count;                     /* of rows */
  Vertex at[MAX_SLOTS][WORD_BITS]; /* [slot][row]: an index */
  guint8 only_copy[MAX_SLOTS];     /* by piece: 1 + the copy that P.every is looking at, or 0 */

  gsize next_row;
  Vertex next_slots[MAX_SLOTS];
} Referee;

/* Goes on to a multiple of 4, which spares vectorised loops their tails. The extra rows stand on
 * valid indices, and are not allowed. */
#define EACH_ROW(r, referee)                                                                       \
  for (gsize r = 0, r##_end = ((referee)->count + 3) & ~3u; r < r##_end; r++)

/* Sets of positions, by row of the tile. */
typedef struct {
  Word allowed[WORD_BITS];
  Word going_on[WORD_BITS];
  Word ended[3][WORD_BITS]; /* by winner */
} Ruling;

void referee_lay_out(RefereeSpace *space, Arena *arena, const Rules *rules,
                     const Geometry *geometry, guint workers);

/* Readies a referee, whose first members down to `strip` are set, to begin at `row`. */
void referee_start(Referee *referee, const RefereeSpace *space, const FloodSpace *floods,
                   guint worker, gsize row);
void referee_rule_next_tile(Referee *referee, Ruling *ruling);
