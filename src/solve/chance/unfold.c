#include "solve/chance/unfold.h"

#include "base/error.h"
#include "game/placement.h"
#include "solve/chance/lanes.h"
#include "solve/chance/shares.h"
#include "tables/successors.h"

#define WHAT "the game of chance"
#define KEYS_A_BATCH 1024
/* Copies share a stage while they have no more than this many moves between them. With lanes, one
 * more row in memory costs as much as many moves. */
#define SMALL_STAGE 4
#define SMALL_STAGE_OF_LANES 150
/* In the model and in the solver's first arrays. */
#define LEAST_BYTES_A_NODE 10

typedef struct {
  Model *model;
  Tables *tables;
  Expander *expander;
  LaneScratch lanes;
  LIST(guint64) keys; /* of the last targets, which are not yet numbered */
  guint32 played;     /* by the roots */

  /* The row in hand. */
  Clock clock;
  gboolean is_random;
  Shares shares;
  guint32 first_share[MAX_SLOTS + 1]; /* by copy */
} Unfolder;

static void unfolder_clear(Unfolder *unfolder) {
  expander_free(unfolder->expander);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Unfolder, unfolder_clear)

static gboolean fail_too_large(GError **error) {
  return fail_with(error, PURSUIT_ERROR_LIMIT,
                   "a game of chance may have at most %d positions and moves", G_MAXINT32);
}

static gboolean number_targets(Unfolder *unfolder, GError **error) {
  Model *model = unfolder->model;
  gsize count = unfolder->keys.count / model->index.format.words;
  if (count == 0) return TRUE;
  guint32 *targets = model->targets.items + model->targets.count - count;
  if (!state_index_add_keys(&model->index, unfolder->keys.items, count, targets, error))
    return FALSE;
  for (gsize i = 0; i < count; i++) targets[i] *= model->width;
  unfolder->keys.count = 0;
  if ((double)model->index.count * model->width > G_MAXINT32 || model->targets.count > G_MAXINT32)
    return fail_too_large(error);
  return tables_report(unfolder->tables, (double)model->row_count * model->width, 0, error);
}

/* `state` is changed. */
static gboolean add_target(Unfolder *unfolder, State *state, Clock clock, double weight,
                           GError **error) {
  Model *model = unfolder->model;
  guint words = model->index.format.words;
  if (!list_reserve(&unfolder->keys, words, &model->memory, error) ||
      !list_append(&model->targets, 0, &model->memory, error) ||
      (unfolder->is_random && !list_append(&model->probabilities, weight, &model->memory, error)))
    return FALSE;
  state->turn = model_clock(model, clock);
  key_pack(&model->index.format, state, unfolder->keys.items + unfolder->keys.count);
  unfolder->keys.count += words;
  return unfolder->keys.count < KEYS_A_BATCH || number_targets(unfolder, error);
}

static Clock next_ply(const Unfolder *unfolder) {
  const Rules *rules = unfolder->tables->rules;
  return (Clock){next_turn(rules, unfolder->clock.turn), 0,
                 unfolder->clock.played + (rules->limit != NO_LIMIT)};
}

static gboolean add_successor(const Successor *successor, gpointer data, GError **error) {
  Unfolder *unfolder = data;
  State state = successor->state;
  return add_target(unfolder, &state, next_ply(unfolder), successor->weight, error);
}

/* Moves the copies from `copy` to `end` - 1 in every way. A copy that has no move stays. */
static gboolean move_copies(Unfolder *unfolder, const Field *team, State *state, guint copy,
                            guint end, double probability, GError **error) {
  if (copy == end) {
    State after = *state;
    sort_copies(&after.slots[team->slot], end);
    Clock clock = {unfolder->clock.turn, end, unfolder->clock.played};
    return add_target(unfolder, &after, end == team->width ? next_ply(unfolder) : clock,
                      probability, error);
  }
  if (unfolder->first_share[copy] == unfolder->first_share[copy + 1])
    return move_copies(unfolder, team, state, copy + 1, end, probability, error);
  for (guint32 i = unfolder->first_share[copy]; i < unfolder->first_share[copy + 1]; i++) {
    Share share = unfolder->shares.list.items[i];
    state->slots[team->slot + copy] = share.to;
    if (!move_copies(unfolder, team, state, copy + 1, end, probability * share.probability, error))
      return FALSE;
  }
  return TRUE;
}

/* Lists the moves of the copies that have yet to move. Stages need those to be independent. */
static gboolean find_shares(Unfolder *unfolder, const State *state, gboolean *can_stage,
                            GError **error) {
  const Ply *ply = &unfolder->tables->plies[state->turn];
  guint piece = __builtin_ctzll(ply->steps);
  const Step *step = &unfolder->tables->steps[piece];
  *can_stage = ply->together && !step->victims && !has_field(step->reads | step->blockers, piece);
  if (!*can_stage) return TRUE;
  const Field *team = &unfolder->tables->rules->fields[piece];
  unfolder->first_share[unfolder->clock.stage] = unfolder->shares.list.count = 0;
  for (guint copy = unfolder->clock.stage; copy < team->width; copy++) {
    if (!shares_add(&unfolder->shares, unfolder->tables, piece, state,
                    state->slots[team->slot + copy], can_stage, error))
      return FALSE;
    unfolder->first_share[copy + 1] = unfolder->shares.list.count;
  }
  *can_stage &= unfolder->shares.list.count > 0;
  return TRUE;
}

static gboolean add_stage(Unfolder *unfolder, State *state, GError **error) {
  const Tables *tables = unfolder->tables;
  const Field *team = &tables->rules->fields[__builtin_ctzll(tables->plies[state->turn].steps)];
  guint end = unfolder->clock.stage;
  gsize most = unfolder->model->width > 1 ? SMALL_STAGE_OF_LANES : SMALL_STAGE;
  for (gsize ways = 1; end < team->width; end++) {
    gsize own = MAX(unfolder->first_share[end + 1] - unfolder->first_share[end], 1);
    if (ways > 1 && own > 1 && ways * own > most) break;
    ways *= own;
  }
  return move_copies(unfolder, team, state, unfolder->clock.stage, end, 1, error);
}

static gboolean add_targets(Unfolder *unfolder, const ModelRow *row, State *state, GError **error) {
  if (row->moves_lane) return add_target(unfolder, state, next_ply(unfolder), 1, error);
  gboolean can_stage;
  if (!find_shares(unfolder, state, &can_stage, error)) return FALSE;
  g_assert(can_stage || !row->is_stage);
  return can_stage ? add_stage(unfolder, state, error)
                   : expander_moves(unfolder->expander, state, add_successor, unfolder, error);
}

/* Turns the row's weights into probabilities, and drops them if they are all the same. */
static gboolean share_out(Unfolder *unfolder, ModelRow *row, gsize first, GError **error) {
  Model *model = unfolder->model;
  double *weights = model->probabilities.items, total = 0;
  gboolean are_equal = TRUE;
  for (gsize i = first; i < model->probabilities.count; i++) {
    total += weights[i];
    are_equal &= weights[i] == weights[first];
  }
  for (gsize i = first; i < model->probabilities.count; i++)
    if (!((weights[i] /= total) >= DBL_MIN)) {
      const Ply *ply = &unfolder->tables->plies[unfolder->clock.turn];
      const Step *step = &unfolder->tables->steps[__builtin_ctzll(ply->steps)];
      return fail_with(error, PURSUIT_ERROR_LIMIT,
                       "%s: the weights of %s are too large or too small", step->where, step->name);
    }
  if (are_equal)
    model->probabilities.count = first;
  else
    row->first_probability = first;
  return TRUE;
}

static gboolean judge(Unfolder *unfolder, const State *state, guint8 *results, GError **error) {
  const Model *model = unfolder->model;
  int result = GAME_GOES_ON;
  if (unfolder->clock.stage == 0 && model->lane_piece != NO_LANE_PIECE)
    return lanes_judge(&unfolder->lanes, model, state, results, error);
  if (unfolder->clock.stage == 0 && !expander_judge(unfolder->expander, state, &result, error))
    return FALSE;
  memset(results, result == GAME_GOES_ON ? NODE_OPEN : result, model->width);
  return TRUE;
}

static void close_lanes(const Model *model, guint8 *results, guint8 result) {
  for (guint32 lane = 0; lane < model->width; lane++)
    if (results[lane] == NODE_OPEN) results[lane] = result;
}

static gboolean note_move(const Successor *successor G_GNUC_UNUSED, gpointer moved,
                          GError **error G_GNUC_UNUSED) {
  *(gboolean *)moved = TRUE;
  return TRUE;
}

/* A player who is stuck when the limit comes has lost all the same. */
static gboolean stop_at_limit(Unfolder *unfolder, const ModelRow *row, const State *state,
                              guint8 *results, GError **error) {
  gboolean moved = row->moves_lane;
  if (!moved && !expander_moves(unfolder->expander, state, note_move, &moved, error)) return FALSE;
  close_lanes(unfolder->model, results,
              moved ? NODE_AT_LIMIT : unfolder->tables->plies[state->turn].if_stuck);
  return TRUE;
}

static gboolean add_row(Unfolder *unfolder, GError **error) {
  Model *model = unfolder->model;
  const Rules *rules = unfolder->tables->rules;
  State state = rules->start;
  if (model->lane_piece != NO_LANE_PIECE)
    state.slots[rules->fields[model->lane_piece].slot] = VERTEX_OFF;
  Clock clock = unfolder->clock = model_row_state(model, model->row_count, &state);
  const Ply *ply = &unfolder->tables->plies[clock.turn];
  if (!list_reserve(&model->rows, 2, &model->memory, error) ||
      !list_reserve(&model->results, model->width, &model->memory, error))
    return FALSE;
  ModelRow *row = &model->rows.items[model->rows.count++];
  *row = (ModelRow){
      .first = model->targets.count,
      .first_probability = EQUALLY_LIKELY,
      .owner = ply->is_random ? OWNER_CHANCE : ply->player,
      .moves_lane = model->lane_piece != NO_LANE_PIECE && ply->steps == bit_of(model->lane_piece),
      .is_stage = clock.stage > 0,
      .scores = clock.stage == 0 && (rules->score != SCORE_ROUNDS || clock.turn == 0)};
  guint8 *results = model->results.items + model->results.count;
  model->results.count += model->width;
  model->row_count++;

  if (!judge(unfolder, &state, results, error)) return FALSE;
  if (!memchr(results, NODE_OPEN, model->width)) return TRUE;
  if (clock.played == rules->limit) return stop_at_limit(unfolder, row, &state, results, error);
  gsize first_weight = model->probabilities.count;
  unfolder->is_random = ply->is_random;
  if (!add_targets(unfolder, row, &state, error)) return FALSE;
  if (model->targets.count == row->first) close_lanes(model, results, ply->if_stuck);
  return share_out(unfolder, row, first_weight, error);
}

static gboolean add_root(const State *state, gpointer data, GError **error) {
  Unfolder *unfolder = data;
  Model *model = unfolder->model;
  State key = *state;
  key.turn = model_clock(model, (Clock){state->turn, 0, unfolder->played});
  return state_index_add(&model->index, &key, error) != NO_NUMBER &&
         (model->index.count % KEYS_A_BATCH || tables_report(unfolder->tables, 0, 0, error));
}

static gboolean add_roots(Unfolder *unfolder, FieldSet fields, const State *root, GError **error) {
  const Model *model = unfolder->model;
  const Tables *tables = unfolder->tables;
  double least = root ? placement_least_completions(model->game, root)
                      : placement_least_positions(model->game);
  if (!context_afford(model->game->context, LEAST_BYTES_A_NODE * least, WHAT, error)) return FALSE;
  if (least > G_MAXINT32) return fail_too_large(error);

  State base = root ? *root : tables->rules->start;
  if (model->lane_piece != NO_LANE_PIECE)
    base.slots[tables->rules->fields[model->lane_piece].slot] = VERTEX_OFF;
  if (root) return placement_each_completion(model->game, &base, add_root, unfolder, error);
  for (base.turn = 0; base.turn < tables->rules->turn_count; base.turn++)
    if (!placement_each_value(model->game, fields, tables->may_be_off, &base, add_root, unfolder,
                              error))
      return FALSE;
  return TRUE;
}

static gboolean start_model(Model *model, const Tables *tables, int lane_piece, FieldSet fields,
                            GError **error) {
  const Rules *rules = tables->rules;
  guint stages = 1;
  for (const Ply *ply = tables->plies; ply < tables->plies + rules->turn_count; ply++)
    if (ply->together) stages = MAX(stages, rules->fields[__builtin_ctzll(ply->steps)].width);
  g_assert(rules->turn_count > 0);
  gint64 longest = G_MAXINT32 / (rules->turn_count * stages) - 1;
  if (rules->limit != NO_LIMIT && rules->limit > longest)
    return fail_with(error, PURSUIT_ERROR_LIMIT,
                     "this game of chance may have a limit of at most %" G_GINT64_FORMAT " plies",
                     longest);
  *model = (Model){.game = tables->game,
                   .memory = region_for(tables->game->context, WHAT),
                   .width = lane_piece == NO_LANE_PIECE ? 1 : tables->n,
                   .stage_count = stages,
                   .lane_piece = lane_piece};
  state_index_init(&model->index, tables->game, fields,
                   rules->turn_count * stages * (rules->limit == NO_LIMIT ? 1 : rules->limit + 1),
                   WHAT);
  return TRUE;
}

/* With a lane piece, it fails without an error if that turns out not to be independent. */
static gboolean unfold(Model *model, Tables *tables, int lane_piece, const State *root,
                       gint64 played, GError **error) {
  gboolean has_lanes = lane_piece != NO_LANE_PIECE;
  FieldSet fields = lowest_bits(tables->rules->field_count) & ~(has_lanes ? bit_of(lane_piece) : 0);
  model_clear(model);
  g_auto(Unfolder) unfolder = {.model = model,
                               .tables = tables,
                               .expander = expander_new(tables),
                               .played = tables->rules->limit == NO_LIMIT ? 0 : played,
                               .shares.memory = &model->memory};
  if (!start_model(model, tables, lane_piece, fields, error) ||
      (has_lanes && !lanes_init(&unfolder.lanes, model, tables, error)) ||
      !add_roots(&unfolder, fields, root, error))
    return FALSE;
  while (model->row_count < model->index.count)
    if (!add_row(&unfolder, error) || (has_lanes && lanes_are_disturbed(tables, lane_piece)) ||
        (model->row_count == model->index.count && !number_targets(&unfolder, error)))
      return FALSE;
  if ((double)model->row_count * model->width > G_MAXINT32) return fail_too_large(error);
  model->node_count = model->row_count * model->width;
  return list_append(&model->rows, ((ModelRow){.first = model->targets.count}), &model->memory,
                     error);
}

/* Lanes cover positions that play may never reach, so what fails with them may work without. */
static gboolean unfold_widest(Model *model, Tables *tables, const State *root, gint64 played,
                              GError **error) {
  int piece = tables->game->context->solver == PURSUIT_SOLVER_EXPLICIT ? NO_LANE_PIECE
                                                                       : lanes_choose(tables, root);
  return (piece != NO_LANE_PIECE && unfold(model, tables, piece, root, played, NULL)) ||
         unfold(model, tables, NO_LANE_PIECE, root, played, error);
}

gboolean model_unfold(Model *model, Tables *tables, const State *root, gint64 played,
                      GError **error) {
  for (;;) {
    FieldSet known = tables->may_be_off;
    if (!unfold_widest(model, tables, root, played, error)) return FALSE;
    for (guint i = 0; i < tables->step_count; i++)
      tables->may_be_off |= tables->steps[i].rows.takes_off;
    if (root || tables->may_be_off == known) return TRUE;
  }
}
