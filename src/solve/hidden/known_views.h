/* What the interpreter has told the verifier so far. A view is a position, with all pieces placed,
 * less the hidden piece. Places are numbered as in a DepthQuery. */
#pragma once

#include "game/belief.h"
#include "game/index.h"
#include "game/options.h"
#include "solve/hidden/sets.h"

/* Where some moves lead: to these `bits` of word `word` of a set of places. */
typedef struct {
  guint32 view, word;
  Word bits;
} Arrival;

typedef struct {
  gsize first; /* in KnownViews.arrivals */
  guint32 count;
} ArrivalRange;

/* A view's sets of places. */
enum {
  PLACES_OBSERVED,
  PLACES_ENDED,
  PLACES_SILENT /* OBSERVED_NOTHING */,
  PLACES_MOVED,
  VIEW_SETS
};

typedef struct {
  guint turn;
  guint32 twin;       /* the first view known to have the same moves; NO_NUMBER until they are */
  ArrivalRange moves; /* the seeker's */
  Word *sets;         /* VIEW_SETS of them; NULL until a place is observed */
  Observation *observations; /* by place */
  ArrivalRange *hider_moves; /* by place; NULL until one is asked */
} KnownView;

typedef struct {
  PursuitGame *game;
  gsize words; /* of a set */
  Region memory;
  StateIndex index;
  LIST(KnownView) all; /* these two move as they grow */
  LIST(Arrival) arrivals;
  Interner move_keys;  /* each determines the moves of a view */
  LIST(guint32) twins; /* by the number of a key: the first view that had it */
  MoveFinder *finder;
  Options options;
} KnownViews;

void known_views_init(KnownViews *views, PursuitGame *game);
void known_views_clear(KnownViews *views);

/* The state's view, or NO_NUMBER on failure. */
guint32 known_views_add(KnownViews *views, const State *state, GError **error);
State known_views_state(const KnownViews *views, guint32 view, guint32 place);

static inline Word *view_set(const KnownViews *views, guint32 view, guint which) {
  return views->all.items[view].sets + which * views->words;
}

/* Each of these fills in what it is named for, at the places of `set` where that is not yet known.
 * The last two need places that have been observed, and where play goes on. */
gboolean known_views_observe(KnownViews *views, guint32 number, const Word *set, GError **error);
gboolean known_views_move_hider(KnownViews *views, guint32 view, const Word *set, GError **error);
gboolean known_views_move_seeker(KnownViews *views, guint32 view, const Word *set, GError **error);
