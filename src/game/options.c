#include "game/options.h"

#include "base/error.h"
#include "game/ending.h"
#include "game/findings.h"
#include "game/memo.h"
#include "game/placement.h"

typedef struct {
  Options *options;
  PursuitGame *game;
  const State *state;
  guint piece;
  const Field *field; /* NULL for an action */
  Vertex origin;
  gboolean walking;                      /* several steps: list each vertex once */
  const guint32 *to_targets[MAX_COPIES]; /* for P.toward: the distances to each copy chased */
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

/* Filling it in place spares the processor from waiting for a copy. */
static inline Option *push_option(Options *options) {
  reserve(options->list, &options->list_room, 1);
  Option *option = &g_array_index(options->list, Option, options->list->len++);
  return memset(option, 0, sizeof *option);
}

static inline gboolean is_blocked(const OptionSearch *search, const State *state, Vertex vertex) {
  if (vertex == search->origin || vertex == VERTEX_OFF) return FALSE;
  for (FieldSet rest = search->field->avoid; rest; rest &= rest - 1)
    if (has_copy_on(&search->game->rules->fields[__builtin_ctz(rest)], state, vertex)) return TRUE;
  return FALSE;
}

/* A set bars a step by what it holds before the move. It never bars staying put. */
static inline gboolean is_barred(const OptionSearch *search, Vertex from, Vertex to) {
  for (FieldSet rest = search->field->bars; rest && to != from && to != VERTEX_OFF;
       rest &= rest - 1) {
    const Field *set = &search->game->rules->fields[__builtin_ctz(rest)];
    guint32 member = member_between(set, from, to);
    if (member != NO_MEMBER && flag_is_raised(set, search->state, member)) return TRUE;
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
  Option *option = push_option(options);
  option->to = to;
  option->first_write = options->writes->len;
  option->weight = 1;
}

/* A step that sets pieces is judged by where it leaves them, so a piece can push what it avoids.
 * The copy that moves has been lifted out of `after`. */
static gboolean leaves_pieces_allowed(const OptionSearch *search, Vertex to, State after,
                                      FieldSet written) {
  const Field *mover = search->field;
  if (mover && (copies_on_board(mover, &after) == mover->copies || is_blocked(search, &after, to) ||
                (to != VERTEX_OFF && !add_copy(mover, &after, to))))
    return FALSE;
  return placement_allows(search->game->rules, &after, written);
}

static void push_writes(Options *options, const Rules *rules, const State *after,
                        FieldSet written) {
  reserve(options->writes, &options->write_room, MAX_SLOTS);
  for (; written; written &= written - 1) {
    const Field *field = &rules->fields[__builtin_ctz(written)];
    for (guint s = field->slot; s < field->slot + field->width; s++)
      g_array_index(options->writes, Write, options->writes->len++) = (Write){s, after->slots[s]};
  }
}

static gboolean guard_holds(const OptionSearch *search, const Condition *guard, gboolean *holds,
                            GError **error) {
  PursuitGame *game = search->game;
  FieldSet outer = game->judging_guards;
  if (search->field) game->judging_guards |= (FieldSet)1 << search->piece;
  gboolean judged = condition_holds(game, guard, search->state, holds, error);
  game->judging_guards = outer;
  return judged;
}

/* Whether the copies that the step removes are there. That rules out most jumps at once. */
static gboolean finds_its_victims(const Rules *rules, const State *state, const guint32 *step) {
  EACH_PAIR (pair, step)
    if (pair->slot >= SLOT_REMOVE && pair->slot < SLOT_REMOVE + rules->piece_count &&
        !has_copy_on(&rules->fields[changed_field(*pair)], state, pair->value))
      return FALSE;
  return TRUE;
}

/* `step` is laid out as game/rules.h shows. */
static gboolean add_full_step(OptionSearch *search, const guint32 *step, GError **error) {
  Options *options = search->options;
  const Rules *rules = search->game->rules;
  if (!finds_its_victims(rules, search->state, step)) return TRUE;
  Option option = {step[0], options->writes->len, .weight = 1};
  State after = *search->state;
  if (search->field) remove_copy(search->field, &after, search->origin);
  FieldSet written = 0, relative = 0;
  guint64 weight = 0;
  const Condition *guard = NULL;
  EACH_PAIR (pair, step)
    if (pair->slot < MAX_SLOTS) {
      after.slots[pair->slot] = pair->value;
      written |= (FieldSet)1 << field_of_slot(rules, pair->slot);
    } else if (pair->slot < SLOT_WEIGHT_LOW) {
      option.cost |= (gint64)pair->value << (pair->slot == SLOT_COST_HIGH ? 32 : 0);
    } else if (pair->slot < SLOT_GUARD) {
      weight |= (guint64)pair->value << (pair->slot == SLOT_WEIGHT_HIGH ? 32 : 0);
    } else if (pair->slot == SLOT_GUARD) {
      guard = game_guard(search->game, pair->value);
    } else {
      if (!state_change(rules, &after, *pair)) return TRUE;
      relative |= (FieldSet)1 << changed_field(*pair);
      if (rules->fields[changed_field(*pair)].about.kind == PURSUIT_FIELD_VARIABLE)
        option.added_to |= (FieldSet)1 << changed_field(*pair);
    }
  if (weight) memcpy(&option.weight, &weight, sizeof weight);
  written |= relative;
  gboolean exists = written && (guint)__builtin_ctz(written) < rules->piece_count
                        ? leaves_pieces_allowed(search, option.to, after, written)
                        : !search->field || !is_blocked(search, search->state, option.to);
  if (exists && guard && !guard_holds(search, guard, &exists, error)) return FALSE;
  if (!exists) return TRUE;
  if (search->walking) {
    add_step(search, option.to);
    return TRUE;
  }
  push_writes(options, rules, &after, written);
  option.write_count = options->writes->len - option.first_write;
  *push_option(options) = option;
  return TRUE;
}

/* A guarded answer serves many positions, so it is always remembered. */
gboolean options_ask(Options *options, PursuitGame *game, const State *state, Mover mover,
                     StepList *steps, GError **error) {
  const Rules *rules = game->rules;
  gboolean acts = mover.piece == NO_PIECE;
  Question question = {acts ? rules->turns[mover.turn].function
                            : rules->fields[mover.piece].function,
                       acts ? 0 : mover.from, state};
  if (!options->uncached || game_is_guarded(game, mover_source(mover)))
    return memo_steps(game, question,
                      acts ? rules->turns[mover.turn].sees : rules->fields[mover.piece].sees, steps,
                      error);
  GArray *answer = options->answer;
  answer->len = 0;
  if (!game->script->steps(game->script_data, question, answer, error)) return FALSE;
  const guint32 *words = (const guint32 *)(void *)answer->data;
  *steps = (StepList){words, words + answer->len};
  return TRUE;
}

static gboolean add_scripted_steps(OptionSearch *search, Vertex from, GError **error) {
  const Field *piece = search->field;
  StepList steps;
  if (!options_ask(search->options, search->game, search->state,
                   (Mover){(int)search->piece, from, 0}, &steps, error))
    return FALSE;
  EACH_STEP (step, steps) {
    gboolean only_moves =
        step[0] != VERTEX_OFF && (step[1] == 0 || (step[1] == 1 && step[2] == SLOT_GUARD));
    if (!only_moves && search->walking)
      return fail_with(error, PURSUIT_ERROR_INPUT,
                       "%s: %s has a speed above 1, so its moves cannot set variables or pieces, "
                       "have a cost or a weight, or leave the board",
                       piece->where, piece->about.name);
    if (vertex_list_has(piece->forbid, step[0]) || is_barred(search, from, step[0])) continue;
    if (only_moves && step[1] == 0)
      add_step(search, step[0]);
    else if (!add_full_step(search, step, error))
      return FALSE;
  }
  return TRUE;
}

static gboolean add_steps(OptionSearch *search, Vertex from, GError **error) {
  Adjacency table = search->game->steps[search->piece].table;
  if (!table.first) return add_scripted_steps(search, from, error);
  guint32 distance = distance_to_target(search, from);
  for (guint32 e = table.first[from]; e < table.first[from + 1]; e++)
    if ((search->field->moves != MOVES_TOWARD ||
         distance_to_target(search, table.next[e]) < distance) &&
        !is_barred(search, from, table.next[e]))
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
  Vertex room[MAX_COPIES];
  VertexList copies = list_copies(target, search->state, room);
  for (guint i = 0; i < copies.count; i++) {
    const guint32 *distances = memo_distances(search->game, copies.items[i], TRUE, error);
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

/* An initialiser would also clear the long array. */
static void begin_search(OptionSearch *search, Options *options, PursuitGame *game,
                         const State *state) {
  search->options = options;
  search->game = game;
  search->state = state;
  search->field = NULL;
  search->walking = FALSE;
  search->target_count = 0;
}

gboolean options_add(Options *options, PursuitGame *game, const State *state, guint piece,
                     Vertex from, GError **error) {
  if (from == VERTEX_OFF) return TRUE;
  OptionSearch search;
  begin_search(&search, options, game, state);
  search.piece = piece;
  search.field = &game->rules->fields[piece];
  search.origin = from;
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
  OptionSearch search;
  begin_search(&search, options, game, state);
  StepList changes;
  if (!options_ask(options, game, state, (Mover){NO_PIECE, 0, turn}, &changes, error)) return FALSE;
  EACH_STEP (change, changes)
    if (!add_full_step(&search, change, error)) return FALSE;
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
  if (turn->function && !options_add_action(options, game, state, state->turn, error)) return FALSE;
  for (FieldSet rest = turn->movers; rest; rest &= rest - 1) {
    guint piece = __builtin_ctz(rest);
    Vertex room[MAX_COPIES];
    VertexList copies = list_copies(&game->rules->fields[piece], state, room);
    for (guint i = 0; i < copies.count && !options->list->len; i++)
      if (!options_add(options, game, state, piece, copies.items[i], error)) return FALSE;
  }
  *exist = options->list->len > 0;
  return TRUE;
}
