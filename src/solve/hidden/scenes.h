/* What the interpreter has told the verifier so far. A scene is a position, with all pieces placed,
 * less the hidden piece. Places are numbered as in a Question. */
#pragma once

#include "game/belief.h"
#include "game/index.h"
#include "game/options.h"

/* Where one move leads. */
typedef struct {
  guint32 scene, place;
} Arrival;

typedef struct {
  gsize first; /* in Scenes.arrivals */
  guint32 count;
  guint32 known; /* the members above are set */
} ArrivalRange;

typedef struct {
  guint turn;
  guint32 twin;       /* the first scene known to have the same moves; NO_NUMBER until they are */
  ArrivalRange moves; /* the seeker's */
  Observation *observations; /* by place, plus 1; 0 until asked */
  ArrivalRange *hider_moves; /* by place; NULL until one is asked */
} Scene;

typedef struct {
  PursuitGame *game;
  Budget budget;
  StateIndex index;
  LIST(Scene) all; /* these two move as they grow */
  LIST(Arrival) arrivals;
  GHashTable *twins; /* 1 + a scene, by a GBytes that determines its moves */
  MoveFinder *finder;
  Options options;
} Scenes;

void scenes_init(Scenes *scenes, PursuitGame *game);
void scenes_clear(Scenes *scenes);

/* The state's scene, or NO_NUMBER on failure. */
guint32 scenes_add(Scenes *scenes, const State *state, GError **error);
State scenes_state(const Scenes *scenes, guint32 scene, guint32 place);

/* Each of these fills in what it is named for, if that is not yet known. The seeker's moves are
 * asked with the piece on `place`, where play must go on. */
gboolean scenes_observe(Scenes *scenes, guint32 scene, guint32 place, GError **error);
gboolean scenes_move_hider(Scenes *scenes, guint32 scene, guint32 place, GError **error);
gboolean scenes_move_seeker(Scenes *scenes, guint32 scene, guint32 place, GError **error);
