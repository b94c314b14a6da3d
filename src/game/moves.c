#include "game/moves.h"

#include "base/error.h"
#include "game/ending.h"
#include "game/options.h"
#include "game/placement.h"

struct MoveFinder {
  PursuitGame *game;
  Options options;

  /* The move being put together. */
  const State *before;
  guint piece; /* or NO_MOVER */
  gint64 cost;
  guint first_option[MAX_SLOTS + 1]; /* by copy */
  guint choice[MAX_SLOTS];           /* by copy: an option, or STAYS */
  gboolean moved;
  guint emitted;
  StateVisitor visit;
  gpointer data;
};

#define STAYS G_MAXUINT
#define NO_MOVER G_MAXUINT

MoveFinder *move_finder_new(PursuitGame *game) {
  MoveFinder *finder = g_new0(MoveFinder, 1);
  finder->game = game;
  options_init(&finder->options);
  return finder;
}

void move_finder_free(MoveFinder *finder) {
  options_clear(&finder->options);
  g_free(finder);
}

static const Option *option_at(const MoveFinder *finder, guint index) {
  return &g_array_index(finder->options.list, Option, index);
}

static const Write *writes_of(const MoveFinder *finder, const Option *option) {
  return &g_array_index(finder->options.writes, Write, option->first_write);
}

/* Copies that move together each write as if alone. Their changes to flags merge, and their changes
 * to any other field must agree. */
static gboolean merge_field(const MoveFinder *finder, const Field *field, const Write *writes,
                            State *after, GError **error) {
  const guint32 *old = &finder->before->slots[field->slot];
  guint32 *now = &after->slots[field->slot];
  gboolean was_changed = FALSE, changes = FALSE, agrees = TRUE;
  for (guint i = 0; i < field->width; i++) {
    was_changed |= now[i] != old[i];
    changes |= writes[i].value != old[i];
    agrees &= writes[i].value == now[i];
  }
  if (was_changed && changes && !agrees && field->about.kind != PURSUIT_FIELD_FLAGS) {
    const Field *mover = &finder->game->rules->fields[finder->piece];
    return fail_with(error, PURSUIT_ERROR_INPUT,
                     "%s: two copies of %s set %s to different values in one turn", mover->where,
                     mover->about.name, field->about.name);
  }
  for (guint i = 0; i < field->width; i++)
    now[i] = old[i] ^ ((now[i] ^ old[i]) | (writes[i].value ^ old[i]));
  return TRUE;
}

/* Adds the option's writes to `after` and `written`, and its cost to the move's. */
static gboolean apply_option(MoveFinder *finder, const Option *option, State *after,
                             FieldSet *written, GError **error) {
  const Rules *rules = finder->game->rules;
  for (guint i = 0; i < option->write_count;) {
    const Write *writes = writes_of(finder, option) + i;
    guint field = field_of_slot(rules, writes->slot);
    if (!merge_field(finder, &rules->fields[field], writes, after, error)) return FALSE;
    *written |= (FieldSet)1 << field;
    i += rules->fields[field].width;
  }
  if (!__builtin_add_overflow(finder->cost, option->cost, &finder->cost)) return TRUE;
  const Field *mover = &rules->fields[finder->piece];
  return fail_with(error, PURSUIT_ERROR_LIMIT, "%s: the cost of one move of %s overflows 64 bits",
                   mover->where, mover->about.name);
}

static gboolean emit(MoveFinder *finder, State *after, GError **error) {
  after->turn = next_turn(finder->game->rules, after->turn);
  finder->moved = TRUE;
  return context_poll(finder->game->context, &finder->emitted, error) &&
         finder->visit(after, finder->data, error);
}

static gboolean emit_move(MoveFinder *finder, GError **error) {
  const Rules *rules = finder->game->rules;
  const Field *field = &rules->fields[finder->piece];
  State after = *finder->before;
  FieldSet written = 0;
  finder->cost = 0;
  for (guint copy = 0; copy < field->width; copy++) {
    if (finder->choice[copy] == STAYS) continue;
    const Option *option = option_at(finder, finder->choice[copy]);
    after.slots[field->slot + copy] = option->to;
    if (!apply_option(finder, option, &after, &written, error)) return FALSE;
  }
  /* Each step was allowed alone, but those of several copies can clash. */
  if (written && field->width > 1 && !placement_allows(rules, &after, written))
    return fail_with(error, PURSUIT_ERROR_INPUT,
                     "%s: copies of %s that move at once put two pieces that avoid each other on "
                     "one vertex",
                     field->where, field->about.name);
  for (guint copy = 0; field->takes && copy < field->width; copy++)
    if (finder->choice[copy] != STAYS)
      state_take(rules, &after, finder->piece, after.slots[field->slot + copy]);
  sort_copies(&after.slots[field->slot], field->width);
  return emit(finder, &after, error);
}

static gboolean emit_changes(MoveFinder *finder, GError **error) {
  options_empty(&finder->options);
  if (!options_add_action(&finder->options, finder->game, finder->before, finder->before->turn,
                          error))
    return FALSE;
  for (guint i = 0; i < finder->options.list->len; i++) {
    State after = *finder->before;
    FieldSet written = 0;
    finder->cost = 0;
    if (!apply_option(finder, option_at(finder, i), &after, &written, error) ||
        !emit(finder, &after, error))
      return FALSE;
  }
  return TRUE;
}

static gboolean find_options(MoveFinder *finder, guint piece, GError **error) {
  const Field *field = &finder->game->rules->fields[piece];
  finder->piece = piece;
  options_empty(&finder->options);
  for (guint copy = 0; copy < field->width; copy++) {
    if (!options_add(&finder->options, finder->game, finder->before, piece,
                     finder->before->slots[field->slot + copy], error))
      return FALSE;
    finder->first_option[copy + 1] = finder->options.list->len;
    finder->choice[copy] = STAYS;
  }
  return TRUE;
}

static gboolean has_twin_before(const MoveFinder *finder, guint copy) {
  const Vertex *copies = &finder->before->slots[finder->game->rules->fields[finder->piece].slot];
  return copy > 0 && copies[copy] == copies[copy - 1];
}

static gboolean move_one_copy(MoveFinder *finder, GError **error) {
  for (guint copy = 0; copy < finder->game->rules->fields[finder->piece].width; copy++) {
    if (has_twin_before(finder, copy)) continue;
    for (guint i = finder->first_option[copy]; i < finder->first_option[copy + 1]; i++) {
      finder->choice[copy] = i;
      if (!emit_move(finder, error)) return FALSE;
    }
    finder->choice[copy] = STAYS;
  }
  return TRUE;
}

/* Whether one of the first `copies` copies has chosen to go to `vertex`. */
static gboolean is_claimed(const MoveFinder *finder, guint copies, Vertex vertex) {
  for (guint copy = 0; copy < copies && vertex != VERTEX_OFF; copy++)
    if (finder->choice[copy] != STAYS && option_at(finder, finder->choice[copy])->to == vertex)
      return TRUE;
  return FALSE;
}

static gboolean stayers_have_no_move(const MoveFinder *finder, guint copies) {
  for (guint copy = 0; copy < copies; copy++)
    for (guint i = finder->first_option[copy]; i < finder->first_option[copy + 1]; i++)
      if (finder->choice[copy] == STAYS && !is_claimed(finder, copies, option_at(finder, i)->to))
        return FALSE;
  return TRUE;
}

static gboolean is_random(const MoveFinder *finder) {
  return finder->game->rules->turns[finder->before->turn].is_random;
}

static gboolean move_every_copy(MoveFinder *finder, guint copy, GError **error) {
  const Field *field = &finder->game->rules->fields[finder->piece];
  gboolean exclusive = has_field(field->avoid, finder->piece);
  if (copy == field->width)
    return (exclusive && !stayers_have_no_move(finder, copy)) || emit_move(finder, error);

  guint begin = finder->first_option[copy], end = finder->first_option[copy + 1];
  /* Copies on the same vertex have the same options, so only one order of their choices is tried.
   * In a random turn all orders are, because each adds to the probability. */
  guint skipped = begin < end && has_twin_before(finder, copy) && !is_random(finder)
                      ? finder->choice[copy - 1] - finder->first_option[copy - 1]
                      : 0;
  for (guint i = begin + skipped; i < end; i++) {
    if (exclusive && is_claimed(finder, copy, option_at(finder, i)->to)) continue;
    finder->choice[copy] = i;
    if (!move_every_copy(finder, copy + 1, error)) return FALSE;
  }
  finder->choice[copy] = STAYS;
  return (begin < end && !exclusive) || move_every_copy(finder, copy + 1, error);
}

gboolean move_finder_each_move(MoveFinder *finder, const State *state, StateVisitor visit,
                               gpointer data, GError **error) {
  finder->before = state;
  finder->visit = visit;
  finder->data = data;
  finder->moved = FALSE;
  finder->piece = NO_MOVER;
  const Turn *turn = &finder->game->rules->turns[state->turn];
  if (turn->kind == TURN_ACT) return emit_changes(finder, error);
  for (FieldSet rest = turn->movers; rest; rest &= rest - 1) {
    if (!find_options(finder, __builtin_ctz(rest), error)) return FALSE;
    if (finder->options.list->len == 0) continue;
    if (!(turn->kind == TURN_ONE ? move_one_copy(finder, error)
                                 : move_every_copy(finder, 0, error)))
      return FALSE;
  }
  return TRUE;
}

gboolean move_finder_play(MoveFinder *finder, const State *state, int *result, StateVisitor visit,
                          gpointer data, GError **error) {
  const Rules *rules = finder->game->rules;
  const Ending *ending;
  if (!game_ending(finder->game, state, &ending, error)) return FALSE;
  *result = ending ? (int)ending->winner : GAME_GOES_ON;
  if (ending) return TRUE;

  if (!move_finder_each_move(finder, state, visit, data, error)) return FALSE;
  if (finder->moved) return TRUE;
  if (rules->stuck != STUCK_PASS) {
    *result = (int)stuck_winner(rules, rules->turns[state->turn].player);
    return TRUE;
  }
  State passed = *state;
  finder->piece = NO_MOVER;
  finder->cost = 0;
  return emit(finder, &passed, error);
}

gint64 move_finder_cost(const MoveFinder *finder) {
  return finder->cost;
}

double move_finder_probability(const MoveFinder *finder) {
  double probability = 1;
  if (finder->piece == NO_MOVER || !is_random(finder)) return probability;
  for (guint copy = 0; copy < finder->game->rules->fields[finder->piece].width; copy++) {
    double total = 0;
    for (guint i = finder->first_option[copy]; i < finder->first_option[copy + 1]; i++)
      total += option_at(finder, i)->weight;
    if (finder->choice[copy] != STAYS)
      probability *= option_at(finder, finder->choice[copy])->weight / total;
  }
  return probability;
}

guint move_finder_hops(const MoveFinder *finder, Hop hops[MAX_SLOTS]) {
  if (finder->piece == NO_MOVER) return 0;
  const Field *field = &finder->game->rules->fields[finder->piece];
  guint count = 0;
  for (guint copy = 0; copy < field->width; copy++)
    if (finder->choice[copy] != STAYS)
      hops[count++] = (Hop){finder->piece, finder->before->slots[field->slot + copy],
                            option_at(finder, finder->choice[copy])->to};
  return count;
}
