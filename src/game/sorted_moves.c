#include "game/sorted_moves.h"

#include "game/index.h"

#define WHAT "remembering moves"
#define MOST_KEPT (1 << 20) /* slots and lists; with more, all are forgotten */
#define SPARE_BYTES 256     /* that must be left for each of those, since other needs come first */

typedef struct {
  StateIndex lists;    /* by the fields on which the moves depend, if there are such lists */
  LIST(guint32) ends;  /* by list: where it ends in `slots` */
  LIST(guint32) slots; /* for each move: those of the same fields, after it */
} TurnMoves;

struct SortedMoves {
  const Rules *rules;
  MoveFinder *finder;
  Region memory;
  gsize kept, most_kept;
  TurnMoves turns[];
};

/* The fields that the turn's moves read or change. None if that is all of them, or is not known. */
static FieldSet fields_in_play(const PursuitGame *game, const Turn *turn) {
  const Rules *rules = game->rules;
  if (turn->function || rules->illegal) return 0;
  FieldSet fields = turn->movers;
  EACH_BIT (piece, turn->movers) {
    const Field *mover = &rules->fields[piece];
    if (!game->steps[piece].table.first) return 0;
    fields |= mover->avoid | mover->bars | mover->takes;
    if (mover->moves == MOVES_TOWARD) fields |= bit_of(mover->toward);
  }
  return fields == lowest_bits(rules->field_count) ? 0 : fields;
}

SortedMoves *sorted_moves_new(PursuitGame *game) {
  const Rules *rules = game->rules;
  SortedMoves *moves = g_malloc0(sizeof *moves + rules->turn_count * sizeof *moves->turns);
  moves->rules = rules;
  moves->finder = move_finder_new(game);
  moves->memory = region_for(game->context, WHAT);
  moves->most_kept = MIN(MOST_KEPT, pursuit_context_memory_left(game->context) / SPARE_BYTES);
  for (guint turn = 0; turn < rules->turn_count; turn++)
    state_index_init(&moves->turns[turn].lists, game, fields_in_play(game, &rules->turns[turn]), 1,
                     WHAT);
  return moves;
}

gboolean sorted_moves_cover(const SortedMoves *moves, guint turn) {
  return moves->turns[turn].lists.format.count > 0;
}

static void forget(SortedMoves *moves) {
  for (TurnMoves *turn = moves->turns; turn < moves->turns + moves->rules->turn_count; turn++) {
    state_index_clear(&turn->lists);
    list_release(&turn->ends, &moves->memory);
    list_release(&turn->slots, &moves->memory);
  }
  moves->kept = 0;
}

void sorted_moves_free(SortedMoves *moves) {
  forget(moves);
  move_finder_free(moves->finder);
  g_free(moves);
}

static gboolean keep_move(const State *after, gpointer data, GError **error) {
  SortedMoves *moves = data;
  TurnMoves *turn = &moves->turns[turn_before(moves->rules, after->turn)];
  const KeyFormat *format = &turn->lists.format;
  if ((moves->kept += format->count) > moves->most_kept ||
      !list_reserve(&turn->slots, format->count, &moves->memory, error))
    return FALSE;
  for (guint i = 0; i < format->count; i++)
    list_push(&turn->slots, after->slots[format->parts[i].slot]);
  return TRUE;
}

static int compare_moves(gconstpointer left, gconstpointer right, gpointer format) {
  return numbers_compare(left, right, ((const KeyFormat *)format)->count);
}

/* The number of the new list, or NO_NUMBER. */
static guint32 add_list(SortedMoves *moves, const State *state) {
  TurnMoves *turn = &moves->turns[state->turn];
  KeyFormat *format = &turn->lists.format;
  gsize begin = turn->slots.count;
  if (++moves->kept > moves->most_kept ||
      !move_finder_each_move(moves->finder, state, keep_move, moves, NULL) ||
      !list_append(&turn->ends, turn->slots.count, &moves->memory, NULL))
    return NO_NUMBER;
  if (turn->slots.count > begin)
    g_qsort_with_data(turn->slots.items + begin,
                      (gint)((turn->slots.count - begin) / format->count),
                      format->count * sizeof(guint32), compare_moves, format);
  return state_index_add(&turn->lists, state, NULL);
}

gboolean sorted_moves_each(SortedMoves *moves, const State *state, StateVisitor visit,
                           gpointer data, GError **error) {
  const TurnMoves *turn = &moves->turns[state->turn];
  const KeyFormat *format = &turn->lists.format;
  guint32 list = state_index_find(&turn->lists, state);
  if (list == NO_NUMBER && (list = add_list(moves, state)) == NO_NUMBER) {
    forget(moves);
    return TRUE;
  }
  State after = *state;
  after.turn = next_turn(moves->rules, state->turn);
  for (guint32 at = list ? turn->ends.items[list - 1] : 0; at < turn->ends.items[list];) {
    for (guint i = 0; i < format->count; i++)
      after.slots[format->parts[i].slot] = turn->slots.items[at++];
    if (!visit(&after, data, error)) return FALSE;
  }
  return TRUE;
}
