#include "solve/hidden/arena.h"

#include "game/belief.h"
#include "game/placement.h"

#define CHECK_INTERVAL 65536

gboolean arena_init(HiddenArena *arena, PursuitGame *game, gboolean may_be_off, GError **error) {
  Tables *tables = &arena->tables;
  if (!tables_lower(tables, game, error)) return FALSE;
  Places *places = &arena->places;
  *places = (Places){.tables = tables,
                     .expander = expander_new(tables),
                     .memory = &tables->memory,
                     .seeker = rules_seeker(game->rules),
                     .slot = __builtin_ctz(tables_slots(tables, tables->hidden)),
                     .count = tables->n + (may_be_off || tables->may_be_off & tables->hidden)};
  places->memory->what = "the search for a hidden piece";
  places->words = words_for(places->count);
  for (guint turn = 0; turn < game->rules->turn_count; turn++)
    arena->seeker_turns |= (TurnSet)(tables->plies[turn].player == places->seeker) << turn;
  state_index_init(&arena->index, game, ~tables->hidden, game->rules->turn_count,
                   places->memory->what);
  if (!(places->all = region_new(places->memory, Word, 2 * places->words, error))) return FALSE;
  arena->no_places = places->all + places->words;
  for (guint32 place = 0; place < places->count; place++) set_bit(places->all, place);
  return (arena->partitioner = partitioner_new(places, error)) != NULL;
}

void arena_clear(HiddenArena *arena) {
  g_clear_pointer(&arena->partitioner, partitioner_free);
  g_clear_pointer(&arena->places.expander, expander_free);
  for (guint turn = 0; turn < MAX_TURNS; turn++) hider_moves_clear(&arena->relations[turn]);
  state_index_clear(&arena->index);
  tables_clear(&arena->tables);
}

guint32 arena_add(HiddenArena *arena, const State *state, GError **error) {
  if (!list_reserve(&arena->views, 1, arena->places.memory, error)) return NO_NUMBER;
  guint32 view = state_index_add(&arena->index, state, error);
  if (view == arena->views.count)
    list_push(&arena->views, (VisibleState){.owner = NO_NUMBER, .listed_by = NO_NUMBER});
  return view;
}

/* The hidden piece is given as off the board, where it is in nobody's way. */
static State state_of(const HiddenArena *arena, guint32 view) {
  State state = {0};
  state_index_get(&arena->index, view, &state);
  state.slots[arena->places.slot] = VERTEX_OFF;
  return state;
}

static gboolean stop_at_move(const Successor *successor, gpointer found,
                             GError **error G_GNUC_UNUSED) {
  *(gboolean *)found = !successor->is_pass;
  return FALSE;
}

static gboolean find_mobility(HiddenArena *arena, VisibleState *view, const State *state,
                              Mobility *mobility, GError **error) {
  const Places *places = &arena->places;
  if (view->player != places->seeker) {
    view->relation = hider_moves_get(&arena->relations[state->turn], places, state, error);
    if (view->relation) *mobility = (Mobility){view->relation->stuck, view->relation->faults};
    return view->relation != NULL;
  }
  gboolean can_move = FALSE;
  GError *failure = NULL;
  expander_moves(places->expander, state, stop_at_move, &can_move, &failure);
  view->stuck = !can_move;
  *mobility = (Mobility){can_move ? arena->no_places : places->all,
                         failure ? places->all : arena->no_places};
  return !failure || defer_fault(failure, error);
}

gboolean arena_partition(HiddenArena *arena, guint32 number, GError **error) {
  VisibleState *view = arena_view(arena, number);
  if (view->partition) return TRUE;
  const Rules *rules = arena->tables.rules;
  State state = state_of(arena, number);
  int piece = placement_next(rules, &state);
  view->turn = state.turn;
  view->placing = piece != ALL_PLACED;
  view->player =
      view->placing ? rules->fields[piece].about.player : arena->tables.plies[state.turn].player;
  Mobility mobility;
  if (view->placing)
    view->partition = partition_trivial(arena->partitioner, error);
  else if (find_mobility(arena, view, &state, &mobility, error))
    view->partition = partition_position(arena->partitioner, &state, mobility, error);
  return view->partition != NULL;
}

typedef struct {
  HiddenArena *arena;
  guint32 owner;
  guint32 visited;
} ViewLister;

static gboolean list_state(const State *state, gpointer data, GError **error) {
  ViewLister *lister = data;
  HiddenArena *arena = lister->arena;
  if (++lister->visited % CHECK_INTERVAL == 0 && !context_check(arena->tables.game->context, error))
    return FALSE;
  guint32 view = arena_add(arena, state, error);
  if (view == NO_NUMBER) return FALSE;
  if (arena_view(arena, view)->listed_by == lister->owner) return TRUE;
  if (!list_append(&arena->moves, view, arena->places.memory, error)) return FALSE;
  arena_view(arena, view)->listed_by = lister->owner;
  return TRUE;
}

static gboolean list_successor(const Successor *successor, gpointer data, GError **error) {
  return list_state(&successor->state, data, error);
}

static gboolean list_branches(ViewLister *lister, const HiderMoves *relation, State state,
                              GError **error) {
  for (gsize i = 0; i < relation->branches.count; i++) {
    const State *after = &relation->branches.items[i].after;
    EACH_BIT (slot, relation->slots) state.slots[slot] = after->slots[slot];
    state.turn = after->turn;
    if (!list_state(&state, lister, error)) return FALSE;
  }
  return TRUE;
}

/* Gives `owner`, whose state is `state`, the moves of a view that is like `like`. */
static gboolean list_moves(HiddenArena *arena, guint32 owner, VisibleState like, const State *state,
                           GError **error) {
  ViewLister lister = {arena, owner, 0};
  gsize first = arena->moves.count;
  gboolean listed;
  if (like.placing)
    listed = placement_each_choice(arena->tables.game, state, list_state, &lister, error);
  else if (like.relation)
    listed = list_branches(&lister, like.relation, *state, error);
  else
    listed = expander_moves(arena->places.expander, state, list_successor, &lister, error);
  if (!listed) {
    while (arena->moves.count > first)
      arena_view(arena, arena->moves.items[--arena->moves.count])->listed_by = NO_NUMBER;
    return FALSE;
  }
  VisibleState *view = arena_view(arena, owner);
  view->owner = owner;
  view->first_move = first;
  view->move_count = arena->moves.count - first;
  return context_check(arena->tables.game->context, error);
}

gboolean arena_expand(HiddenArena *arena, guint32 number, GError **error) {
  VisibleState view = *arena_view(arena, number);
  if (view.owner != NO_NUMBER) return TRUE;
  State state = state_of(arena, number);
  guint32 standard = number;
  if (!view.placing && !view.relation && !view.stuck &&
      (!forget_irrelevant(&arena->forgetter, &arena->tables, &state, error) ||
       (standard = arena_add(arena, &state, error)) == NO_NUMBER))
    return FALSE;
  if (arena_view(arena, standard)->owner == NO_NUMBER &&
      !list_moves(arena, standard, view, &state, error))
    return FALSE;
  const VisibleState *shared = arena_view(arena, standard);
  view.owner = shared->owner;
  view.first_move = shared->first_move;
  view.move_count = shared->move_count;
  view.listed_by = arena_view(arena, number)->listed_by;
  *arena_view(arena, number) = view;
  return TRUE;
}

gboolean arena_explain_fault(const HiddenArena *arena, guint32 view, gsize place, GError **error) {
  State state = state_of(arena, view);
  state.slots[arena->places.slot] = place_to_vertex(&arena->places, place);
  Observation observation;
  return belief_observe(arena->tables.game, &state, &observation, error) &&
         explain_fault(arena->tables.game, &state, error);
}
