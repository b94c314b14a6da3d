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
#include "solve/hidden/scenes.h"

#define ANY_PLIES (NEVER - 1)
#define SCRATCH_SETS (3 * MAX_TURNS + 4)

typedef struct {
  PursuitGame *game;
  AnswerFunc answer;
  gpointer data;
  Scenes scenes;
  gsize words;
  guint seeker;
  Word *scratch;

  /* The claim in hand. */
  guint goal, prover;
  gboolean forced;       /* the goal can be forced, rather than cannot */
  LIST(Antichain) known; /* by scene: what has been claimed of it */
  LIST(Word) queue;      /* still to be followed, each as | scene | plies | set | */
  GError *error;
} BeliefVerifier;

/* Each of the check_ functions returns whether the claim stands, given those that it queues. */
static gboolean check_moves(BeliefVerifier *verifier, guint32 scene, const Word *set, gint64 plies,
                            Word *scratch);

static gboolean solver_agrees(BeliefVerifier *verifier, const State *state, const Word *set,
                              gint64 plies) {
  gint64 depth;
  return verifier->answer(verifier->data, &(DepthQuery){*state, set, verifier->goal, plies}, &depth,
                          &verifier->error) &&
         (depth != NEVER) == verifier->forced;
}

static gboolean solver_suggests(BeliefVerifier *verifier, guint32 scene, const Word *set,
                                gint64 plies) {
  State state = scenes_state(&verifier->scenes, scene, 0);
  return solver_agrees(verifier, &state, set, plies);
}

static guint player_of(const BeliefVerifier *verifier, guint32 scene) {
  return verifier->game->rules->turns[verifier->scenes.all.items[scene].turn].player;
}

/* The antichains keep the strongest claims, so they hold the complements of the hider's. */
static void make_key(const BeliefVerifier *verifier, const Word *set, Word *key) {
  for (gsize w = 0; w < verifier->words; w++)
    key[w] = set[w] ^ all_if(verifier->prover != verifier->seeker);
}

static gint64 rank_of(const BeliefVerifier *verifier, gint64 plies) {
  return verifier->forced ? plies : -plies;
}

static gboolean queue_claim(BeliefVerifier *verifier, guint32 scene, const Word *set, gint64 plies,
                            Word *key) {
  Region *memory = &verifier->scenes.memory;
  GError **error = &verifier->error;
  gsize words = verifier->words;
  while (verifier->known.count <= scene)
    if (!list_append(&verifier->known, (Antichain){0}, memory, error)) return FALSE;
  Antichain *known = &verifier->known.items[scene];
  gint64 rank = rank_of(verifier, plies);
  make_key(verifier, set, key);
  if ((words == 1 ? antichain_find(known, key, rank, 1)
                  : antichain_find(known, key, rank, words)) != NOT_FOUND)
    return TRUE;
  if (!antichain_add(known, key, rank, 0, words, memory, error) ||
      !list_reserve(&verifier->queue, 2 + words, memory, error))
    return FALSE;
  list_push(&verifier->queue, scene);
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
static gboolean check_part(BeliefVerifier *verifier, guint32 scene, const Word *part, gint64 plies,
                           Word *scratch) {
  if (plies == 0) return !verifier->forced;
  if (player_of(verifier, scene) != verifier->seeker)
    return seeker_has_turn(verifier) ? check_moves(verifier, scene, part, plies, scratch)
                                     : queue_claim(verifier, scene, part, plies, scratch);
  return scenes_move_seeker(&verifier->scenes, scene, part, &verifier->error) &&
         queue_claim(verifier, verifier->scenes.all.items[scene].twin, part, plies, scratch);
}

/* Moves some places of `rest` that look alike to `part`. */
static void take_part(const BeliefVerifier *verifier, guint32 scene, Word *rest, Word *part) {
  gsize words = verifier->words;
  if (!set_intersect(part, rest, scene_set(&verifier->scenes, scene, PLACES_SILENT), words)) {
    const Observation *known = verifier->scenes.all.items[scene].observations;
    gsize first = set_next(rest, 0, words);
    set_bit(part, first);
    for (gsize w = 0; w < words && known[first] != OBSERVED_PLACE; w++)
      EACH_BIT (bit, rest[w]) part[w] |= (Word)(known[w * WORD_BITS + bit] == known[first]) << bit;
  }
  set_remove_all(rest, part, words);
}

/* Whether the game ends at some place of the set with a result that bears the claim out, or with
 * one that does not. */
static gboolean has_ending(const BeliefVerifier *verifier, guint32 scene, const Word *set,
                           gboolean good) {
  const Observation *winners = verifier->scenes.all.items[scene].observations;
  for (gsize w = 0; w < verifier->words; w++)
    EACH_BIT (bit, set[w] & scene_set(&verifier->scenes, scene, PLACES_ENDED)[w]) {
      gboolean reached =
          goal_includes(verifier->game->rules, verifier->goal, winners[w * WORD_BITS + bit]);
      if ((reached == verifier->forced) == good) return TRUE;
    }
  return FALSE;
}

/* The hider picks among the parts of the set. */
static gboolean check_parts(BeliefVerifier *verifier, guint32 scene, const Word *set, gint64 plies,
                            Word *scratch) {
  gsize words = verifier->words;
  Word *rest = scratch, *part = rest + words;
  gboolean picks = verifier->prover != verifier->seeker;
  if (!scenes_observe(&verifier->scenes, scene, set, &verifier->error)) return FALSE;
  if (has_ending(verifier, scene, set, picks)) return picks;
  set_copy(rest, set, words);
  set_remove_all(rest, scene_set(&verifier->scenes, scene, PLACES_ENDED), words);
  while (!verifier->error && !set_is_empty(rest, words)) {
    take_part(verifier, scene, rest, part);
    if (picks && !set_is_empty(rest, words) && !solver_suggests(verifier, scene, part, plies))
      continue;
    gboolean stands = check_part(verifier, scene, part, plies, part + words);
    if (picks || !stands) return stands;
  }
  return !picks;
}

/* Of the scenes from `least` on that the hider's moves lead to, returns the first, and sets `image`
 * to the places there. NO_NUMBER if there is none. `is_last` tells whether no other follows. */
static guint32 find_image(const BeliefVerifier *verifier, guint32 scene, const Word *set,
                          guint32 least, Word *image, gboolean *is_last) {
  const ArrivalRange *moves = verifier->scenes.all.items[scene].hider_moves;
  guint32 first = NO_NUMBER, last = 0;
  for (gsize w = 0; w < verifier->words; w++)
    EACH_BIT (bit, set[w]) {
      ArrivalRange range = moves[w * WORD_BITS + bit];
      const Arrival *arrival = verifier->scenes.arrivals.items + range.first;
      for (const Arrival *end = arrival + range.count; arrival < end; arrival++) {
        last = MAX(last, arrival->scene);
        if (arrival->scene < least || arrival->scene > first) continue;
        if (arrival->scene < first) set_empty(image, verifier->words);
        first = arrival->scene;
        image[arrival->word] |= arrival->bits;
      }
    }
  *is_last = first == last;
  return first;
}

static gboolean check_hider_moves(BeliefVerifier *verifier, guint32 scene, const Word *set,
                                  gint64 left, Word *image) {
  gboolean picks = verifier->prover != verifier->seeker, is_last = FALSE;
  if (!scenes_move_hider(&verifier->scenes, scene, set, &verifier->error)) return FALSE;
  for (guint32 next = 0; !is_last && !verifier->error; next++) {
    next = find_image(verifier, scene, set, next, image, &is_last);
    g_assert(next != NO_NUMBER);
    if (picks && !is_last && !solver_suggests(verifier, next, image, left)) continue;
    gboolean stands = check_parts(verifier, next, image, left, image + verifier->words);
    if (picks || !stands) return stands;
  }
  return !picks;
}

static gboolean check_moves(BeliefVerifier *verifier, guint32 scene, const Word *set, gint64 plies,
                            Word *scratch) {
  gint64 left = plies == ANY_PLIES ? plies : plies - 1;
  if (player_of(verifier, scene) != verifier->seeker)
    return check_hider_moves(verifier, scene, set, left, scratch);
  gboolean picks = verifier->prover == verifier->seeker;
  ArrivalRange moves = verifier->scenes.all.items[scene].moves;
  for (guint32 i = 0; i < moves.count && !verifier->error; i++) {
    guint32 next = verifier->scenes.arrivals.items[moves.first + i].scene;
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
    guint32 scene = verifier->queue.items[at];
    gint64 plies = (gint64)verifier->queue.items[at + 1];
    set_copy(set, &verifier->queue.items[at + 2], words);
    make_key(verifier, set, key);
    const Antichain *known = &verifier->known.items[scene];
    guint32 index = antichain_find(known, key, rank_of(verifier, plies), words);
    gboolean replaced = !set_includes(key, antichain_set(known, index, words), words) ||
                        antichain_ranks(known, words)[index] != rank_of(verifier, plies);
    if (!replaced && (!context_check(verifier->game->context, &verifier->error) ||
                      !check_moves(verifier, scene, set, plies, key) || verifier->error))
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
    guint32 scene = scenes_add(&verifier->scenes, state, &verifier->error);
    return scene != NO_NUMBER && check_parts(verifier, scene, set, plies, verifier->scratch);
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
    region_release(&verifier->scenes.memory, verifier->known.items[i].sets);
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
  scenes_init(&verifier.scenes, game);
  verifier.scratch =
      region_new(&verifier.scenes.memory, Word, SCRATCH_SETS * verifier.words, error);
  gboolean proved = verifier.scratch && prove_value(&verifier, store, error);
  scenes_clear(&verifier.scenes);
  return proved;
}
