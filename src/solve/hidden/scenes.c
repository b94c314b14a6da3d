#include "solve/hidden/scenes.h"

#include "solve/hidden/depth_query.h"

#define WHAT "the verifier"

void scenes_init(Scenes *scenes, PursuitGame *game) {
  *scenes = (Scenes){.game = game,
                     .words = query_words(game),
                     .memory = region_for(game->context, WHAT),
                     .move_keys.memory = region_for(game->context, WHAT),
                     .finder = move_finder_new(game)};
  state_index_init(&scenes->index, game, ~game->rules->hidden, game->rules->turn_count, WHAT);
  options_init(&scenes->options);
}

void scenes_clear(Scenes *scenes) {
  region_clear(&scenes->memory);
  interner_clear(&scenes->move_keys);
  state_index_clear(&scenes->index);
  move_finder_free(scenes->finder);
  options_clear(&scenes->options);
}

guint32 scenes_add(Scenes *scenes, const State *state, GError **error) {
  if (!list_reserve(&scenes->all, 1, &scenes->memory, error)) return NO_NUMBER;
  guint32 scene = state_index_add(&scenes->index, state, error);
  if (scene == scenes->all.count)
    list_push(&scenes->all, (Scene){.turn = state->turn, .twin = NO_NUMBER});
  return scene;
}

State scenes_state(const Scenes *scenes, guint32 scene, guint32 place) {
  State state = {0};
  state_index_get(&scenes->index, scene, &state);
  state.slots[rules_hidden_piece(scenes->game->rules)->slot] =
      place == scenes->game->graph->n ? VERTEX_OFF : place;
  return state;
}

gboolean scenes_observe(Scenes *scenes, guint32 number, const Word *set, GError **error) {
  Scene *scene = &scenes->all.items[number];
  if (!scene->sets) {
    gsize words = SCENE_SETS * scenes->words, places = scenes->game->graph->n + (gsize)1;
    gsize bytes = words * sizeof(Word) + places * sizeof(Observation);
    if (!(scene->sets = region_new0(&scenes->memory, (double)bytes, error))) return FALSE;
    scene->observations = (Observation *)(scene->sets + words);
  }
  for (gsize w = 0; w < scenes->words; w++)
    EACH_BIT (bit, set[w] & ~scene_set(scenes, number, PLACES_OBSERVED)[w]) {
      gsize place = w * WORD_BITS + bit;
      State state = scenes_state(scenes, number, place);
      Observation *observation = &scene->observations[place];
      if (!belief_observe(scenes->game, &state, observation, error)) return FALSE;
      set_bit(scene_set(scenes, number, PLACES_OBSERVED), place);
      if (*observation <= PURSUIT_DRAW) set_bit(scene_set(scenes, number, PLACES_ENDED), place);
      if (*observation == OBSERVED_NOTHING)
        set_bit(scene_set(scenes, number, PLACES_SILENT), place);
    }
  return TRUE;
}

typedef struct {
  Scenes *scenes;
  ArrivalRange range;
} ArrivalLister;

static gboolean note_arrival(const State *state, gpointer data, GError **error) {
  ArrivalLister *lister = data;
  Scenes *scenes = lister->scenes;
  const PursuitGame *game = scenes->game;
  guint32 place = MIN(state->slots[rules_hidden_piece(game->rules)->slot], game->graph->n);
  Arrival arrival = {scenes_add(scenes, state, error), place / WORD_BITS, bit_of(place)};
  if (arrival.scene == NO_NUMBER || !list_reserve(&scenes->arrivals, 1, &scenes->memory, error))
    return FALSE;
  Arrival *last = scenes->arrivals.items + scenes->arrivals.count - (lister->range.count > 0);
  if (lister->range.count && last->scene == arrival.scene && last->word == arrival.word) {
    last->bits |= arrival.bits;
    return TRUE;
  }
  list_push(&scenes->arrivals, arrival);
  return context_check_at(game->context, ++lister->range.count, error);
}

static gboolean ask_moves(Scenes *scenes, const State *state, ArrivalRange *range, GError **error) {
  ArrivalLister lister = {scenes, {scenes->arrivals.count, 0}};
  int result;
  gboolean done = move_finder_play(scenes->finder, state, &result, note_arrival, &lister, error);
  *range = lister.range;
  return done;
}

gboolean scenes_move_hider(Scenes *scenes, guint32 scene, const Word *set, GError **error) {
  ArrivalRange *moves = scenes->all.items[scene].hider_moves;
  if (!moves && !(scenes->all.items[scene].hider_moves = moves =
                      region_new(&scenes->memory, ArrivalRange, scenes->game->graph->n + 1, error)))
    return FALSE;
  Word *moved = scene_set(scenes, scene, PLACES_MOVED);
  for (gsize w = 0; w < scenes->words; w++)
    EACH_BIT (bit, set[w] & ~moved[w]) {
      State state = scenes_state(scenes, scene, w * WORD_BITS + bit);
      if (!ask_moves(scenes, &state, &moves[w * WORD_BITS + bit], error)) return FALSE;
      moved[w] |= bit_of(bit);
    }
  return TRUE;
}

/* Sets `twin` to the first scene that came with this key, which may be `scene` itself. */
static gboolean find_twin(Scenes *scenes, guint32 scene, GArray *words, guint32 *twin,
                          GError **error) {
  guint32 key = interner_add(&scenes->move_keys, words->data, words->len * sizeof(guint32), error);
  if (key == NO_NUMBER ||
      (key == scenes->twins.count && !list_append(&scenes->twins, scene, &scenes->memory, error)))
    return FALSE;
  *twin = scenes->twins.items[key];
  return TRUE;
}

/* If every copy of a team must take a plain step, its moves depend only on where the copies may go,
 * and not on where they stand. So a team that may go anywhere need not list its moves in every
 * scene. */
static gboolean find_twin_by_options(Scenes *scenes, guint32 scene, State state, guint32 *twin,
                                     GError **error) {
  const Rules *rules = scenes->game->rules;
  const Turn *turn = &rules->turns[state.turn];
  *twin = scene;
  if (turn->kind != TURN_ALL) return TRUE;
  guint piece = __builtin_ctz(turn->movers);
  const Field *team = &rules->fields[piece];
  if (team->avoid) return TRUE;

  g_autoptr(GArray) key = g_array_new(FALSE, FALSE, sizeof(guint32));
  const guint32 mark = NO_NUMBER; /* no list of scenes begins with it */
  g_array_append_val(key, mark);
  for (guint slot = team->slot; slot < team->slot + team->width; slot++) {
    options_empty(&scenes->options);
    if (!options_add(&scenes->options, scenes->game, &state, piece, state.slots[slot], error))
      return FALSE;
    if (scenes->options.list->len == 0 || scenes->options.writes->len > 0) return TRUE;
    for (guint i = 0; i < scenes->options.list->len; i++)
      g_array_append_val(key, g_array_index(scenes->options.list, Option, i).to);
    g_array_append_val(key, mark);
  }
  memset(&state.slots[team->slot], 0, team->width * sizeof *state.slots);
  state.slots[rules_hidden_piece(rules)->slot] = 0;
  g_array_append_vals(key, state.slots, rules->slot_count);
  g_array_append_val(key, state.turn);
  return find_twin(scenes, scene, key, twin, error);
}

static int compare_arrivals(const void *left, const void *right) {
  const Arrival *a = left, *b = right;
  return (a->scene > b->scene) - (a->scene < b->scene);
}

/* Lists each successor once, and keeps the list only if no earlier scene has the same. */
static gboolean find_twin_by_moves(Scenes *scenes, guint32 scene, const State *state, guint32 *twin,
                                   GError **error) {
  ArrivalRange range;
  if (!ask_moves(scenes, state, &range, error)) return FALSE;
  Arrival *arrivals = scenes->arrivals.items + range.first;
  qsort(arrivals, range.count, sizeof *arrivals, compare_arrivals);
  g_autoptr(GArray) key = g_array_new(FALSE, FALSE, sizeof(guint32));
  for (guint32 i = 0; i < range.count; i++) {
    if (key->len && arrivals[i].scene == arrivals[key->len - 1].scene) continue;
    arrivals[key->len] = arrivals[i];
    g_array_append_val(key, arrivals[i].scene);
  }
  if (!find_twin(scenes, scene, key, twin, error)) return FALSE;
  range.count = *twin == scene ? key->len : 0;
  scenes->arrivals.count = range.first + range.count;
  scenes->all.items[scene].moves = range;
  return TRUE;
}

gboolean scenes_move_seeker(Scenes *scenes, guint32 scene, const Word *set, GError **error) {
  if (scenes->all.items[scene].twin != NO_NUMBER) return TRUE;
  State state = scenes_state(scenes, scene, set_next(set, 0, scenes->words));
  guint32 twin;
  if (!find_twin_by_options(scenes, scene, state, &twin, error) ||
      (twin == scene && !find_twin_by_moves(scenes, scene, &state, &twin, error)))
    return FALSE;
  Scene *all = scenes->all.items;
  all[scene].twin = twin == scene ? scene : all[twin].twin;
  all[scene].moves = all[twin].moves;
  return TRUE;
}
