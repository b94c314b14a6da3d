/* Builds an arena by breadth-first search. Rows are expanded in batches, so that all threads can
 * ask Lua and find canonical forms, and so that the cache misses of numbering overlap. */
#include "arena/endings.h"
#include "base/error.h"
#include "game/placement.h"
#include "group/representatives.h"
#include "tables/successors.h"

#define ROWS_A_BATCH 1024
#define KEYS_A_BATCH 512
#define FORMS_A_BATCH 16384 /* the same, with a group */
#define FORMS_A_TASK 256
#define FORMS_WORTH_THREADS 4096
#define CHECK_INTERVAL 4096
#define ARCS_A_ROW 16 /* this many arcs count as one row of effort */
#define MOST_ARCS 4000000000u
#define LEAST_BYTES_A_ROW 24
#define PATH_IDENTITY 0
#define PATH_UNKNOWN G_MAXUINT64

typedef struct {
  Arena *arena;
  Tables *tables;
  Region memory;
  Expander *expander;
  Step *steps[MAX_STEPS]; /* the tables' own, or copies that watch the column piece */
  RowJudge *judge;
  gboolean has_guards, has_costs; /* to keep */
  Word *guard;                    /* scratch for one guard, or for column_reach() */

  LIST(guint64) keys; /* of the latest targets, which have no number yet */
  gsize keys_a_batch; /* in words */
  guint64 arcs;
  GError **failures; /* by worker */

  /* The row in hand. */
  guint32 row;
  Moment moment;
  gboolean has_weights;
} Unfolder;

static void unfolder_clear(Unfolder *unfolder) {
  g_clear_pointer(&unfolder->expander, expander_free);
  for (guint i = 0; i < unfolder->tables->step_count; i++)
    if (unfolder->steps[i] && unfolder->steps[i]->watched != NO_PIECE)
      step_clear(unfolder->steps[i]);
  region_clear(&unfolder->memory);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Unfolder, unfolder_clear)

static gboolean has_column(const Arena *arena) {
  return arena->shape.column != NO_PIECE;
}

static FieldSet row_fields(const Arena *arena) {
  return lowest_bits(arena->game->rules->field_count) &
         ~(has_column(arena) ? bit_of(arena->shape.column) : 0);
}

static gboolean check(const Unfolder *unfolder, GError **error) {
  const Arena *arena = unfolder->arena;
  gsize effort = arena->shape.effort;
  if (arena->rows.count > effort || arena->targets.count / ARCS_A_ROW > effort)
    return tables_give_up(unfolder->tables, error);
  if (arena->targets.count > MOST_ARCS)
    return fail_with(error, PURSUIT_ERROR_LIMIT, "%s holds at most %u moves", arena->shape.what,
                     MOST_ARCS);
  return tables_report(unfolder->tables, (double)arena->rows.count * arena->width, 0, error);
}

/* In a stage, the copies that have moved cannot be exchanged with those that wait. */
static Teams teams_at(const Unfolder *unfolder, Moment moment) {
  const Rules *rules = unfolder->tables->rules;
  Teams teams = teams_of(rules, row_fields(unfolder->arena));
  if (!moment.moved) return teams;
  const Field *team = &rules->fields[__builtin_ctzll(unfolder->tables->plies[moment.turn].steps)];
  guint run = 0;
  while (teams.runs[run].slot != team->slot) run++;
  teams.runs[run].width = moment.moved;
  teams.runs[teams.count].slot = team->slot + moment.moved;
  teams.runs[teams.count++].width = team->width - moment.moved;
  return teams;
}

static void make_keys_canonical(gpointer data, guint worker, gsize begin, gsize end) {
  const Unfolder *unfolder = data;
  const Arena *arena = unfolder->arena;
  const KeyFormat *format = &arena->rows.format;
  GError **failure = &unfolder->failures[worker];
  PackedPath *paths = has_column(arena) ? arena->paths.items + arena->targets.count : NULL;
  State state = {{0}, 0};
  Teams teams = teams_at(unfolder, (Moment){0});
  for (gsize i = begin; i < end && !*failure; i++) {
    if (paths && paths[i] != PATH_UNKNOWN) continue;
    guint64 *key = unfolder->keys.items + i * format->words;
    guint32 tag = state.turn;
    key_unpack(format, key, &state);
    if (state.turn != tag) teams = teams_at(unfolder, arena_untag(arena, state.turn));
    Path path;
    if (!canonical_form(arena->shape.group, &teams, &state, &path, failure)) return;
    key_pack(format, &state, key);
    if (paths && !path_pack(arena->shape.group, &path, &paths[i])) column_reject(failure);
  }
}

static gboolean find_forms(Unfolder *unfolder, gsize count, GError **error) {
  Pool *pool = &unfolder->tables->workers.pool;
  pool_run(pool, make_keys_canonical, unfolder, count, FORMS_A_TASK, count >= FORMS_WORTH_THREADS);
  for (guint worker = 0; worker < pool->size; worker++) {
    if (!pool->error) pool->error = g_steal_pointer(&unfolder->failures[worker]);
    g_clear_error(&unfolder->failures[worker]);
  }
  return pool_succeeded(pool, error);
}

static gboolean number_targets(Unfolder *unfolder, GError **error) {
  Arena *arena = unfolder->arena;
  gsize count = unfolder->keys.count / arena->rows.format.words;
  unfolder->keys.count = 0;
  if ((arena->shape.group && !find_forms(unfolder, count, error)) ||
      !list_reserve(&arena->targets, count + 1, &arena->memory, error) ||
      !state_index_add_keys(&arena->rows, unfolder->keys.items, count,
                            arena->targets.items + arena->targets.count, error))
    return FALSE;
  if (!arena->shape.only_rows) arena->targets.count += count;
  gboolean is_check_due = unfolder->arcs % CHECK_INTERVAL < count;
  return !is_check_due || check(unfolder, error);
}

/* `moved` is 0 if the arc ends the ply. */
ALWAYS_INLINE gboolean add_arc(Unfolder *unfolder, const State *target, guint moved,
                               GError **error) {
  const Arena *arena = unfolder->arena;
  const KeyFormat *format = &arena->rows.format;
  if (!list_reserve(&unfolder->keys, format->words, &unfolder->memory, error)) return FALSE;
  guint64 *key = unfolder->keys.items + unfolder->keys.count;
  key_pack(format, target, key);
  /* The tag is the lowest part of a key, and holds the turn already. */
  if (moved || arena->shape.has_clock)
    *key += arena_tag(
        arena, (Moment){0, moved, unfolder->moment.played + (arena->shape.has_clock && !moved)});
  unfolder->keys.count += format->words;
  unfolder->arcs++;
  return unfolder->keys.count < unfolder->keys_a_batch || number_targets(unfolder, error);
}

/* What only an arena with a column piece has for an arc. `guard` is NULL for every vertex. */
ALWAYS_INLINE gboolean describe_arc(Unfolder *unfolder, const Word *guard, PackedPath path,
                                    GError **error) {
  Arena *arena = unfolder->arena;
  guint32 number = guard
                       ? interner_add(&arena->guard_sets, guard, arena->words * sizeof(Word), error)
                       : GUARD_ALWAYS;
  return number != NO_NUMBER &&
         (!unfolder->has_guards || list_append(&arena->guards, number, &arena->memory, error)) &&
         (!arena->shape.group || list_append(&arena->paths, path, &arena->memory, error));
}

/* Sets unfolder->guard to the columns in which the move exists. */
static gboolean find_guard(const Successor *successor, gpointer data, GError **error) {
  const Unfolder *unfolder = data;
  const Arena *arena = unfolder->arena;
  if (successor->is_fault) return column_reject(error);
  for (gsize word = 0; word < arena->words; word++) {
    Word holds = lowest_bits(arena->width - word * WORD_BITS);
    for (const Literal *literal = successor->literals;
         literal < successor->literals + successor->literal_count; literal++) {
      const Step *step = unfolder->steps[literal->step];
      Word is_open = step->watched == NO_PIECE
                         ? ALL_BITS
                         : step->rows.guards.items[literal->arc * guard_words(arena->game) + word];
      if (literal->onto / WORD_BITS == word) is_open &= ~bit_of(literal->onto);
      holds &= is_open ^ all_if(literal->negated);
    }
    unfolder->guard[word] = holds;
  }
  return TRUE;
}

static gboolean add_move(const Successor *successor, gpointer data, GError **error) {
  Unfolder *unfolder = data;
  Arena *arena = unfolder->arena;
  return (!unfolder->has_costs ||
          list_append(&arena->costs, successor->cost, &arena->memory, error)) &&
         (!unfolder->has_weights ||
          list_append(&arena->probabilities, successor->weight, &arena->memory, error)) &&
         add_arc(unfolder, &successor->state, successor->moved, error);
}

static gboolean add_guarded_move(const Successor *successor, gpointer data, GError **error) {
  Unfolder *unfolder = data;
  const Arena *arena = unfolder->arena;
  gboolean is_guarded = successor->literal_count || successor->is_fault;
  if (is_guarded) {
    if (!find_guard(successor, unfolder, error)) return FALSE;
    /* An arc that no open column uses is dropped. In a stage, all columns are open. */
    const Word *needed =
        unfolder->moment.moved ? unfolder->guard : arena_set(arena, unfolder->row, SET_OPEN);
    Word used = 0;
    for (gsize word = 0; word < arena->words; word++) used |= unfolder->guard[word] & needed[word];
    if (!used) return TRUE;
  }
  return describe_arc(unfolder, is_guarded ? unfolder->guard : NULL, PATH_UNKNOWN, error) &&
         add_move(successor, unfolder, error);
}

static gboolean add_column_arcs(Unfolder *unfolder, State *state, GError **error) {
  const Tables *tables = unfolder->tables;
  const Arena *arena = unfolder->arena;
  guint column = arena->shape.column;
  state->turn = next_turn(tables->rules, state->turn);
  /* Only the turn changes, so the row is still canonical. */
  if (!describe_arc(unfolder, NULL, PATH_IDENTITY, error) || !add_arc(unfolder, state, 0, error))
    return FALSE;
  EACH_BIT (slot, tables_slots(tables, tables->steps[column].victims)) {
    Vertex vertex = state->slots[slot];
    if (vertex == VERTEX_OFF) continue;
    State after = *state;
    state_take(tables->rules, &after, column, vertex);
    memset(unfolder->guard, 0, arena->words * sizeof(Word));
    set_bit(unfolder->guard, vertex);
    if (!describe_arc(unfolder, unfolder->guard, PATH_UNKNOWN, error) ||
        !add_arc(unfolder, &after, 0, error))
      return FALSE;
  }
  return TRUE;
}

/* An arena of every position must begin again if more pieces turn out to leave the board. */
static void note_pieces_off(const Unfolder *unfolder, const State *state) {
  Tables *tables = unfolder->tables;
  if (!unfolder->arena->shape.root)
    tables->may_be_off |= pieces_off(tables->rules, state) & row_fields(unfolder->arena);
}

static gboolean note_move_past_limit(const Successor *successor, gpointer data, GError **error) {
  const Unfolder *unfolder = data;
  if (successor->is_fault) return column_reject(error);
  unfolder->arena->kinds.items[unfolder->row].result = NODE_AT_LIMIT;
  note_pieces_off(unfolder, &successor->state);
  return TRUE;
}

static gboolean add_arcs(Unfolder *unfolder, RowKind *kind, State *state, GError **error) {
  Arena *arena = unfolder->arena;
  const Ply *ply = &unfolder->tables->plies[state->turn];
  if (kind->moves_column) return add_column_arcs(unfolder, state, error);
  const Step *step = unfolder->steps[__builtin_ctzll(ply->steps)];
  gsize arcs = unfolder->arcs, weights = arena->probabilities.count;
  unfolder->has_weights = ply->is_random && !step_is_fixed(step) && !arena->shape.only_rows;
  if (!expander_stage(unfolder->expander, state, unfolder->moment.moved, arena->shape.stage_moves,
                      has_column(arena) ? add_guarded_move : add_move, unfolder, error))
    return FALSE;
  if (unfolder->arcs == arcs && !has_column(arena)) kind->result = ply->if_stuck;
  if (arena->probabilities.count == weights) return TRUE;

  gboolean are_equal;
  if (!normalise_weights(arena->probabilities.items + weights, unfolder->arcs - arcs, step,
                         &are_equal, error))
    return FALSE;
  if (are_equal) arena->probabilities.count = weights;
  kind->is_weighted = !are_equal;
  return TRUE;
}

static gboolean is_open(const Arena *arena, guint32 row) {
  RowKind kind = arena->kinds.items[row];
  if (!has_column(arena) || kind.is_stage) return kind.result == NODE_OPEN;
  Word open = 0;
  for (gsize word = 0; word < arena->words; word++) open |= arena_set(arena, row, SET_OPEN)[word];
  return open != 0;
}

static gboolean expand_row(Unfolder *unfolder, guint32 row, State *state, GError **error) {
  Arena *arena = unfolder->arena;
  RowKind *kind = &arena->kinds.items[row];
  if (!is_open(arena, row)) return TRUE;
  unfolder->row = row;
  unfolder->moment = arena_row_state(arena, row, state);
  if (!arena->shape.has_clock || unfolder->moment.played < arena->game->rules->limit)
    return add_arcs(unfolder, kind, state, error);

  /* A player who is stuck when the limit comes has lost all the same. With a column piece, the
   * judge has already ended such columns. */
  kind->result = has_column(arena) ? NODE_AT_LIMIT : unfolder->tables->plies[state->turn].if_stuck;
  return kind->moves_column ||
         expander_moves(unfolder->expander, state, note_move_past_limit, unfolder, error);
}

/* Puts the columns in which the player has a move in the row's SET_OPEN, for the judge. */
static gboolean find_movable(Unfolder *unfolder, guint32 row, const State *state, GError **error) {
  const Arena *arena = unfolder->arena;
  const Word *all = arena_guard(arena, GUARD_ALWAYS);
  Word *movable = arena_set(arena, row, SET_OPEN), *stuck = unfolder->guard;
  gboolean matters = tables_mind_sticking(unfolder->tables, state->turn);
  gboolean moves_column = arena->kinds.items[row].moves_column;
  if (matters && moves_column) {
    column_reach(&arena->column_moves, arena->width, state, all, movable, unfolder->guard);
    return TRUE;
  }
  /* The player is stuck where the guard of the pass holds. */
  memset(stuck, 0, arena->words * sizeof(Word));
  if (matters && !expander_if_stuck(unfolder->expander, state, find_guard, unfolder, error))
    return FALSE;
  for (gsize word = 0; word < arena->words; word++) movable[word] = all[word] & ~stuck[word];
  return TRUE;
}

static gboolean judge_columns(Unfolder *unfolder, guint32 begin, guint32 end, GError **error) {
  Arena *arena = unfolder->arena;
  gsize more = (gsize)arena->positions_end * SET_COUNT * arena->words - arena->endings.count;
  if (!list_reserve(&arena->endings, more, &arena->memory, error)) return FALSE;
  arena->endings.count += more;
  State state = {{0}, 0};
  for (guint turn = 0; turn < arena->game->rules->turn_count; turn++) {
    for (guint32 row = begin; row < end; row++) {
      if (arena->kinds.items[row].is_stage || arena_moment(arena, row).turn != turn) continue;
      arena_row_state(arena, row, &state);
      if (!find_movable(unfolder, row, &state, error) ||
          !row_judge_add(unfolder->judge, row, &state, error))
        return FALSE;
    }
    if (!row_judge_finish(unfolder->judge, turn, error)) return FALSE;
  }
  return TRUE;
}

/* Finds the rows' kinds, and has all threads ask Lua what the open ones will need. */
static gboolean judge_rows(Unfolder *unfolder, guint32 begin, guint32 end, GError **error) {
  Arena *arena = unfolder->arena;
  Tables *tables = unfolder->tables;
  gboolean asks_ahead = end - begin == ROWS_A_BATCH;
  State state = {{0}, 0};
  for (guint32 row = begin; row < end; row++) {
    Moment moment = arena_moment(arena, row);
    const Ply *ply = &tables->plies[moment.turn];
    RowKind kind = {.owner = ply->is_random ? OWNER_CHANCE : ply->player,
                    .result = NODE_OPEN,
                    .is_stage = moment.moved > 0,
                    .moves_column = has_column(arena) && ply->steps == bit_of(arena->shape.column)};
    arena->has_stages |= kind.is_stage;
    if (!kind.is_stage) {
      int result = GAME_GOES_ON;
      arena_row_state(arena, row, &state);
      arena->positions_end = row + 1;
      if (row >= arena->root_count) note_pieces_off(unfolder, &state);
      if ((!has_column(arena) && !expander_judge(unfolder->expander, &state, &result, error)) ||
          (asks_ahead && result == GAME_GOES_ON &&
           !expander_request(unfolder->expander, &state, error)))
        return FALSE;
      if (result != GAME_GOES_ON) kind.result = result;
    }
    list_push(&arena->kinds, kind);
  }
  for (guint i = 0; asks_ahead && i < tables->step_count; i++)
    if (!step_fill(unfolder->steps[i], &tables->workers, error)) return FALSE;
  return !has_column(arena) || judge_columns(unfolder, begin, end, error);
}

/* Whether a step has turned out to set the column piece, or one that may not share its vertex. */
static gboolean disturbs_column(const Unfolder *unfolder) {
  int column = unfolder->arena->shape.column;
  for (guint i = 0; column != NO_PIECE && i < unfolder->tables->step_count; i++)
    if (unfolder->steps[i]->rows.writes & (bit_of(column) | unfolder->tables->excludes[column]))
      return TRUE;
  return FALSE;
}

static gboolean expand_level(Unfolder *unfolder, GError **error) {
  Arena *arena = unfolder->arena;
  guint32 level_end = arena->rows.count;
  State state = {{0}, 0};
  arena->levels++;
  arena_renew_serial(arena);
  for (guint32 begin = arena->kinds.count, end; begin < level_end; begin = end) {
    end = begin + MIN(ROWS_A_BATCH, level_end - begin);
    if (!list_reserve(&arena->kinds, end - begin, &arena->memory, error) ||
        !list_reserve(&arena->first, end - begin, &arena->memory, error) ||
        !judge_rows(unfolder, begin, end, error))
      return FALSE;
    for (guint32 row = begin; row < end; row++) {
      if (!expand_row(unfolder, row, &state, error)) return FALSE;
      list_push(&arena->first, unfolder->arcs);
    }
    if (disturbs_column(unfolder)) return column_reject(error);
    if (begin / ROWS_A_BATCH != end / ROWS_A_BATCH && !check(unfolder, error)) return FALSE;
  }
  return number_targets(unfolder, error);
}

static gboolean add_root(const State *state, gpointer data, GError **error) {
  const Unfolder *unfolder = data;
  Arena *arena = unfolder->arena;
  State root = *state;
  root.turn = arena_tag(arena, (Moment){state->turn, 0, arena->shape.played});
  return (!arena->shape.group || canonical_state(arena->shape.group, &root, error)) &&
         state_index_add(&arena->rows, &root, error) != NO_NUMBER &&
         (arena->rows.count % CHECK_INTERVAL || check(unfolder, error));
}

static gboolean add_roots(Unfolder *unfolder, GError **error) {
  Arena *arena = unfolder->arena;
  Tables *tables = unfolder->tables;
  const ArenaShape *shape = &arena->shape;
  const PursuitGame *game = arena->game;
  double least = (shape->root ? placement_least_completions(game, shape->root)
                              : placement_least_positions(game)) /
                 arena->width;
  if (least > (double)shape->effort && shape->effort != ANY_EFFORT)
    return tables_give_up(tables, error);
  if (shape->group) least /= shape->group->root->order;
  if (!context_afford(game->context, least * LEAST_BYTES_A_ROW, shape->what, error)) return FALSE;

  if (!shape->root)
    return representatives_each_position(shape->group, game, row_fields(arena), tables->may_be_off,
                                         add_root, unfolder, error);
  State root = *shape->root;
  remove_pieces(game->rules, ~row_fields(arena), &root);
  return representatives_each_completion(shape->group, game, &root, add_root, unfolder, error);
}

static gboolean begin_arena(Arena *arena, const Tables *tables, const ArenaShape *shape,
                            GError **error) {
  const Rules *rules = tables->rules;
  guint32 width = shape->column == NO_PIECE ? 1 : tables->n;
  *arena = (Arena){.shape = *shape,
                   .game = tables->game,
                   .memory = region_for(tables->game->context, shape->what),
                   .width = width,
                   .words = words_for(width),
                   .stage_count = 1,
                   .guard_sets.memory = region_for(tables->game->context, shape->what)};
  arena_renew_serial(arena);
  for (guint turn = 0; shape->stage_moves && turn < rules->turn_count; turn++)
    arena->stage_count = MAX(arena->stage_count, tables_most_stages(tables, turn));
  guint32 tags_a_ply = rules->turn_count * arena->stage_count;
  g_assert(tags_a_ply > 0);
  gint64 longest = G_MAXINT32 / tags_a_ply - 1;
  if (shape->has_clock && rules->limit > longest)
    return fail_with(error, PURSUIT_ERROR_LIMIT,
                     "this game may have a limit of at most %" G_GINT64_FORMAT " plies", longest);
  state_index_init(&arena->rows, tables->game, row_fields(arena),
                   tags_a_ply * (shape->has_clock ? rules->limit + 1 : 1), shape->what);
  return list_append(&arena->first, 0, &arena->memory, error);
}

/* The other pieces' moves are worked out with the column piece unknown, and so get guards. */
static gboolean begin_columns(Unfolder *unfolder, GError **error) {
  Arena *arena = unfolder->arena;
  Tables *tables = unfolder->tables;
  guint column = arena->shape.column;
  unfolder->has_guards = tables->steps[column].victims != 0;
  for (guint i = 0; i < tables->step_count; i++) {
    const Step *own = &tables->steps[i];
    unfolder->has_guards |= i != column && has_field(own->reads | own->blockers, column);
    if (i == column || !has_field(own->reads, column)) continue;
    if (!(unfolder->steps[i] = region_new(&unfolder->memory, Step, 1, error))) return FALSE;
    *unfolder->steps[i] = step_watch(own, column, FALSE);
    unfolder->steps[i]->edges = (Adjacency){NULL, NULL}; /* they alone do not give its moves */
  }
  unfolder->expander = expander_new_partial(tables, unfolder->steps, bit_of(column));
  if (!(unfolder->guard = region_new(&unfolder->memory, Word, 2 * arena->words, error)))
    return FALSE;
  /* A move without literals exists in every column. Its guard is kept first, as GUARD_ALWAYS. */
  return find_guard(&(Successor){0}, unfolder, error) &&
         interner_keep(&arena->guard_sets, unfolder->guard, arena->words * sizeof(Word), error) &&
         (unfolder->judge = row_judge_new(arena, tables, &unfolder->memory, error)) &&
         column_list_moves(&arena->column_moves, tables, column, &arena->memory, error);
}

/* Stops early if it finds that more pieces can leave the board. */
static gboolean unfold_once(Arena *arena, Tables *tables, ArenaWatcher watch, gpointer data,
                            GError **error) {
  FieldSet may_be_off = tables->may_be_off;
  g_auto(Unfolder)
      unfolder = {.arena = arena,
                  .tables = tables,
                  .memory = region_like(&arena->memory),
                  .has_costs = tables->has_costs && !arena->shape.only_rows,
                  .keys_a_batch = arena->rows.format.words *
                                  (gsize)(arena->shape.group ? FORMS_A_BATCH : KEYS_A_BATCH)};
  for (guint i = 0; i < tables->step_count; i++) unfolder.steps[i] = &tables->steps[i];
  if (!has_column(arena)) unfolder.expander = expander_new(tables);
  if ((has_column(arena) && !begin_columns(&unfolder, error)) ||
      !(unfolder.failures =
            region_new(&unfolder.memory, GError *, tables->workers.pool.size, error)) ||
      !add_roots(&unfolder, error))
    return FALSE;
  arena->root_count = arena->rows.count;
  GError *failure = NULL;
  while (arena->kinds.count < arena->rows.count && tables->may_be_off == may_be_off &&
         expand_level(&unfolder, &failure) && (!watch || watch(arena, data, &failure))) {
  }
  if (failure) g_propagate_error(error, failure);
  return !failure;
}

gboolean arena_unfold(Arena *arena, Tables *tables, const ArenaShape *shape, ArenaWatcher watch,
                      gpointer data, GError **error) {
  for (;;) {
    FieldSet may_be_off = tables->may_be_off;
    arena_clear(arena);
    if (!begin_arena(arena, tables, shape, error) ||
        !unfold_once(arena, tables, watch, data, error))
      return FALSE;
    if (tables->may_be_off == may_be_off) return TRUE;
  }
}
