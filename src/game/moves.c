#include "game/moves.h"

#include "base/error.h"
#include "game/ending.h"
#include "game/options.h"

struct MoveFinder {
  PursuitGame *game;
  Options options;

  /* The move being put together. */
  const State *before;
  guint piece;
  guint first_option[MAX_SLOTS + 1]; /* by copy */
  guint choice[MAX_SLOTS];           /* by copy: an option, or STAYS */
  gboolean moved;
  StateVisitor visit;
  gpointer data;
};

#define STAYS G_MAXUINT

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

static const Field *field_of_slot(const Rules *rules, guint slot) {
  const Field *field = rules->fields;
  while (slot >= field->slot + field->width) field++;
  return field;
}

/* Copies that move together each write as if alone: their changes to flags merge, and their changes
 * to a variable must agree. */
static gboolean apply_writes(const MoveFinder *finder, const Option *option, State *after,
                             GError **error) {
  const Rules *rules = finder->game->rules;
  for (guint i = 0; i < option->write_count; i++) {
    Write write = g_array_index(finder->options.writes, Write, option->first_write + i);
    guint32 old = finder->before->slots[write.slot], *now = &after->slots[write.slot];
    const Field *variable = field_of_slot(rules, write.slot);
    if (variable->about.kind == PURSUIT_FIELD_VARIABLE && *now != old && write.value != old &&
        *now != write.value)
      return fail_with(error, PURSUIT_ERROR_INPUT,
                       "%s: two copies of %s set %s to different values in one turn",
                       rules->fields[finder->piece].where, rules->fields[finder->piece].about.name,
                       variable->about.name);
    *now = old ^ ((*now ^ old) | (write.value ^ old));
  }
  return TRUE;
}

static gboolean emit_move(MoveFinder *finder, GError **error) {
  const Rules *rules = finder->game->rules;
  const Field *field = &rules->fields[finder->piece];
  State after = *finder->before;
  after.turn = next_turn(rules, after.turn);
  for (guint copy = 0; copy < field->width; copy++) {
    if (finder->choice[copy] == STAYS) continue;
    const Option *option = option_at(finder, finder->choice[copy]);
    after.slots[field->slot + copy] = option->to;
    if (option->write_count && !apply_writes(finder, option, &after, error)) return FALSE;
  }
  sort_copies(&after.slots[field->slot], field->width);
  finder->moved = TRUE;
  return finder->visit(&after, finder->data, error);
}

static gboolean find_options(MoveFinder *finder, guint piece, GError **error) {
  const Field *field = &finder->game->rules->fields[piece];
  finder->piece = piece;
  finder->options.list->len = finder->options.writes->len = 0;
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
static gboolean is_taken(const MoveFinder *finder, guint copies, Vertex vertex) {
  for (guint copy = 0; copy < copies; copy++)
    if (finder->choice[copy] != STAYS && option_at(finder, finder->choice[copy])->to == vertex)
      return TRUE;
  return FALSE;
}

static gboolean stayers_have_no_move(const MoveFinder *finder, guint copies) {
  for (guint copy = 0; copy < copies; copy++)
    for (guint i = finder->first_option[copy]; i < finder->first_option[copy + 1]; i++)
      if (finder->choice[copy] == STAYS && !is_taken(finder, copies, option_at(finder, i)->to))
        return FALSE;
  return TRUE;
}

static gboolean move_every_copy(MoveFinder *finder, guint copy, GError **error) {
  const Field *field = &finder->game->rules->fields[finder->piece];
  gboolean exclusive = has_field(field->avoid, finder->piece);
  if (copy == field->width)
    return (exclusive && !stayers_have_no_move(finder, copy)) || emit_move(finder, error);

  guint begin = finder->first_option[copy], end = finder->first_option[copy + 1];
  /* Twins have the same options, so one order of their choices is enough. */
  guint skipped = begin < end && has_twin_before(finder, copy)
                      ? finder->choice[copy - 1] - finder->first_option[copy - 1]
                      : 0;
  for (guint i = begin + skipped; i < end; i++) {
    if (exclusive && is_taken(finder, copy, option_at(finder, i)->to)) continue;
    finder->choice[copy] = i;
    if (!move_every_copy(finder, copy + 1, error)) return FALSE;
  }
  finder->choice[copy] = STAYS;
  return (begin < end && !exclusive) || move_every_copy(finder, copy + 1, error);
}

gboolean move_finder_play(MoveFinder *finder, const State *state, int *result, StateVisitor visit,
                          gpointer data, GError **error) {
  const Rules *rules = finder->game->rules;
  const Ending *ending;
  if (!game_ending(finder->game, state, &ending, error)) return FALSE;
  *result = ending ? (int)ending->winner : GAME_GOES_ON;
  if (ending) return TRUE;

  finder->before = state;
  finder->visit = visit;
  finder->data = data;
  finder->moved = FALSE;
  const Turn *turn = &rules->turns[state->turn];
  for (FieldSet rest = turn->movers; rest; rest &= rest - 1) {
    if (!find_options(finder, __builtin_ctz(rest), error)) return FALSE;
    if (finder->options.list->len == 0) continue;
    if (!(turn->one ? move_one_copy(finder, error) : move_every_copy(finder, 0, error)))
      return FALSE;
  }
  if (finder->moved) return TRUE;

  if (rules->stuck != STUCK_PASS) {
    *result = (int)stuck_winner(rules, turn->player);
    return TRUE;
  }
  State passed = *state;
  passed.turn = next_turn(rules, state->turn);
  return visit(&passed, data, error);
}
