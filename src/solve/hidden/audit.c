/* A value comes down to claims: that a goal can be forced within so many plies, or that it cannot.
 * The player who stands behind a claim needs one move that keeps it true, which the solver
 * suggests, and must meet every move of the other. The moves and endings all come from the
 * interpreter.
 *
 * Each claim leads to claims with a ply less, so none can rest on itself, unless it says "never".
 * One is not followed if a stronger one is: for the seeker, one about more places; for the hider,
 * fewer. */
#include "solve/hidden/audit.h"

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
} Audit;

/* Each of the check_ functions returns whether the claim stands, given those that it queues. */
static gboolean check_moves(Audit *audit, guint32 scene, const Word *set, gint64 plies,
                            Word *scratch);

static gboolean solver_agrees(Audit *audit, const State *state, const Word *set, gint64 plies) {
  gint64 depth;
  return audit->answer(audit->data, &(Question){*state, set, audit->goal, plies}, &depth,
                       &audit->error) &&
         (depth != NEVER) == audit->forced;
}

static gboolean solver_suggests(Audit *audit, guint32 scene, const Word *set, gint64 plies) {
  State state = scenes_state(&audit->scenes, scene, 0);
  return solver_agrees(audit, &state, set, plies);
}

static guint player_of(const Audit *audit, guint32 scene) {
  return audit->game->rules->turns[audit->scenes.all.items[scene].turn].player;
}

/* The antichains keep the strongest claims, so they hold the complements of the hider's. */
static void make_key(const Audit *audit, const Word *set, Word *key) {
  for (gsize w = 0; w < audit->words; w++) key[w] = set[w] ^ all_if(audit->prover != audit->seeker);
}

static gint64 rank_of(const Audit *audit, gint64 plies) {
  return audit->forced ? plies : -plies;
}

static gboolean queue_claim(Audit *audit, guint32 scene, const Word *set, gint64 plies, Word *key) {
  Region *memory = &audit->scenes.memory;
  GError **error = &audit->error;
  gsize words = audit->words;
  while (audit->known.count <= scene)
    if (!list_append(&audit->known, (Antichain){0}, memory, error)) return FALSE;
  Antichain *known = &audit->known.items[scene];
  gint64 rank = rank_of(audit, plies);
  make_key(audit, set, key);
  if ((words == 1 ? antichain_find(known, key, rank, 1)
                  : antichain_find(known, key, rank, words)) != NOT_FOUND)
    return TRUE;
  if (!antichain_add(known, key, rank, 0, words, memory, error) ||
      !list_reserve(&audit->queue, 2 + words, memory, error))
    return FALSE;
  list_push(&audit->queue, scene);
  list_push(&audit->queue, plies);
  for (gsize w = 0; w < words; w++) list_push(&audit->queue, set[w]);
  return TRUE;
}

static gboolean seeker_has_turn(const Audit *audit) {
  const Rules *rules = audit->game->rules;
  for (guint turn = 0; turn < rules->turn_count; turn++)
    if (rules->turns[turn].player == audit->seeker) return TRUE;
  return FALSE;
}

/* For places that look alike, and where play goes on. */
static gboolean check_part(Audit *audit, guint32 scene, const Word *part, gint64 plies,
                           Word *scratch) {
  if (plies == 0) return !audit->forced;
  if (player_of(audit, scene) != audit->seeker)
    return seeker_has_turn(audit) ? check_moves(audit, scene, part, plies, scratch)
                                  : queue_claim(audit, scene, part, plies, scratch);
  return scenes_move_seeker(&audit->scenes, scene, part, &audit->error) &&
         queue_claim(audit, audit->scenes.all.items[scene].twin, part, plies, scratch);
}

/* Moves some places of `rest` that look alike to `part`. */
static void take_part(const Audit *audit, guint32 scene, Word *rest, Word *part) {
  gsize words = audit->words;
  if (!set_intersect(part, rest, scene_set(&audit->scenes, scene, PLACES_SILENT), words)) {
    const Observation *known = audit->scenes.all.items[scene].observations;
    gsize first = set_next(rest, 0, words);
    set_bit(part, first);
    for (gsize w = 0; w < words && known[first] != OBSERVED_PLACE; w++)
      EACH_BIT (bit, rest[w]) part[w] |= (Word)(known[w * WORD_BITS + bit] == known[first]) << bit;
  }
  set_remove_all(rest, part, words);
}

/* Whether the game ends at some place of the set with a result that bears the claim out, or with
 * one that does not. */
static gboolean has_ending(const Audit *audit, guint32 scene, const Word *set, gboolean good) {
  const Observation *winners = audit->scenes.all.items[scene].observations;
  for (gsize w = 0; w < audit->words; w++)
    EACH_BIT (bit, set[w] & scene_set(&audit->scenes, scene, PLACES_ENDED)[w]) {
      gboolean reached =
          goal_includes(audit->game->rules, audit->goal, winners[w * WORD_BITS + bit]);
      if ((reached == audit->forced) == good) return TRUE;
    }
  return FALSE;
}

/* The hider picks among the parts of the set. */
static gboolean check_parts(Audit *audit, guint32 scene, const Word *set, gint64 plies,
                            Word *scratch) {
  gsize words = audit->words;
  Word *rest = scratch, *part = rest + words;
  gboolean picks = audit->prover != audit->seeker;
  if (!scenes_observe(&audit->scenes, scene, set, &audit->error)) return FALSE;
  if (has_ending(audit, scene, set, picks)) return picks;
  set_copy(rest, set, words);
  set_remove_all(rest, scene_set(&audit->scenes, scene, PLACES_ENDED), words);
  while (!audit->error && !set_is_empty(rest, words)) {
    take_part(audit, scene, rest, part);
    if (picks && !set_is_empty(rest, words) && !solver_suggests(audit, scene, part, plies))
      continue;
    gboolean stands = check_part(audit, scene, part, plies, part + words);
    if (picks || !stands) return stands;
  }
  return !picks;
}

/* Of the scenes from `least` on that the hider's moves lead to, returns the first, and sets `image`
 * to the places there. NO_NUMBER if there is none. `is_last` tells whether no other follows. */
static guint32 find_image(const Audit *audit, guint32 scene, const Word *set, guint32 least,
                          Word *image, gboolean *is_last) {
  const ArrivalRange *moves = audit->scenes.all.items[scene].hider_moves;
  guint32 first = NO_NUMBER, last = 0;
  for (gsize w = 0; w < audit->words; w++)
    EACH_BIT (bit, set[w]) {
      ArrivalRange range = moves[w * WORD_BITS + bit];
      const Arrival *arrival = audit->scenes.arrivals.items + range.first;
      for (const Arrival *end = arrival + range.count; arrival < end; arrival++) {
        last = MAX(last, arrival->scene);
        if (arrival->scene < least || arrival->scene > first) continue;
        if (arrival->scene < first) set_empty(image, audit->words);
        first = arrival->scene;
        image[arrival->word] |= arrival->bits;
      }
    }
  *is_last = first == last;
  return first;
}

static gboolean check_hider_moves(Audit *audit, guint32 scene, const Word *set, gint64 left,
                                  Word *image) {
  gboolean picks = audit->prover != audit->seeker, is_last = FALSE;
  if (!scenes_move_hider(&audit->scenes, scene, set, &audit->error)) return FALSE;
  for (guint32 next = 0; !is_last && !audit->error; next++) {
    next = find_image(audit, scene, set, next, image, &is_last);
    g_assert(next != NO_NUMBER);
    if (picks && !is_last && !solver_suggests(audit, next, image, left)) continue;
    gboolean stands = check_parts(audit, next, image, left, image + audit->words);
    if (picks || !stands) return stands;
  }
  return !picks;
}

static gboolean check_moves(Audit *audit, guint32 scene, const Word *set, gint64 plies,
                            Word *scratch) {
  gint64 left = plies == ANY_PLIES ? plies : plies - 1;
  if (player_of(audit, scene) != audit->seeker)
    return check_hider_moves(audit, scene, set, left, scratch);
  gboolean picks = audit->prover == audit->seeker;
  ArrivalRange moves = audit->scenes.all.items[scene].moves;
  for (guint32 i = 0; i < moves.count && !audit->error; i++) {
    guint32 next = audit->scenes.arrivals.items[moves.first + i].scene;
    if (picks && !solver_suggests(audit, next, set, left)) continue;
    gboolean stands = check_parts(audit, next, set, left, scratch);
    if (picks || !stands) return stands;
  }
  return !picks;
}

static gboolean check_queue(Audit *audit) {
  gsize words = audit->words;
  Word *set = audit->scratch, *key = set + words;
  for (gsize at = 0; at < audit->queue.count; at += 2 + words) {
    guint32 scene = audit->queue.items[at];
    gint64 plies = (gint64)audit->queue.items[at + 1];
    set_copy(set, &audit->queue.items[at + 2], words);
    make_key(audit, set, key);
    const Antichain *known = &audit->known.items[scene];
    guint32 index = antichain_find(known, key, rank_of(audit, plies), words);
    gboolean replaced = !set_includes(key, antichain_set(known, index, words), words) ||
                        antichain_ranks(known, words)[index] != rank_of(audit, plies);
    if (!replaced && (!context_check(audit->game->context, &audit->error) ||
                      !check_moves(audit, scene, set, plies, key) || audit->error))
      return FALSE;
  }
  return TRUE;
}

typedef struct {
  Audit *audit;
  gint64 plies;
  gboolean picks, stands;
} PlacementCheck;

static gboolean check_state(Audit *audit, const State *state, gint64 plies);

/* Stops the walk once the answer is known. */
static gboolean check_placement(const State *state, gpointer data, GError **error G_GNUC_UNUSED) {
  PlacementCheck *check = data;
  Audit *audit = check->audit;
  g_autofree Word *set = question_set_new(audit->game, state);
  if (check->picks && !solver_agrees(audit, state, set, check->plies)) return !audit->error;
  check->stands = check_state(audit, state, check->plies);
  return !check->picks && check->stands && !audit->error;
}

static gboolean check_state(Audit *audit, const State *state, gint64 plies) {
  PursuitGame *game = audit->game;
  if (placement_next(game->rules, state) == ALL_PLACED) {
    g_autofree Word *set = question_set_new(game, state);
    guint32 scene = scenes_add(&audit->scenes, state, &audit->error);
    return scene != NO_NUMBER && check_parts(audit, scene, set, plies, audit->scratch);
  }
  PlacementCheck check = {audit, plies, belief_player(game, state) == audit->prover, FALSE};
  belief_each_move(game, state, check_placement, &check, &audit->error);
  return check.stands;
}

static gboolean reject(const Audit *audit, gint64 plies, GError **error) {
  const Rules *rules = audit->game->rules;
  g_autofree char *within = plies == ANY_PLIES
                                ? g_strdup("")
                                : g_strdup_printf(" within %" G_GINT64_FORMAT " plies", plies);
  return fail_with(
      error, PURSUIT_ERROR_CHECK,
      "verification failed: the solution says that %s %s force a %s%s, but its moves do "
      "not show that",
      rules->players[goal_player(rules, audit->goal)], audit->forced ? "can" : "cannot",
      audit->goal == GOAL_ESCAPE ? "draw" : "win", within);
}

static gboolean prove(Audit *audit, const Store *store, guint goal, gboolean forced, gint64 plies,
                      GError **error) {
  const Rules *rules = audit->game->rules;
  audit->goal = goal;
  audit->forced = forced;
  audit->prover = forced ? goal_player(rules, goal) : 1 - goal_player(rules, goal);
  gboolean stands = check_state(audit, &rules->start, plies) && !audit->error &&
                    check_state(audit, &store->placed, plies) && !audit->error &&
                    check_queue(audit);
  for (gsize i = 0; i < audit->known.count; i++)
    region_release(&audit->scenes.memory, audit->known.items[i].sets);
  audit->known.count = audit->queue.count = 0;
  if (!audit->error) return stands || reject(audit, plies, error);
  g_propagate_error(error, g_steal_pointer(&audit->error));
  return FALSE;
}

static gboolean prove_value(Audit *audit, const Store *store, GError **error) {
  const Rules *rules = audit->game->rules;
  Value value = store->start;
  if (value_is_forced_win(value))
    return prove(audit, store, value.winner, TRUE, MIN(value.plies, rules->limit), error) &&
           (value.plies == 0 || prove(audit, store, value.winner, FALSE, value.plies - 1, error));

  gint64 plies = MIN(rules->limit, ANY_PLIES);
  gboolean escapes = value.winner != rules->endless;
  if (escapes &&
      (value.winner != PURSUIT_DRAW || value.plies > plies || !goal_exists(rules, GOAL_ESCAPE)))
    return fail_with(error, PURSUIT_ERROR_CHECK,
                     "verification failed: the rules allow no such result");
  return prove(audit, store, 0, FALSE, plies, error) &&
         prove(audit, store, 1, FALSE, plies, error) &&
         (!goal_exists(rules, GOAL_ESCAPE) ||
          prove(audit, store, GOAL_ESCAPE, escapes, escapes ? value.plies : plies, error));
}

gboolean audit_start(PursuitGame *game, const Store *store, AnswerFunc answer, gpointer data,
                     GError **error) {
  Audit audit = {.game = game,
                 .answer = answer,
                 .data = data,
                 .words = question_words(game),
                 .seeker = rules_seeker(game->rules)};
  scenes_init(&audit.scenes, game);
  audit.scratch = region_new(&audit.scenes.memory, Word, SCRATCH_SETS * audit.words, error);
  gboolean proved = audit.scratch && prove_value(&audit, store, error);
  scenes_clear(&audit.scenes);
  return proved;
}
