/* What the interpreter has told the verifier so far. A scene is a position, with all pieces placed,
 * less the hidden piece. Places are numbered as in a DepthQuery. */
#pragma once

#include "game/belief.h"
#include "game/index.h"
#include "game/options.h"
#include "solve/hidden/sets.h"

/* Where some moves lead: to these `bits` of word `word` of a set of places. */
typedef struct {
  guint32 scene, word;
  Word bits;
} Arrival;

typedef struct {
  gsize first; /* in Scenes.arrivals */
  guint32 count;
} ArrivalRange;

/* A scene's sets of places. */
enum {
  PLACES_OBSERVED,
  PLACES_ENDED,
  PLACES_SILENT /* OBSERVED_NOTHING */,
  PLACES_MOVED,
  SCENE_SETS
};

typedef struct {
  guint turn;
  guint32 twin;       /* the first scene known to have the same moves; NO_NUMBER until they are */
  ArrivalRange moves; /* the seeker's */
  Word *sets;         /* SCENE_SETS of them; NULL until a place is observed */
  Observation *observations; /* by place */
  ArrivalRange *hider_moves; /* by place; NULL until one is asked */
} Scene;

typedef struct {
  PursuitGame *game;
  gsize words; /* of a set */
  Region memory;
  StateIndex index;
  LIST(Scene) all; /* these two move as they grow */
  LIST(Arrival) arrivals;
  Interner move_keys;  /* each determines the moves of a scene */
  LIST(guint32) twins; /* by the number of a key: the first scene that had it */
  MoveFinder *finder;
  Options options;
} Scenes;

void scenes_init(Scenes *scenes, PursuitGame *game);
void scenes_clear(Scenes *scenes);

/* The state's scene, or NO_NUMBER on failure. */
guint32 scenes_add(Scenes *scenes, const State *state, GError **error);
State scenes_state(const Scenes *scenes, guint32 scene, guint32 place);

static inline Word *scene_set(const Scenes *scenes, guint32 scene, guint which) {
  return scenes->all.items[scene].sets + which * scenes->words;
}

/* Each of these fills in what it is named for, at the places of `set` where that is not yet known.
 * The last two need places that have been observed, and where play goes on. */
gboolean scenes_observe(Scenes *scenes, guint32 number, const Word *set, GError **error);
gboolean scenes_move_hider(Scenes *scenes, guint32 scene, const Word *set, GError **error);
gboolean scenes_move_seeker(Scenes *scenes, guint32 scene, const Word *set, GError **error);
