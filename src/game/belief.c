#include "game/belief.h"

#include "base/error.h"
#include "game/ending.h"
#include "game/index.h"
#include "game/options.h"
#include "game/placement.h"

#define WHAT "the list of a hidden piece's places"

struct Beliefs {
  Interner sets;    /* of vertices */
  Interner signals; /* their texts */
};

static Beliefs *beliefs_of(PursuitGame *game) {
  if (game->beliefs) return game->beliefs;
  game->beliefs = g_new(Beliefs, 1);
  Region memory = region_for(game->context, WHAT);
  *game->beliefs = (Beliefs){{.memory = memory}, {.memory = region_like(&memory)}};
  return game->beliefs;
}

void beliefs_free(PursuitGame *game) {
  if (!game->beliefs) return;
  interner_clear(&game->beliefs->sets);
  interner_clear(&game->beliefs->signals);
  g_free(game->beliefs);
}

static guint slot_of(const PursuitGame *game) {
  return rules_hidden_piece(game->rules)->slot;
}

static gboolean holds_set(const PursuitGame *game, const State *state) {
  return game->rules->hidden && state->slots[slot_of(game)] >= game->graph->n &&
         state->slots[slot_of(game)] < VERTEX_OFF;
}

VertexList belief_places(const PursuitGame *game, const State *state) {
  const Vertex *slot = &state->slots[slot_of(game)];
  if (!holds_set(game, state)) return (VertexList){(Vertex *)slot, 1};
  gsize size;
  gconstpointer places = interner_get(&game->beliefs->sets, (*slot - game->graph->n) / 2, &size);
  return (VertexList){(Vertex *)places, size / sizeof(Vertex)};
}

gboolean belief_is_pending(const PursuitGame *game, const State *state) {
  return holds_set(game, state) && (state->slots[slot_of(game)] - game->graph->n) % 2;
}

static State with_place(const PursuitGame *game, State state, Vertex place) {
  state.slots[slot_of(game)] = place;
  return state;
}

State belief_sample(const PursuitGame *game, const State *state) {
  return holds_set(game, state) ? with_place(game, *state, belief_places(game, state).items[0])
                                : *state;
}

guint belief_player(const PursuitGame *game, const State *state) {
  const Rules *rules = game->rules;
  if (belief_is_pending(game, state)) return 1 - rules_seeker(rules);
  int piece = placement_next(rules, state);
  return piece == ALL_PLACED ? rules->turns[state->turn].player : rules->fields[piece].about.player;
}

gboolean belief_takes_ply(const PursuitGame *game, const State *state) {
  return placement_next(game->rules, state) == ALL_PLACED && !belief_is_pending(game, state);
}

int belief_compare(const PursuitGame *game, const State *a, const State *b) {
  if (!holds_set(game, a) && !holds_set(game, b)) return state_compare(game->rules, a, b);
  VertexList x = belief_places(game, a), y = belief_places(game, b);
  guint32 i = 0;
  while (i < x.count && i < y.count && x.items[i] == y.items[i]) i++;
  /* Where the lists first differ, the end of one comes before any place. */
  State first = with_place(game, *a, i < x.count ? x.items[i] + 1 : 0);
  State second = with_place(game, *b, i < y.count ? y.items[i] + 1 : 0);
  return state_compare(game->rules, &first, &second);
}

static gboolean store_places(PursuitGame *game, State *state, VertexList places, gboolean pending,
                             GError **error) {
  state->slots[slot_of(game)] = places.items[0];
  if (places.count == 1) return TRUE;
  guint32 number =
      interner_add(&beliefs_of(game)->sets, places.items, places.count * sizeof(Vertex), error);
  if (number == NO_NUMBER) return FALSE;
  state->slots[slot_of(game)] = game->graph->n + 2 * number + pending;
  return TRUE;
}

gboolean belief_signal(PursuitGame *game, const State *state, guint32 *number, GError **error) {
  g_autoptr(GString) value = g_string_new(NULL);
  if (!game->script->signal(game->script_data, game, state, value, error)) return FALSE;
  *number = interner_add(&beliefs_of(game)->signals, value->str, value->len, error);
  return *number != NO_NUMBER;
}

static gboolean find_result(PursuitGame *game, const State *state, int *result, GError **error) {
  const Rules *rules = game->rules;
  const Ending *ending;
  if (!game_ending(game, state, &ending, error)) return FALSE;
  *result = ending ? (int)ending->winner : GAME_GOES_ON;
  if (ending || rules->stuck == STUCK_PASS) return TRUE;
  Options options;
  options_init(&options);
  gboolean can_move = TRUE, done = options_exist(&options, game, state, &can_move, error);
  options_clear(&options);
  if (!can_move) *result = (int)stuck_winner(rules, rules->turns[state->turn].player);
  return done;
}

gboolean belief_observe(PursuitGame *game, const State *state, Observation *observation,
                        GError **error) {
  const Rules *rules = game->rules;
  int result;
  if (!find_result(game, state, &result, error)) return FALSE;
  *observation = result == GAME_GOES_ON ? OBSERVED_NOTHING : (Observation)result;
  if (result != GAME_GOES_ON) return TRUE;
  gboolean seen = FALSE;
  if (rules->seen && !condition_holds(game, rules->seen, state, &seen, error)) return FALSE;
  if (seen) *observation = OBSERVED_PLACE;
  if (!rules->signal) return TRUE;
  if (!belief_signal(game, state, observation, error)) return FALSE;
  *observation += OBSERVED_SIGNAL;
  return TRUE;
}

/* A place with a number that groups it with others. */
typedef struct {
  guint32 group;
  Vertex place;
} GroupedPlace;

static int compare_grouped(gconstpointer left, gconstpointer right) {
  const GroupedPlace *a = left, *b = right;
  if (a->group != b->group) return a->group < b->group ? -1 : 1;
  return (a->place > b->place) - (a->place < b->place);
}

/* Fills `places` from the group that begins at `*next` in the sorted list, and steps past it. */
static VertexList take_group(const GArray *list, guint *next, GArray *places) {
  const GroupedPlace *items = (const GroupedPlace *)(void *)list->data;
  g_array_set_size(places, 0);
  for (guint first = *next; *next < list->len && items[*next].group == items[first].group; ++*next)
    if (*next == first || items[*next].place != items[*next - 1].place)
      g_array_append_val(places, items[*next].place);
  return (VertexList){(Vertex *)(void *)places->data, places->len};
}

/* The places that do not drop out, in order, grouped by their observations. NULL on failure. */
static GArray *observe_all(PursuitGame *game, const State *state, VertexList places,
                           GError **error) {
  g_autoptr(GArray) list = g_array_sized_new(FALSE, FALSE, sizeof(GroupedPlace), places.count);
  g_autoptr(GArray) won = g_array_new(FALSE, FALSE, sizeof(GroupedPlace));
  gboolean placing = placement_next(game->rules, state) != ALL_PLACED;
  for (guint32 i = 0; i < places.count; i++) {
    State one = with_place(game, *state, places.items[i]);
    GroupedPlace item = {OBSERVED_NOTHING, places.items[i]};
    if (!placing && !belief_observe(game, &one, &item.group, error)) return NULL;
    g_array_append_val(item.group == rules_seeker(game->rules) ? won : list, item);
  }
  return list->len ? g_steal_pointer(&list) : g_steal_pointer(&won);
}

gboolean belief_set(PursuitGame *game, State *state, VertexList places, GError **error) {
  state->slots[slot_of(game)] = places.items[0];
  if (places.count == 1) return TRUE;
  g_autoptr(GArray) list = observe_all(game, state, places, error);
  if (!list) return FALSE;
  const GroupedPlace *items = (const GroupedPlace *)(void *)list->data;
  g_autofree Vertex *kept = g_new(Vertex, list->len);
  gboolean pending = FALSE;
  for (guint i = 0; i < list->len; i++) {
    kept[i] = items[i].place;
    pending |= items[i].group != items[0].group || items[i].group == OBSERVED_PLACE;
  }
  return store_places(game, state, (VertexList){kept, list->len}, pending, error);
}

/* Visits the state with each part of `places` that the hider may pick. */
static gboolean each_part(PursuitGame *game, State state, VertexList places, StateVisitor visit,
                          gpointer data, GError **error) {
  state.slots[slot_of(game)] = places.items[0];
  g_autoptr(GArray) list = observe_all(game, &state, places, error);
  if (!list) return FALSE;
  g_array_sort(list, compare_grouped);
  g_autoptr(GArray) scratch = g_array_new(FALSE, FALSE, sizeof(Vertex));
  for (guint next = 0; next < list->len;) {
    gboolean seen = g_array_index(list, GroupedPlace, next).group == OBSERVED_PLACE;
    VertexList group = take_group(list, &next, scratch);
    for (guint32 i = 0, size = seen ? 1 : group.count; i < group.count; i += size)
      if (!store_places(game, &state, (VertexList){group.items + i, size}, FALSE, error) ||
          !visit(&state, data, error))
        return FALSE;
  }
  return TRUE;
}

/* The states that one turn leads to, as the seeker can tell them apart. */
typedef struct {
  PursuitGame *game;
  Region memory;
  StateIndex visible;
  GArray
      *arrivals; /* GroupedPlace, by the number of the visible state; NULL at the seeker's turn */
  guint visited;
} Outcomes;

static gboolean note_outcome(const State *state, gpointer data, GError **error) {
  Outcomes *outcomes = data;
  if (!context_poll(outcomes->game->context, &outcomes->visited, error)) return FALSE;
  GroupedPlace arrival = {state_index_add(&outcomes->visible, state, error),
                          state->slots[slot_of(outcomes->game)]};
  if (arrival.group == NO_NUMBER) return FALSE;
  if (!outcomes->arrivals) return TRUE;
  if (!region_charge(&outcomes->memory, 2 * sizeof arrival, error)) return FALSE;
  g_array_append_val(outcomes->arrivals, arrival);
  return TRUE;
}

static gboolean collect_outcomes(Outcomes *outcomes, const State *state, VertexList places,
                                 GError **error) {
  PursuitGame *game = outcomes->game;
  g_autoptr(MoveFinder) finder = move_finder_new(game);
  for (guint32 i = 0; i < places.count; i++) {
    State one = with_place(game, *state, places.items[i]);
    int result;
    if (!(placement_next(game->rules, &one) == ALL_PLACED
              ? move_finder_play(finder, &one, &result, note_outcome, outcomes, error)
              : placement_each_choice(game, &one, note_outcome, outcomes, error)))
      return FALSE;
  }
  return TRUE;
}

/* The seeker's moves are the same wherever the piece is. */
static gboolean each_seeker_move(Outcomes *outcomes, const State *state, StateVisitor visit,
                                 gpointer data, GError **error) {
  VertexList places = belief_places(outcomes->game, state);
  if (!collect_outcomes(outcomes, state, (VertexList){places.items, 1}, error)) return FALSE;
  for (guint32 number = 0; number < outcomes->visible.count; number++) {
    State after = *state;
    state_index_get(&outcomes->visible, number, &after);
    if (!belief_set(outcomes->game, &after, places, error) || !visit(&after, data, error))
      return FALSE;
  }
  return TRUE;
}

/* The hider picks a move and what the seeker observes after it, both at once. */
static gboolean each_hider_move(Outcomes *outcomes, const State *state, StateVisitor visit,
                                gpointer data, GError **error) {
  g_autoptr(GArray) arrivals = outcomes->arrivals = g_array_new(FALSE, FALSE, sizeof(GroupedPlace));
  g_autoptr(GArray) scratch = g_array_new(FALSE, FALSE, sizeof(Vertex));
  if (!collect_outcomes(outcomes, state, belief_places(outcomes->game, state), error)) return FALSE;
  g_array_sort(arrivals, compare_grouped);
  for (guint next = 0; next < arrivals->len;) {
    State after = *state;
    state_index_get(&outcomes->visible, g_array_index(arrivals, GroupedPlace, next).group, &after);
    if (!each_part(outcomes->game, after, take_group(arrivals, &next, scratch), visit, data, error))
      return FALSE;
  }
  return TRUE;
}

gboolean belief_each_move(PursuitGame *game, const State *state, StateVisitor visit, gpointer data,
                          GError **error) {
  const Rules *rules = game->rules;
  if (belief_is_pending(game, state))
    return each_part(game, *state, belief_places(game, state), visit, data, error);
  Outcomes outcomes = {.game = game, .memory = region_for(game->context, "the list of moves")};
  state_index_init(&outcomes.visible, game, ~rules->hidden, rules->turn_count,
                   outcomes.memory.what);
  gboolean done = belief_player(game, state) == rules_seeker(rules)
                      ? each_seeker_move(&outcomes, state, visit, data, error)
                      : each_hider_move(&outcomes, state, visit, data, error);
  state_index_clear(&outcomes.visible);
  region_clear(&outcomes.memory);
  return done;
}
