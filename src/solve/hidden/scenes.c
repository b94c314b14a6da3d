#include "solve/hidden/scenes.h"

#define ENTRY_BYTES 96 /* a GBytes, and its place in a GHashTable */

void scenes_init(Scenes *scenes, PursuitGame *game) {
  *scenes = (Scenes){.game = game,
                     .budget = {game->context, "the verifier", NULL, 0},
                     .twins = g_hash_table_new_full(g_bytes_hash, g_bytes_equal,
                                                    (GDestroyNotify)g_bytes_unref, NULL),
                     .finder = move_finder_new(game)};
  state_index_init(&scenes->index, game, ~game->rules->hidden, game->rules->turn_count);
  options_init(&scenes->options);
}

void scenes_clear(Scenes *scenes) {
  for (gsize i = 0; i < scenes->all.count; i++) {
    g_free(scenes->all.items[i].observations);
    g_free(scenes->all.items[i].hider_moves);
  }
  g_free(scenes->all.items);
  g_free(scenes->arrivals.items);
  g_hash_table_unref(scenes->twins);
  state_index_clear(&scenes->index);
  move_finder_free(scenes->finder);
  options_clear(&scenes->options);
}

guint32 scenes_add(Scenes *scenes, const State *state, GError **error) {
  if (!list_reserve(&scenes->all, 1, &scenes->budget, error)) return NO_NUMBER;
  guint32 scene = state_index_add(&scenes->index, state, &scenes->budget, error);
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

gboolean scenes_observe(Scenes *scenes, guint32 scene, guint32 place, GError **error) {
  Observation **known = &scenes->all.items[scene].observations, observation;
  if (!*known &&
      !(*known = budget_new(&scenes->budget, Observation, scenes->game->graph->n + 1, error)))
    return FALSE;
  if ((*known)[place]) return TRUE;
  State state = scenes_state(scenes, scene, place);
  if (!belief_observe(scenes->game, &state, &observation, error)) return FALSE;
  (*known)[place] = 1 + observation;
  return TRUE;
}

static gboolean note_arrival(const State *state, gpointer data, GError **error) {
  Scenes *scenes = data;
  const PursuitGame *game = scenes->game;
  Arrival arrival = {scenes_add(scenes, state, error),
                     MIN(state->slots[rules_hidden_piece(game->rules)->slot], game->graph->n)};
  return arrival.scene != NO_NUMBER &&
         list_append(&scenes->arrivals, arrival, &scenes->budget, error) &&
         (scenes->arrivals.count % 65536 || context_check(game->context, error));
}

static gboolean ask_moves(Scenes *scenes, const State *state, ArrivalRange *range, GError **error) {
  int result;
  gsize first = scenes->arrivals.count;
  if (!move_finder_play(scenes->finder, state, &result, note_arrival, scenes, error)) return FALSE;
  *range = (ArrivalRange){first, scenes->arrivals.count - first, TRUE};
  return TRUE;
}

gboolean scenes_move_hider(Scenes *scenes, guint32 scene, guint32 place, GError **error) {
  ArrivalRange **known = &scenes->all.items[scene].hider_moves;
  if (!*known &&
      !(*known = budget_new(&scenes->budget, ArrivalRange, scenes->game->graph->n + 1, error)))
    return FALSE;
  if ((*known)[place].known) return TRUE;
  State state = scenes_state(scenes, scene, place);
  return ask_moves(scenes, &state, &(*known)[place], error);
}

/* Sets `twin` to the first scene that came with this key, which may be `scene` itself. */
static gboolean find_twin(Scenes *scenes, guint32 scene, GArray *words, guint32 *twin,
                          GError **error) {
  gsize size = words->len * sizeof(guint32);
  g_autoptr(GBytes) key = g_bytes_new(words->data, size);
  *twin = GPOINTER_TO_UINT(g_hash_table_lookup(scenes->twins, key)) - 1;
  if (*twin != NO_NUMBER) return TRUE;
  if (!budget_take(&scenes->budget, (double)(size + ENTRY_BYTES), error)) return FALSE;
  g_hash_table_insert(scenes->twins, g_steal_pointer(&key), GUINT_TO_POINTER(1 + (*twin = scene)));
  return TRUE;
}

/* Where every copy of a team must take a plain step, their options tell all that their places do.
 * That spares a team that may go anywhere from listing its moves in every scene. */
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

gboolean scenes_move_seeker(Scenes *scenes, guint32 scene, guint32 place, GError **error) {
  if (scenes->all.items[scene].twin != NO_NUMBER) return TRUE;
  State state = scenes_state(scenes, scene, place);
  guint32 twin;
  if (!find_twin_by_options(scenes, scene, state, &twin, error) ||
      (twin == scene && !find_twin_by_moves(scenes, scene, &state, &twin, error)))
    return FALSE;
  Scene *all = scenes->all.items;
  all[scene].twin = twin == scene ? scene : all[twin].twin;
  all[scene].moves = all[twin].moves;
  return TRUE;
}
