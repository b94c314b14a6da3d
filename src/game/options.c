#include "game/options.h"

#include "base/error.h"
#include "game/memo.h"
#include "game/placement.h"

typedef struct {
  Options *options;
  PursuitGame *game;
  const State *state;
  guint piece;
  const Field *field; /* NULL for an action */
  Vertex origin;
  gboolean walking;                     /* several steps: list each vertex once */
  const guint32 *to_targets[MAX_SLOTS]; /* for P.toward: the distances to each copy chased */
  guint target_count;
} OptionSearch;

void options_init(Options *options) {
  *options = (Options){.list = g_array_new(FALSE, FALSE, sizeof(Option)),
                       .writes = g_array_new(FALSE, FALSE, sizeof(Write)),
                       .answer = g_array_sized_new(FALSE, FALSE, sizeof(guint32), 1)};
}

void options_clear(Options *options) {
  g_array_unref(options->list);
  g_array_unref(options->writes);
  g_array_unref(options->answer);
  region_clear(&options->memory);
}

/* Makes room for `more` items, which then need no call of GLib each. */
static void reserve(GArray *array, guint *room, guint more) {
  guint length = array->len;
  if (length + more <= *room) return;
  *room = length + more;
  g_array_set_size(array, *room)->len = length;
}

static void push_option(Options *options, Option option) {
  reserve(options->list, &options->list_room, 1);
  g_array_index(options->list, Option, options->list->len++) = option;
}

static inline gboolean is_blocked(const OptionSearch *search, const State *state, Vertex vertex) {
  if (vertex == search->origin || vertex == VERTEX_OFF) return FALSE;
  for (FieldSet rest = search->field->avoid; rest; rest &= rest - 1) {
    const Field *other = &search->game->rules->fields[__builtin_ctz(rest)];
    for (guint s = other->slot; s < other->slot + other->width; s++)
      if (state->slots[s] == vertex) return TRUE;
  }
  return FALSE;
}

static guint32 distance_to_target(const OptionSearch *search, Vertex vertex) {
  guint32 least = GRAPH_UNREACHABLE;
  for (guint i = 0; i < search->target_count; i++)
    least = MIN(least, search->to_targets[i][vertex]);
  return least;
}

/* A step that only moves the copy. */
static inline void add_step(OptionSearch *search, Vertex to) {
  Options *options = search->options;
  if (is_blocked(search, search->state, to) || (search->walking && options->listed[to])) return;
  if (search->walking) options->listed[to] = TRUE;
  push_option(options, (Option){to, options->writes->len, 0, 0, 1});
}

/* A step that sets pieces is judged by where it leaves them, so a piece can push what it avoids. */
static gboolean leaves_pieces_allowed(const OptionSearch *search, Vertex to, const Write *writes,
                                      guint count) {
  const Rules *rules = search->game->rules;
  const Field *mover = search->field;
  State after = *search->state;
  FieldSet written = 0;
  for (guint i = 0; i < count; i++) {
    after.slots[writes[i].slot] = writes[i].value;
    written |= (FieldSet)1 << field_of_slot(rules, writes[i].slot);
  }
  if (mover) {
    Vertex *copy = &after.slots[mover->slot], *last = copy + mover->width - 1;
    while (copy < last && *copy != search->origin) copy++;
    *copy = VERTEX_OFF;
    if (is_blocked(search, &after, to)) return FALSE;
    *copy = to;
  }
  return placement_allows(rules, &after, written);
}

static gboolean is_allowed(const OptionSearch *search, Vertex to, const Write *writes,
                           guint count) {
  const Rules *rules = search->game->rules;
  const Field *last_piece = &rules->fields[rules->piece_count - 1];
  if (count > 0 && writes[0].slot < last_piece->slot + last_piece->width)
    return leaves_pieces_allowed(search, to, writes, count);
  return !search->field || !is_blocked(search, search->state, to);
}

/* `step` is laid out as game/rules.h shows. */
static void add_full_step(OptionSearch *search, const guint32 *step) {
  Options *options = search->options;
  const Write *writes = (const Write *)&step[2];
  Option option = {step[0], options->writes->len, 0, 0, 1};
  guint64 weight = 0;
  for (const Write *pair = writes; pair < writes + step[1]; pair++)
    if (pair->slot < MAX_SLOTS)
      option.write_count++;
    else if (pair->slot < SLOT_WEIGHT_LOW)
      option.cost |= (gint64)pair->value << (pair->slot == SLOT_COST_HIGH ? 32 : 0);
    else
      weight |= (guint64)pair->value << (pair->slot == SLOT_WEIGHT_HIGH ? 32 : 0);
  if (weight) memcpy(&option.weight, &weight, sizeof weight);
  if (!is_allowed(search, option.to, writes, option.write_count)) return;
  push_option(options, option);
  reserve(options->writes, &options->write_room, option.write_count);
  for (guint i = 0; i < option.write_count; i++)
    g_array_index(options->writes, Write, options->writes->len++) = writes[i];
}

static gboolean ask_steps(const OptionSearch *search, Question question, FieldSet sees,
                          StepList *steps, GError **error) {
  PursuitGame *game = search->game;
  if (!search->options->uncached) return memo_steps(game, question, sees, steps, error);
  GArray *answer = search->options->answer;
  answer->len = 0;
  if (!game->script->steps(game->script_data, question, answer, error)) return FALSE;
  const guint32 *words = (const guint32 *)(void *)answer->data;
  *steps = (StepList){words, words + answer->len};
  return TRUE;
}

static gboolean add_scripted_steps(OptionSearch *search, Vertex from, GError **error) {
  const Field *piece = search->field;
  StepList steps;
  if (!ask_steps(search, (Question){piece->function, from, search->state}, piece->sees, &steps,
                 error))
    return FALSE;
  EACH_STEP (step, steps) {
    gboolean only_moves = step[1] == 0 && step[0] != VERTEX_OFF;
    if (!only_moves && search->walking)
      return fail_with(error, PURSUIT_ERROR_INPUT,
                       "%s: %s has a speed above 1, so its moves cannot set variables or pieces, "
                       "have a cost or a weight, or leave the board",
                       piece->where, piece->about.name);
    if (vertex_list_has(piece->forbid, step[0])) continue;
    if (only_moves)
      add_step(search, step[0]);
    else
      add_full_step(search, step);
  }
  return TRUE;
}

static gboolean add_steps(OptionSearch *search, Vertex from, GError **error) {
  Adjacency table = search->game->steps[search->piece].table;
  if (!table.first) return add_scripted_steps(search, from, error);
  guint32 distance = distance_to_target(search, from);
  for (guint32 e = table.first[from]; e < table.first[from + 1]; e++)
    if (search->field->moves != MOVES_TOWARD ||
        distance_to_target(search, table.next[e]) < distance)
      add_step(search, table.next[e]);
  return TRUE;
}

/* A breadth-first search whose queue is the list of options. */
static gboolean add_walks(OptionSearch *search, guint32 speed, GError **error) {
  Options *options = search->options;
  if (!options->listed) {
    options->memory = region_for(search->game->context, "a search for moves");
    options->listed = region_new(&options->memory, guint8, search->game->graph->n, error);
    if (!options->listed) return FALSE;
  }
  search->walking = TRUE;
  guint begin = options->list->len, head = begin;
  gboolean ok = add_steps(search, search->origin, error);
  for (guint32 taken = 1; ok && taken < speed && head < options->list->len; taken++)
    for (guint end = options->list->len; ok && head < end; head++)
      ok = add_steps(search, g_array_index(options->list, Option, head).to, error);
  for (guint i = begin; i < options->list->len; i++)
    options->listed[g_array_index(options->list, Option, i).to] = FALSE;
  search->walking = FALSE;
  return ok;
}

static gboolean find_targets(OptionSearch *search, GError **error) {
  const Field *target = &search->game->rules->fields[search->field->toward];
  for (guint s = target->slot; s < target->slot + copies_on_board(target, search->state); s++) {
    const guint32 *distances = memo_distances(search->game, search->state->slots[s], TRUE, error);
    if (!distances) return FALSE;
    search->to_targets[search->target_count++] = distances;
  }
  return TRUE;
}

/* The option at `stay` was added for `stay = true`. Chance would count it twice if a step that only
 * stays put were listed too. */
static void drop_second_stay(Options *options, guint stay) {
  const Option *list = &g_array_index(options->list, Option, 0);
  for (guint i = stay + 1; i < options->list->len; i++)
    if (list[i].to == list[stay].to && list[i].write_count == 0 && list[i].cost == 0) {
      g_array_remove_index(options->list, stay);
      return;
    }
}

gboolean options_add(Options *options, PursuitGame *game, const State *state, guint piece,
                     Vertex from, GError **error) {
  if (from == VERTEX_OFF) return TRUE;
  OptionSearch search;
  search.options = options;
  search.game = game;
  search.state = state;
  search.piece = piece;
  search.field = &game->rules->fields[piece];
  search.origin = from;
  search.walking = FALSE;
  search.target_count = 0;
  if (search.field->moves == MOVES_TOWARD && !find_targets(&search, error)) return FALSE;
  guint first = options->list->len;
  if (search.field->stay) add_step(&search, from);
  guint32 speed = game->steps[piece].speed;
  if (!(speed == 1 ? add_steps(&search, from, error) : add_walks(&search, speed, error)))
    return FALSE;
  if (search.field->stay && search.field->wanders) drop_second_stay(options, first);
  return TRUE;
}

gboolean options_add_action(Options *options, PursuitGame *game, const State *state, guint turn,
                            GError **error) {
  OptionSearch search = {.options = options, .game = game, .state = state};
  const Turn *action = &game->rules->turns[turn];
  StepList changes;
  if (!ask_steps(&search, (Question){action->function, 0, state}, action->sees, &changes, error))
    return FALSE;
  EACH_STEP (change, changes) add_full_step(&search, change);
  return TRUE;
}

gboolean options_try(Options *options, PursuitGame *game, const State *state, Mover mover,
                     gboolean *is_fault, GError **error) {
  GError *failure = NULL;
  options_empty(options);
  *is_fault = mover.piece == NO_PIECE
                  ? !options_add_action(options, game, state, mover.turn, &failure)
                  : !options_add(options, game, state, mover.piece, mover.from, &failure);
  if (*is_fault) options_empty(options);
  return defer_fault(failure, error);
}

gboolean options_exist(Options *options, PursuitGame *game, const State *state, gboolean *exist,
                       GError **error) {
  const Turn *turn = &game->rules->turns[state->turn];
  options_empty(options);
  if (turn->kind == TURN_ACT && !options_add_action(options, game, state, state->turn, error))
    return FALSE;
  for (FieldSet rest = turn->movers; rest; rest &= rest - 1) {
    guint piece = __builtin_ctz(rest);
    const Field *field = &game->rules->fields[piece];
    for (guint s = field->slot; s < field->slot + field->width && !options->list->len; s++)
      if (!options_add(options, game, state, piece, state->slots[s], error)) return FALSE;
  }
  *exist = options->list->len > 0;
  return TRUE;
}
