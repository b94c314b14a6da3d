/* A value comes down to claims: that a goal can be forced within so many plies, or that it cannot.
 * The player who stands behind a claim needs one move that keeps it true, which the solver
 * suggests, and must meet every move of the other. The moves and endings all come from the
 * interpreter.
 *
 * Each claim leads to claims with a ply less, so none can rest on itself, unless it says "never".
 * One is not followed if a stronger one is: for the seeker, one about more places; for the hider,
 * fewer. */
#include "solve/hidden/verify.h"

#include "base/error.h"
#include "game/placement.h"
#include "solve/hidden/antichain.h"
#include "solve/hidden/known_views.h"

#define ANY_PLIES (NEVER - 1)
#define SCRATCH_SETS (3 * MAX_TURNS + 4)

typedef struct {
  PursuitGame *game;
  AnswerFunc answer;
  gpointer data;
  KnownViews views;
  gsize words;
  guint seeker;
  Word *scratch;

  /* The claim in hand. */
  guint goal, prover;
  gboolean forced;       /* the goal can be forced, rather than cannot */
  LIST(Antichain) known; /* by view: what has been claimed of it */
  LIST(Word) queue;      /* still to be followed, each as | view | plies | set | */
  GError *error;
} BeliefVerifier;

/* Each of the check_ functions returns whether the claim stands, given those that it queues. */
static gboolean check_moves(BeliefVerifier *verifier, guint32 view, const Word *set, gint64 plies,
                            Word *scratch);

static gboolean solver_agrees(BeliefVerifier *verifier, const State *state, const Word *set,
                              gint64 plies) {
  gint64 depth;
  return verifier->answer(verifier->data, &(DepthQuery){*state, set, verifier->goal, plies}, &depth,
                          &verifier->error) &&
         (depth != NEVER) == verifier->forced;
}

static gboolean solver_suggests(BeliefVerifier *verifier, guint32 view, const Word *set,
                                gint64 plies) {
  State state = known_views_state(&verifier->views, view, 0);
  return solver_agrees(verifier, &state, set, plies);
}

static guint player_of(const BeliefVerifier *verifier, guint32 view) {
  return verifier->game->rules->turns[verifier->views.all.items[view].turn].player;
}

/* The antichains keep the strongest claims, so they hold the complements of the hider's. */
static void make_key(const BeliefVerifier *verifier, const Word *set, Word *key) {
  for (gsize w = 0; w < verifier->words; w++)
    key[w] = set[w] ^ all_if(verifier->prover != verifier->seeker);
}

static gint64 rank_of(const BeliefVerifier *verifier, gint64 plies) {
  return verifier->forced ? plies : -plies;
}

static gboolean queue_claim(BeliefVerifier *verifier, guint32 view, const Word *set, gint64 plies,
                            Word *key) {
  Region *memory = &verifier->views.memory;
  GError **error = &verifier->error;
  gsize words = verifier->words;
  while (verifier->known.count <= view)
    if (!list_append(&verifier->known, (Antichain){0}, memory, error)) return FALSE;
  Antichain *known = &verifier->known.items[view];
  gint64 rank = rank_of(verifier, plies);
  make_key(verifier, set, key);
  if ((words == 1 ? antichain_find(known, key, rank, 1)
                  : antichain_find(known, key, rank, words)) != NOT_FOUND)
    return TRUE;
  if (!antichain_add(known, key, rank, 0, words, memory, error) ||
      !list_reserve(&verifier->queue, 2 + words, memory, error))
    return FALSE;
  list_push(&verifier->queue, view);
  list_push(&verifier->queue, plies);
  for (gsize w = 0; w < words; w++) list_push(&verifier->queue, set[w]);
  return TRUE;
}

static gboolean seeker_has_turn(const BeliefVerifier *verifier) {
  const Rules *rules = verifier->game->rules;
  for (guint turn = 0; turn < rules->turn_count; turn++)
    if (rules->turns[turn].player == verifier->seeker) return TRUE;
  return FALSE;
}

/* For places that look alike, and where play goes on. */
static gboolean check_part(BeliefVerifier *verifier, guint32 view, const Word *part, gint64 plies,
                           Word *scratch) {
  if (plies == 0) return !verifier->forced;
  if (player_of(verifier, view) != verifier->seeker)
    return seeker_has_turn(verifier) ? check_moves(verifier, view, part, plies, scratch)
                                     : queue_claim(verifier, view, part, plies, scratch);
  return known_views_move_seeker(&verifier->views, view, part, &verifier->error) &&
         queue_claim(verifier, verifier->views.all.items[view].twin, part, plies, scratch);
}

/* Moves some places of `rest` that look alike to `part`. */
static void take_part(const BeliefVerifier *verifier, guint32 view, Word *rest, Word *part) {
  gsize words = verifier->words;
  if (!set_intersect(part, rest, view_set(&verifier->views, view, PLACES_SILENT), words)) {
    const Observation *known = verifier->views.all.items[view].observations;
    gsize first = set_next(rest, 0, words);
    set_bit(part, first);
    for (gsize w = 0; w < words && known[first] != OBSERVED_PLACE; w++)
      EACH_BIT (bit, rest[w]) part[w] |= (Word)(known[w * WORD_BITS + bit] == known[first]) << bit;
  }
  set_remove_all(rest, part, words);
}

/* Whether the game ends at some place of the set with a result that bears the claim out, or with
 * one that does not. */
static gboolean has_ending(const BeliefVerifier *verifier, guint32 view, const Word *set,
                           gboolean good) {
  const Observation *winners = verifier->views.all.items[view].observations;
  for (gsize w = 0; w < verifier->words; w++)
    EACH_BIT (bit, set[w] & view_set(&verifier->views, view, PLACES_ENDED)[w]) {
      gboolean reached =
          goal_includes(verifier->game->rules, verifier->goal, winners[w * WORD_BITS + bit]);
      if ((reached == verifier->forced) == good) return TRUE;
    }
  return FALSE;
}

/* The hider picks among the parts of the set. */
static gboolean check_parts(BeliefVerifier *verifier, guint32 view, const Word *set, gint64 plies,
                            Word *scratch) {
  gsize words = verifier->words;
  Word *rest = scratch, *part = rest + words;
  gboolean picks = verifier->prover != verifier->seeker;
  if (!known_views_observe(&verifier->views, view, set, &verifier->error)) return FALSE;
  if (has_ending(verifier, view, set, picks)) return picks;
  set_copy(rest, set, words);
  set_remove_all(rest, view_set(&verifier->views, view, PLACES_ENDED), words);
  while (!verifier->error && !set_is_empty(rest, words)) {
    take_part(verifier, view, rest, part);
    if (picks && !set_is_empty(rest, words) && !solver_suggests(verifier, view, part, plies))
      continue;
    gboolean stands = check_part(verifier, view, part, plies, part + words);
    if (picks || !stands) return stands;
  }
  return !picks;
}

/* Of the views from `least` on that the hider's moves lead to, returns the first, and sets `image`
 * to the places there. NO_NUMBER if there is none. `is_last` tells whether no other follows. */
static guint32 find_image(const BeliefVerifier *verifier, guint32 view, const Word *set,
                          guint32 least, Word *image, gboolean *is_last) {
  const ArrivalRange *moves = verifier->views.all.items[view].hider_moves;
  guint32 first = NO_NUMBER, last = 0;
  for (gsize w = 0; w < verifier->words; w++)
    EACH_BIT (bit, set[w]) {
      ArrivalRange range = moves[w * WORD_BITS + bit];
      const Arrival *arrival = verifier->views.arrivals.items + range.first;
      for (const Arrival *end = arrival + range.count; arrival < end; arrival++) {
        last = MAX(last, arrival->view);
        if (arrival->view < least || arrival->view > first) continue;
        if (arrival->view < first) set_empty(image, verifier->words);
        first = arrival->view;
        image[arrival->word] |= arrival->bits;
      }
    }
  *is_last = first == last;
  return first;
}

static gboolean check_hider_moves(BeliefVerifier *verifier, guint32 view, const Word *set,
                                  gint64 left, Word *image) {
  gboolean picks = verifier->prover != verifier->seeker, is_last = FALSE;
  if (!known_views_move_hider(&verifier->views, view, set, &verifier->error)) return FALSE;
  for (guint32 next = 0; !is_last && !verifier->error; next++) {
    next = find_image(verifier, view, set, next, image, &is_last);
    g_assert(next != NO_NUMBER);
    if (picks && !is_last && !solver_suggests(verifier, next, image, left)) continue;
    gboolean stands = check_parts(verifier, next, image, left, image + verifier->words);
    if (picks || !stands) return stands;
  }
  return !picks;
}

static gboolean check_moves(BeliefVerifier *verifier, guint32 view, const Word *set, gint64 plies,
                            Word *scratch) {
  gint64 left = plies == ANY_PLIES ? plies : plies - 1;
  if (player_of(verifier, view) != verifier->seeker)
    return check_hider_moves(verifier, view, set, left, scratch);
  gboolean picks = verifier->prover == verifier->seeker;
  ArrivalRange moves = verifier->views.all.items[view].moves;
  for (guint32 i = 0; i < moves.count && !verifier->error; i++) {
    guint32 next = verifier->views.arrivals.items[moves.first + i].view;
    if (picks && !solver_suggests(verifier, next, set, left)) continue;
    gboolean stands = check_parts(verifier, next, set, left, scratch);
    if (picks || !stands) return stands;
  }
  return !picks;
}

static gboolean check_queue(BeliefVerifier *verifier) {
  gsize words = verifier->words;
  Word *set = verifier->scratch, *key = set + words;
  for (gsize at = 0; at < verifier->queue.count; at += 2 + words) {
    guint32 view = verifier->queue.items[at];
    gint64 plies = (gint64)verifier->queue.items[at + 1];
    set_copy(set, &verifier->queue.items[at + 2], words);
    make_key(verifier, set, key);
    const Antichain *known = &verifier->known.items[view];
    guint32 index = antichain_find(known, key, rank_of(verifier, plies), words);
    gboolean replaced = !set_includes(key, antichain_set(known, index, words), words) ||
                        antichain_ranks(known, words)[index] != rank_of(verifier, plies);
    if (!replaced && (!context_check(verifier->game->context, &verifier->error) ||
                      !check_moves(verifier, view, set, plies, key) || verifier->error))
      return FALSE;
  }
  return TRUE;
}

typedef struct {
  BeliefVerifier *verifier;
  gint64 plies;
  gboolean picks, stands;
} PlacementCheck;

static gboolean check_state(BeliefVerifier *verifier, const State *state, gint64 plies);

/* Stops the walk once the answer is known. */
static gboolean check_placement(const State *state, gpointer data, GError **error G_GNUC_UNUSED) {
  PlacementCheck *check = data;
  BeliefVerifier *verifier = check->verifier;
  g_autofree Word *set = query_set_new(verifier->game, state);
  if (check->picks && !solver_agrees(verifier, state, set, check->plies)) return !verifier->error;
  check->stands = check_state(verifier, state, check->plies);
  return !check->picks && check->stands && !verifier->error;
}

static gboolean check_state(BeliefVerifier *verifier, const State *state, gint64 plies) {
  PursuitGame *game = verifier->game;
  if (placement_next(game->rules, state) == ALL_PLACED) {
    g_autofree Word *set = query_set_new(game, state);
    guint32 view = known_views_add(&verifier->views, state, &verifier->error);
    return view != NO_NUMBER && check_parts(verifier, view, set, plies, verifier->scratch);
  }
  PlacementCheck check = {verifier, plies, belief_player(game, state) == verifier->prover, FALSE};
  belief_each_move(game, state, check_placement, &check, &verifier->error);
  return check.stands;
}

static gboolean reject(const BeliefVerifier *verifier, gint64 plies, GError **error) {
  const Rules *rules = verifier->game->rules;
  g_autofree char *within = plies == ANY_PLIES
                                ? g_strdup("")
                                : g_strdup_printf(" within %" G_GINT64_FORMAT " plies", plies);
  return fail_with(
      error, PURSUIT_ERROR_CHECK,
      "verification failed: the solution says that %s %s force a %s%s, but its moves do "
      "not show that",
      rules->players[goal_player(rules, verifier->goal)], verifier->forced ? "can" : "cannot",
      verifier->goal == GOAL_ESCAPE ? "draw" : "win", within);
}

static gboolean prove(BeliefVerifier *verifier, const Store *store, guint goal, gboolean forced,
                      gint64 plies, GError **error) {
  const Rules *rules = verifier->game->rules;
  verifier->goal = goal;
  verifier->forced = forced;
  verifier->prover = forced ? goal_player(rules, goal) : 1 - goal_player(rules, goal);
  gboolean stands = check_state(verifier, &rules->start, plies) && !verifier->error &&
                    check_state(verifier, &store->placed, plies) && !verifier->error &&
                    check_queue(verifier);
  for (gsize i = 0; i < verifier->known.count; i++)
    region_release(&verifier->views.memory, verifier->known.items[i].sets);
  verifier->known.count = verifier->queue.count = 0;
  if (!verifier->error) return stands || reject(verifier, plies, error);
  g_propagate_error(error, g_steal_pointer(&verifier->error));
  return FALSE;
}

static gboolean prove_value(BeliefVerifier *verifier, const Store *store, GError **error) {
  const Rules *rules = verifier->game->rules;
  Value value = store->start;
  if (value_is_forced_win(value))
    return prove(verifier, store, value.winner, TRUE, MIN(value.plies, rules->limit), error) &&
           (value.plies == 0 ||
            prove(verifier, store, value.winner, FALSE, value.plies - 1, error));

  gint64 plies = MIN(rules->limit, ANY_PLIES);
  gboolean escapes = value.winner != rules->endless;
  if (escapes &&
      (value.winner != PURSUIT_DRAW || value.plies > plies || !goal_exists(rules, GOAL_ESCAPE)))
    return fail_with(error, PURSUIT_ERROR_CHECK,
                     "verification failed: the rules allow no such result");
  return prove(verifier, store, 0, FALSE, plies, error) &&
         prove(verifier, store, 1, FALSE, plies, error) &&
         (!goal_exists(rules, GOAL_ESCAPE) ||
          prove(verifier, store, GOAL_ESCAPE, escapes, escapes ? value.plies : plies, error));
}

gboolean verify_beliefs(PursuitGame *game, const Store *store, AnswerFunc answer, gpointer data,
                        GError **error) {
  BeliefVerifier verifier = {.game = game,
                             .answer = answer,
                             .data = data,
                             .words = query_words(game),
                             .seeker = rules_seeker(game->rules)};
  known_views_init(&verifier.views, game);
  verifier.scratch = region_new(&verifier.views.memory, Word, SCRATCH_SETS * verifier.words, error);
  gboolean proved = verifier.scratch && prove_value(&verifier, store, error);
  known_views_clear(&verifier.views);
  return proved;
}
