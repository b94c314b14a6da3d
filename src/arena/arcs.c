/* Turns the moves of one row into arcs, with their guards, costs and probabilities. */
#include "arena/unfolder.h"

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
  return unfolder->keys.count < unfolder->keys_a_batch || unfolder_number_targets(unfolder, error);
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
    Word holds = arena_columns(arena, word);
    for (const Literal *literal = successor->literals;
         literal < successor->literals + successor->literal_count; literal++) {
      const Step *step = unfolder->steps[literal->step];
      Word is_open =
          step->watched == NO_PIECE ? ALL_BITS : step_guard(step, arena->game, literal->arc)[word];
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

static gboolean note_move_past_limit(const Successor *successor, gpointer data, GError **error) {
  const Unfolder *unfolder = data;
  if (successor->is_fault) return column_reject(error);
  unfolder->arena->kinds.items[unfolder->row].result = NODE_AT_LIMIT;
  note_pieces_off(unfolder, &successor->state);
  return TRUE;
}

static gboolean add_arcs(Unfolder *unfolder, RowKind *kind, State *state, GError **error) {
  Arena *arena = unfolder->arena;
  const TurnRule *rule = &unfolder->tables->turns[state->turn];
  if (kind->moves_column) return add_column_arcs(unfolder, state, error);
  const Step *step = unfolder->steps[__builtin_ctzll(rule->steps)];
  gsize arcs = unfolder->arcs, weights = arena->probabilities.count;
  unfolder->has_weights = rule->is_random && !step_is_fixed(step) && !arena->shape.only_rows;
  if (!expander_stage(unfolder->expander, state, unfolder->moment.moved, arena->shape.stage_moves,
                      has_column(arena) ? add_guarded_move : add_move, unfolder, error))
    return FALSE;
  if (unfolder->arcs == arcs && !has_column(arena)) kind->result = turn_result_without_move(rule);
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

gboolean unfolder_expand_row(Unfolder *unfolder, guint32 row, State *state, GError **error) {
  Arena *arena = unfolder->arena;
  RowKind *kind = &arena->kinds.items[row];
  if (!is_open(arena, row)) return TRUE;
  unfolder->row = row;
  unfolder->moment = arena_row_state(arena, row, state);
  if (!arena->shape.has_clock || unfolder->moment.played < arena->game->rules->limit)
    return add_arcs(unfolder, kind, state, error);

  /* A player who is stuck when the limit comes has lost all the same. With a column piece, the
   * judge has already ended such columns. */
  kind->result = has_column(arena)
                     ? NODE_AT_LIMIT
                     : turn_result_without_move(&unfolder->tables->turns[state->turn]);
  return kind->moves_column ||
         expander_moves(unfolder->expander, state, note_move_past_limit, unfolder, error);
}

gboolean unfolder_find_movable(Unfolder *unfolder, guint32 row, const State *state,
                               GError **error) {
  const Arena *arena = unfolder->arena;
  const Word *all = arena_guard(arena, GUARD_ALWAYS);
  Word *movable = arena_set(arena, row, SET_OPEN), *stuck = unfolder->guard;
  gboolean matters = tables_mind_sticking(unfolder->tables, state->turn);
  gboolean moves_column = arena->kinds.items[row].moves_column;
  if (matters && moves_column) {
    ColumnSearch search = {&arena->column_moves, arena->width,   state, all,
                           {0, arena->words},    unfolder->guard};
    column_reach(&search, all, 0, movable);
    return TRUE;
  }
  /* The player is stuck where the guard of the pass holds. */
  memset(stuck, 0, arena->words * sizeof(Word));
  if (matters && !expander_if_stuck(unfolder->expander, state, find_guard, unfolder, error))
    return FALSE;
  for (gsize word = 0; word < arena->words; word++) movable[word] = all[word] & ~stuck[word];
  return TRUE;
}
