#include "game/ending.h"

#include "game/memo.h"
#include "game/options.h"
#include "game/state.h"

typedef struct {
  PursuitGame *game;
  const State *state;
  guint8 only_copy[MAX_SLOTS]; /* by piece: 1 + the copy that P.every is looking at, or 0 */
  GError *error;               /* once set, answers mean nothing */
} Judge;

typedef struct {
  guint begin, end;
} Slots;

static Slots slots_of(const Judge *judge, guint piece) {
  const Field *field = &judge->game->rules->fields[piece];
  guint only = judge->only_copy[piece];
  if (only) return (Slots){field->slot + only - 1, field->slot + only};
  return (Slots){field->slot, field->slot + field->width};
}

/* The first copy's vertex that is among the condition's, or PURSUIT_NO_VERTEX. */
static Vertex vertex_reached(const Judge *judge, const Condition *condition) {
  Slots slots = slots_of(judge, condition->a);
  for (guint s = slots.begin; s < slots.end; s++)
    if (vertex_list_has(condition->vertices, judge->state->slots[s])) return judge->state->slots[s];
  return PURSUIT_NO_VERTEX;
}

static gboolean is_within(Judge *judge, Vertex from, Vertex to, guint32 distance) {
  if (from == VERTEX_OFF || to == VERTEX_OFF) return FALSE;
  if (from == to || distance == 0 || judge->error) return from == to;
  const guint32 *distances = memo_distances(judge->game, from, FALSE, &judge->error);
  return distances && distances[to] != GRAPH_UNREACHABLE && distances[to] <= distance;
}

static gboolean are_near(Judge *judge, const Condition *condition) {
  guint32 distance = condition->kind == CONDITION_WITHIN ? condition->distance : 0;
  const Field *b_field = &judge->game->rules->fields[condition->b];
  Slots a = slots_of(judge, condition->a), b = slots_of(judge, condition->b);
  if (condition->a == condition->b) b = (Slots){b_field->slot, b_field->slot + b_field->width};
  for (guint i = a.begin; i < a.end; i++)
    for (guint j = b.begin; j < b.end; j++)
      if (i != j && is_within(judge, judge->state->slots[i], judge->state->slots[j], distance))
        return TRUE;
  return FALSE;
}

static gboolean is_to_move(const Judge *judge, guint player) {
  return judge->game->rules->turns[judge->state->turn].player == player;
}

static gboolean has_no_move(Judge *judge) {
  gboolean can_move = TRUE;
  Options options;
  options_init(&options);
  if (!judge->error) options_exist(&options, judge->game, judge->state, &can_move, &judge->error);
  options_clear(&options);
  return !can_move;
}

static gboolean is_true(Judge *judge, const Condition *condition);

/* The index of the first part with this truth, or the number of parts. */
static guint first_part(Judge *judge, const Condition *condition, gboolean truth) {
  guint i = 0;
  while (i < condition->part_count && is_true(judge, &condition->parts[i]) != truth) i++;
  return i;
}

static gboolean holds_of_every_copy(Judge *judge, const Condition *condition) {
  guint8 outer = judge->only_copy[condition->a];
  gboolean all = TRUE;
  for (guint copy = 0; all && copy < judge->game->rules->fields[condition->a].width; copy++) {
    judge->only_copy[condition->a] = copy + 1;
    all = is_true(judge, &condition->parts[0]);
  }
  judge->only_copy[condition->a] = outer;
  return all;
}

static gboolean is_true(Judge *judge, const Condition *condition) {
  gboolean answer = FALSE;
  switch (condition->kind) {
  case CONDITION_AT:
    return vertex_reached(judge, condition) != PURSUIT_NO_VERTEX;
  case CONDITION_MEET:
  case CONDITION_WITHIN:
    return are_near(judge, condition);
  case CONDITION_ANY:
    return first_part(judge, condition, TRUE) < condition->part_count;
  case CONDITION_ALL:
    return first_part(judge, condition, FALSE) == condition->part_count;
  case CONDITION_NONE:
    return first_part(judge, condition, TRUE) == condition->part_count;
  case CONDITION_EVERY:
    return holds_of_every_copy(judge, condition);
  case CONDITION_TURN:
    return is_to_move(judge, condition->player);
  case CONDITION_STUCK:
    return is_to_move(judge, condition->player) && has_no_move(judge);
  case CONDITION_FEWER:
    return copies_on_board(&judge->game->rules->fields[condition->a], judge->state) <
           condition->count;
  case CONDITION_TEST:
    if (!judge->error) answer = memo_holds(judge->game, condition, judge->state, &judge->error);
  }
  return answer != FALSE;
}

gboolean condition_holds(PursuitGame *game, const Condition *condition, const State *state,
                         gboolean *holds, GError **error) {
  Judge judge = {.game = game, .state = state};
  *holds = is_true(&judge, condition);
  if (judge.error) g_propagate_error(error, judge.error);
  return !judge.error;
}

gboolean game_ending(PursuitGame *game, const State *state, const Ending **ending, GError **error) {
  Judge judge = {.game = game, .state = state};
  *ending = NULL;
  for (guint i = 0; i < game->rules->ending_count; i++) {
    if (!is_true(&judge, &game->rules->endings[i].condition)) continue;
    *ending = &game->rules->endings[i];
    break;
  }
  if (judge.error) g_propagate_error(error, judge.error);
  return !judge.error;
}

/* Words for a condition that holds, or NULL if it is not a simple one. */
static char *describe(Judge *judge, const Condition *condition) {
  const Field *fields = judge->game->rules->fields;
  switch (condition->kind) {
  case CONDITION_AT: {
    g_autofree char *label =
        pursuit_graph_label(judge->game->graph, vertex_reached(judge, condition));
    return g_strdup_printf("%s is on %s", fields[condition->a].about.name, label);
  }
  case CONDITION_MEET:
    return g_strdup_printf("%s meets %s", fields[condition->a].about.name,
                           fields[condition->b].about.name);
  case CONDITION_WITHIN:
    return g_strdup_printf("%s is within %u of %s", fields[condition->a].about.name,
                           condition->distance, fields[condition->b].about.name);
  case CONDITION_STUCK:
    return g_strdup_printf("%s has no move", judge->game->rules->players[condition->player]);
  case CONDITION_FEWER:
    return condition->count == 1
               ? g_strdup_printf("no %s is on the board", fields[condition->a].about.name)
               : g_strdup_printf("fewer than %u of %s are on the board", condition->count,
                                 fields[condition->a].about.name);
  case CONDITION_ANY: {
    guint part = first_part(judge, condition, TRUE);
    return part < condition->part_count ? describe(judge, &condition->parts[part]) : NULL;
  }
  default:
    return NULL;
  }
}

char *ending_describe(PursuitGame *game, const Ending *ending, const State *state, GError **error) {
  Judge judge = {.game = game, .state = state};
  if (ending->words) return g_strdup(ending->words);
  g_autofree char *words = describe(&judge, &ending->condition);
  if (judge.error) {
    g_propagate_error(error, judge.error);
    return NULL;
  }
  return words ? g_steal_pointer(&words) : ending_summarise(game, ending);
}
