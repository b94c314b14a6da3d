#include "solve/hidden/known_views.h"

#include "solve/hidden/depth_query.h"

#define WHAT "the verifier"

void known_views_init(KnownViews *views, PursuitGame *game) {
  *views = (KnownViews){.game = game,
                        .words = query_words(game),
                        .memory = region_for(game->context, WHAT),
                        .move_keys.memory = region_for(game->context, WHAT),
                        .finder = move_finder_new(game)};
  state_index_init(&views->index, game, ~game->rules->hidden, game->rules->turn_count, WHAT);
  options_init(&views->options);
}

void known_views_clear(KnownViews *views) {
  region_clear(&views->memory);
  interner_clear(&views->move_keys);
  state_index_clear(&views->index);
  move_finder_free(views->finder);
  options_clear(&views->options);
}

guint32 known_views_add(KnownViews *views, const State *state, GError **error) {
  if (!list_reserve(&views->all, 1, &views->memory, error)) return NO_NUMBER;
  guint32 view = state_index_add(&views->index, state, error);
  if (view == views->all.count)
    list_push(&views->all, (KnownView){.turn = state->turn, .twin = NO_NUMBER});
  return view;
}

State known_views_state(const KnownViews *views, guint32 view, guint32 place) {
  State state = {0};
  state_index_get(&views->index, view, &state);
  state.slots[rules_hidden_piece(views->game->rules)->slot] =
      place == views->game->graph->n ? VERTEX_OFF : place;
  return state;
}

gboolean known_views_observe(KnownViews *views, guint32 number, const Word *set, GError **error) {
  KnownView *view = &views->all.items[number];
  if (!view->sets) {
    gsize words = VIEW_SETS * views->words, places = views->game->graph->n + (gsize)1;
    gsize bytes = words * sizeof(Word) + places * sizeof(Observation);
    if (!(view->sets = region_new0(&views->memory, (double)bytes, error))) return FALSE;
    view->observations = (Observation *)(view->sets + words);
  }
  for (gsize w = 0; w < views->words; w++)
    EACH_BIT (bit, set[w] & ~view_set(views, number, PLACES_OBSERVED)[w]) {
      gsize place = w * WORD_BITS + bit;
      State state = known_views_state(views, number, place);
      Observation *observation = &view->observations[place];
      if (!belief_observe(views->game, &state, observation, error)) return FALSE;
      set_bit(view_set(views, number, PLACES_OBSERVED), place);
      if (*observation <= PURSUIT_DRAW) set_bit(view_set(views, number, PLACES_ENDED), place);
      if (*observation == OBSERVED_NOTHING) set_bit(view_set(views, number, PLACES_SILENT), place);
    }
  return TRUE;
}

typedef struct {
  KnownViews *views;
  ArrivalRange range;
} ArrivalLister;

static gboolean note_arrival(const State *state, gpointer data, GError **error) {
  ArrivalLister *lister = data;
  KnownViews *views = lister->views;
  const PursuitGame *game = views->game;
  guint32 place = MIN(state->slots[rules_hidden_piece(game->rules)->slot], game->graph->n);
  Arrival arrival = {known_views_add(views, state, error), place / WORD_BITS, bit_of(place)};
  if (arrival.view == NO_NUMBER || !list_reserve(&views->arrivals, 1, &views->memory, error))
    return FALSE;
  Arrival *last = views->arrivals.items + views->arrivals.count - (lister->range.count > 0);
  if (lister->range.count && last->view == arrival.view && last->word == arrival.word) {
    last->bits |= arrival.bits;
    return TRUE;
  }
  list_push(&views->arrivals, arrival);
  return context_check_at(game->context, ++lister->range.count, error);
}

static gboolean ask_moves(KnownViews *views, const State *state, ArrivalRange *range,
                          GError **error) {
  ArrivalLister lister = {views, {views->arrivals.count, 0}};
  int result;
  gboolean done = move_finder_play(views->finder, state, &result, note_arrival, &lister, error);
  *range = lister.range;
  return done;
}

gboolean known_views_move_hider(KnownViews *views, guint32 view, const Word *set, GError **error) {
  ArrivalRange *moves = views->all.items[view].hider_moves;
  if (!moves && !(views->all.items[view].hider_moves = moves =
                      region_new(&views->memory, ArrivalRange, views->game->graph->n + 1, error)))
    return FALSE;
  Word *moved = view_set(views, view, PLACES_MOVED);
  for (gsize w = 0; w < views->words; w++)
    EACH_BIT (bit, set[w] & ~moved[w]) {
      State state = known_views_state(views, view, w * WORD_BITS + bit);
      if (!ask_moves(views, &state, &moves[w * WORD_BITS + bit], error)) return FALSE;
      moved[w] |= bit_of(bit);
    }
  return TRUE;
}

/* Sets `twin` to the first view that came with this key, which may be `view` itself. */
static gboolean find_twin(KnownViews *views, guint32 view, GArray *words, guint32 *twin,
                          GError **error) {
  guint32 key = interner_add(&views->move_keys, words->data, words->len * sizeof(guint32), error);
  if (key == NO_NUMBER ||
      (key == views->twins.count && !list_append(&views->twins, view, &views->memory, error)))
    return FALSE;
  *twin = views->twins.items[key];
  return TRUE;
}

/* If every copy of a team must take a plain step, its moves depend only on where the copies may go,
 * and not on where they stand. So a team that may go anywhere need not list its moves in every
 * view. */
static gboolean find_twin_by_options(KnownViews *views, guint32 view, State state, guint32 *twin,
                                     GError **error) {
  const Rules *rules = views->game->rules;
  const Turn *turn = &rules->turns[state.turn];
  *twin = view;
  if (turn->kind != TURN_ALL) return TRUE;
  guint piece = __builtin_ctz(turn->movers);
  const Field *team = &rules->fields[piece];
  if (team->avoid) return TRUE;

  g_autoptr(GArray) key = g_array_new(FALSE, FALSE, sizeof(guint32));
  const guint32 mark = NO_NUMBER; /* no list of views begins with it */
  g_array_append_val(key, mark);
  for (guint slot = team->slot; slot < team->slot + team->width; slot++) {
    options_empty(&views->options);
    if (!options_add(&views->options, views->game, &state, piece, state.slots[slot], error))
      return FALSE;
    if (views->options.list->len == 0 || views->options.writes->len > 0) return TRUE;
    for (guint i = 0; i < views->options.list->len; i++)
      g_array_append_val(key, g_array_index(views->options.list, Option, i).to);
    g_array_append_val(key, mark);
  }
  memset(&state.slots[team->slot], 0, team->width * sizeof *state.slots);
  state.slots[rules_hidden_piece(rules)->slot] = 0;
  g_array_append_vals(key, state.slots, rules->slot_count);
  g_array_append_val(key, state.turn);
  return find_twin(views, view, key, twin, error);
}

static int compare_arrivals(const void *left, const void *right) {
  const Arrival *a = left, *b = right;
  return (a->view > b->view) - (a->view < b->view);
}

/* Lists each successor once, and keeps the list only if no earlier view has the same. */
static gboolean find_twin_by_moves(KnownViews *views, guint32 view, const State *state,
                                   guint32 *twin, GError **error) {
  ArrivalRange range;
  if (!ask_moves(views, state, &range, error)) return FALSE;
  Arrival *arrivals = views->arrivals.items + range.first;
  qsort(arrivals, range.count, sizeof *arrivals, compare_arrivals);
  g_autoptr(GArray) key = g_array_new(FALSE, FALSE, sizeof(guint32));
  for (guint32 i = 0; i < range.count; i++) {
    if (key->len && arrivals[i].view == arrivals[key->len - 1].view) continue;
    arrivals[key->len] = arrivals[i];
    g_array_append_val(key, arrivals[i].view);
  }
  if (!find_twin(views, view, key, twin, error)) return FALSE;
  range.count = *twin == view ? key->len : 0;
  views->arrivals.count = range.first + range.count;
  views->all.items[view].moves = range;
  return TRUE;
}

gboolean known_views_move_seeker(KnownViews *views, guint32 view, const Word *set, GError **error) {
  if (views->all.items[view].twin != NO_NUMBER) return TRUE;
  State state = known_views_state(views, view, set_next(set, 0, views->words));
  guint32 twin;
  if (!find_twin_by_options(views, view, state, &twin, error) ||
      (twin == view && !find_twin_by_moves(views, view, &state, &twin, error)))
    return FALSE;
  KnownView *all = views->all.items;
  all[view].twin = twin == view ? view : all[twin].twin;
  all[view].moves = all[twin].moves;
  return TRUE;
}
