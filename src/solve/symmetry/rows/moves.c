#include "solve/symmetry/rows/moves.h"

#include "game/state.h"

static Word moving_steps(const Tables *tables) {
  Word steps = 0;
  for (guint turn = 0; turn < tables->rules->turn_count; turn++) steps |= tables->plies[turn].steps;
  return steps;
}

static gboolean can_be_axis(const Tables *tables, guint piece) {
  const Step *step = &tables->steps[piece];
  /* A walk may return to a blocker's vertex if it began there, which rows do not track. */
  gboolean walks_plainly = step->hops == 1 || step->stays || !step->blockers;
  if (has_field(tables->teams, piece) || !step->edges.first || step->target != NO_PIECE ||
      !walks_plainly)
    return FALSE;
  for (guint turn = 0; turn < tables->rules->turn_count; turn++)
    if (has_field(tables->plies[turn].steps, piece) && tables->plies[turn].steps != bit_of(piece))
      return FALSE;
  EACH_BIT (other, moving_steps(tables) & ~bit_of(piece))
    if ((tables->steps[other].reads | tables->steps[other].blockers) & ~bit_of(piece)) return FALSE;
  return TRUE;
}

int rows_choose_axis(const Tables *tables) {
  const Rules *rules = tables->rules;
  if (rules->field_count != rules->piece_count || tables->step_count != rules->piece_count ||
      tables->may_be_off || tables->has_costs)
    return NO_PIECE;
  for (guint piece = rules->piece_count; piece-- > 0;)
    if (can_be_axis(tables, piece)) return (int)piece;
  return NO_PIECE;
}

typedef struct {
  RowMoves *all;
  Tables *tables;
  Step *step;
  CopyMoves *copy;
  Region *memory;
  GError **error;
} MoveLister;

static gboolean add_empty_guard(const MoveLister *lister) {
  RowMoves *all = lister->all;
  if (!list_reserve(&all->guards, all->words, lister->memory, lister->error)) return FALSE;
  for (gsize word = 0; word < all->words; word++) list_push(&all->guards, 0);
  return TRUE;
}

/* The guard of the move from `from`, the vertex in hand, which is added if it is new. */
static Word *find_guard(const MoveLister *lister, Vertex from, Vertex to) {
  RowMoves *all = lister->all;
  CopyMoves *copy = lister->copy;
  gsize i = copy->first[from];
  while (i < copy->moves.count && copy->moves.items[i].to != to) i++;
  GuardedMove added = {to, all->guards.count / all->words};
  if (i == copy->moves.count && (!add_empty_guard(lister) ||
                                 !list_append(&copy->moves, added, lister->memory, lister->error)))
    return NULL;
  return all->guards.items + copy->moves.items[i].guard * all->words;
}

/* Adds a move that exists while the axis is on `place`, or anywhere if that is VERTEX_OFF. */
static gboolean add_move(const MoveLister *lister, Vertex from, Vertex to, Vertex place) {
  GuardedMove always = {to, GUARD_ALWAYS};
  if (!lister->copy->is_guarded)
    return list_append(&lister->copy->moves, always, lister->memory, lister->error);
  Word *guard = find_guard(lister, from, to);
  if (!guard) return FALSE;
  if (place == VERTEX_OFF)
    memcpy(guard, row_moves_guard(lister->all, GUARD_ALWAYS), lister->all->words * sizeof(Word));
  else
    set_bit(guard, place);
  if (lister->step->blockers && to != from) guard[to / WORD_BITS] &= ~bit_of(to);
  return TRUE;
}

static gboolean add_row(const MoveLister *lister, Vertex from, Vertex place) {
  Step *step = lister->step;
  State state = lister->tables->rules->start;
  state.slots[lister->tables->rules->fields[lister->all->axis].slot] = place;
  guint32 row = step_row(step, &lister->tables->workers, &state, from, lister->error);
  if (row == NO_NUMBER) return FALSE;
  for (guint32 i = step->rows.first.items[row]; i < step->rows.first.items[row + 1]; i++) {
    Arc arc = step->rows.arcs.items[i];
    if (arc.effect || arc.to >= VERTEX_OFF || !add_move(lister, from, arc.to, place)) return FALSE;
  }
  return TRUE;
}

static gboolean add_moves(const MoveLister *lister, Vertex from) {
  const Step *step = lister->step;
  const Field *fields = lister->tables->rules->fields;
  if (vertex_list_has(fields[step->piece].forbid, from)) return TRUE;
  if (step_is_fixed(step)) {
    VertexList next = adjacent(step->edges, from);
    for (guint32 i = 0; i < next.count; i++)
      if (!add_move(lister, from, next.items[i], VERTEX_OFF)) return FALSE;
    return !step->stays || vertex_list_has(next, from) || add_move(lister, from, from, VERTEX_OFF);
  }
  if (!step->reads) return add_row(lister, from, VERTEX_OFF);
  for (Vertex place = 0; place < lister->tables->n; place++)
    if (!vertex_list_has(fields[lister->all->axis].forbid, place) && !add_row(lister, from, place))
      return FALSE;
  return context_check(lister->memory->context, lister->error);
}

static gboolean add_stuck_entry(const MoveLister *lister, Vertex from) {
  RowMoves *all = lister->all;
  CopyMoves *copy = lister->copy;
  GuardedMove stay = {from, copy->moves.count > copy->first[from] ? GUARD_NEVER : GUARD_ALWAYS};
  if (copy->is_guarded) {
    if (!add_empty_guard(lister)) return FALSE;
    Word *stuck = all->guards.items + all->guards.count - all->words, any = 0;
    for (gsize word = 0; word < all->words; word++) {
      stuck[word] = row_moves_guard(all, GUARD_ALWAYS)[word];
      for (gsize i = copy->first[from]; i < copy->moves.count; i++)
        stuck[word] &= ~row_moves_guard(all, copy->moves.items[i].guard)[word];
      any |= stuck[word];
    }
    stay.guard = any ? all->guards.count / all->words - 1 : GUARD_NEVER;
  }
  return list_append(&copy->moves, stay, lister->memory, lister->error);
}

gboolean row_moves_list(RowMoves *moves, Tables *tables, guint axis, Region *memory,
                        GError **error) {
  MoveLister lister = {.all = moves, .tables = tables, .memory = memory, .error = error};
  moves->axis = axis;
  moves->words = words_for(tables->n);
  for (guint guard = GUARD_ALWAYS; guard <= GUARD_NEVER; guard++)
    if (!add_empty_guard(&lister)) return FALSE;
  for (Vertex v = 0; v < tables->n; v++) set_bit(moves->guards.items, v);

  EACH_BIT (piece, moving_steps(tables) & ~bit_of(axis)) {
    CopyMoves *copy = lister.copy = &moves->pieces[piece];
    lister.step = &tables->steps[piece];
    copy->is_guarded = lister.step->reads || lister.step->blockers;
    if (!(copy->first = region_new(memory, guint32, tables->n + 1, error))) return FALSE;
    for (Vertex from = 0; from < tables->n; from++) {
      if (!add_moves(&lister, from) || !add_stuck_entry(&lister, from)) return FALSE;
      copy->first[from + 1] = copy->moves.count;
    }
  }
  return TRUE;
}
