#include "arena/column.h"

#include "base/error.h"
#include "tables/successors.h"

/* NO_NUMBER if the piece never moves alone. */
static guint32 own_turn(const Tables *tables, guint piece) {
  for (guint turn = 0; turn < tables->rules->turn_count; turn++)
    if (tables->plies[turn].steps == bit_of(piece)) return turn;
  return NO_NUMBER;
}

/* A walk may return to a blocker's vertex if it began there, which a set of vertices forgets. */
static gboolean hops_along_edges(const Step *step) {
  return step->edges.first && step->target == NO_PIECE &&
         (step->hops == 1 || step->stays || !step->blockers);
}

/* See column_choose(). */
static gboolean can_be_column(const Tables *tables, guint piece, gboolean independent) {
  const Step *own = &tables->steps[piece];
  if (has_field(tables->teams | tables->may_be_off, piece) ||
      (own->reads && !hops_along_edges(own)))
    return FALSE;
  for (const Ply *ply = tables->plies; ply < tables->plies + tables->rules->turn_count; ply++)
    if (ply->steps & bit_of(piece) && ply->steps != bit_of(piece)) return FALSE;
  for (const Step *step = tables->steps; step < tables->steps + tables->step_count; step++)
    if (independent && has_field(step->reads | step->blockers, piece)) return FALSE;
  return !independent ||
         (!(own->reads | own->blockers | own->victims) && own_turn(tables, piece) != NO_NUMBER);
}

int column_choose(const Tables *tables, const State *root, gboolean independent) {
  FieldSet off = root ? pieces_off(tables->rules, root) : 0;
  for (guint piece = tables->rules->piece_count; piece-- > 0;)
    if (!has_field(off, piece) && can_be_column(tables, piece, independent)) return (int)piece;
  return NO_PIECE;
}

gboolean column_reject(GError **error) {
  return fail_with(error, PURSUIT_ERROR_INPUT, "the game does not fit an arena with columns");
}

gboolean normalise_weights(double *weights, gsize count, const Step *step, gboolean *are_equal,
                           GError **error) {
  double total = 0;
  *are_equal = TRUE;
  for (gsize i = 0; i < count; i++) {
    total += weights[i];
    *are_equal &= weights[i] == weights[0];
  }
  for (gsize i = 0; i < count; i++)
    if (!((weights[i] /= total) >= DBL_MIN))
      return fail_with(error, PURSUIT_ERROR_LIMIT,
                       "%s: the weights of %s are too large or too small", step->where, step->name);
  return TRUE;
}

typedef struct {
  guint slot;
  Region *memory;
  LIST(Vertex) next;
  LIST(double) weights;
} MoveList;

static gboolean add_move(const Successor *successor, gpointer data, GError **error) {
  MoveList *list = data;
  Vertex to = successor->state.slots[list->slot];
  if (to == VERTEX_OFF) return column_reject(error);
  return successor->is_pass ||
         (list_append(&list->next, to, list->memory, error) &&
          list_append(&list->weights, successor->weight, list->memory, error));
}

gboolean column_list_moves(ColumnMoves *moves, Tables *tables, guint piece, Region *memory,
                           GError **error) {
  const Rules *rules = tables->rules;
  const Step *step = &tables->steps[piece];
  *moves = (ColumnMoves){step->edges, step->hops, step->stays, tables_slots(tables, step->blockers),
                         NULL};
  State state = rules->start;
  state.turn = own_turn(tables, piece);
  if (state.turn == NO_NUMBER || (hops_along_edges(step) && !rules->has_chance)) return TRUE;

  guint32 *first = region_new(memory, guint32, tables->n + 1.0, error);
  MoveList list = {.slot = rules->fields[piece].slot, .memory = memory};
  if (!first || !list_reserve(&list.weights, 1, memory, error)) return FALSE;
  g_autoptr(Expander) expander = expander_new(tables);
  remove_pieces(rules, ~(FieldSet)0, &state);
  gboolean is_weighted = FALSE, are_equal;
  for (Vertex from = 0; from < tables->n; first[++from] = list.next.count) {
    state.slots[list.slot] = from;
    if (tables_forbid(tables, piece, from)) continue;
    if (!expander_moves(expander, &state, add_move, &list, error) ||
        !normalise_weights(list.weights.items + first[from], list.next.count - first[from], step,
                           &are_equal, error))
      return FALSE;
    is_weighted |= !are_equal;
  }
  if (!is_weighted) list_release(&list.weights, memory);
  *moves = (ColumnMoves){{first, list.next.items}, 1, FALSE, moves->blockers, list.weights.items};
  return !step->rows.writes || column_reject(error);
}

void column_reach(const ColumnMoves *moves, guint32 n, const State *row, const Word *to, Word *from,
                  Word *scratch) {
  gsize words = words_for(n);
  Word *ends = scratch;           /* where a hop may end: in `to`, or some hops short of it */
  Word *unblocked = ends + words; /* those of them that a hop may enter */
  memcpy(ends, to, words * sizeof(Word));
  for (gsize word = 0; word < words; word++) from[word] = to[word] & all_if(moves->stays);
  gboolean grew = TRUE;
  for (guint32 hop = 0; hop < moves->hops && grew; hop++) {
    memcpy(unblocked, ends, words * sizeof(Word));
    EACH_BIT (slot, moves->blockers)
      if (row->slots[slot] < n)
        unblocked[row->slots[slot] / WORD_BITS] &= ~bit_of(row->slots[slot]);
    for (gsize word = 0; word < words; word++)
      EACH_BIT (bit, ~from[word] & lowest_bits(n - word * WORD_BITS)) {
        Vertex v = word * WORD_BITS + bit;
        const Vertex *next = moves->edges.next + moves->edges.first[v];
        const Vertex *end = moves->edges.next + moves->edges.first[v + 1];
        /* A loop is never blocked. */
        while (next < end && !has_bit(*next == v ? ends : unblocked, *next)) next++;
        from[word] |= (Word)(next < end) << bit;
      }
    grew = FALSE;
    for (gsize word = 0; word < words; word++) {
      grew |= (from[word] & ~ends[word]) != 0;
      ends[word] |= from[word];
    }
  }
}
