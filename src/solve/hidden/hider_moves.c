#include "solve/hidden/hider_moves.h"

#include "base/error.h"
#include "game/state.h"

typedef struct {
  guint32 branch, from, to;
} Transition;

typedef struct {
  const Places *places;
  HiderMoves *relation;
  Interner *arrays;
  guint32 from;
  gboolean moved;
  Region scratch;
  LIST(Transition) transitions;
} HiderMovesBuilder;

void hider_moves_clear(HiderMovesCache *relations) {
  interner_clear(&relations->arrays);
  state_index_clear(&relations->index);
}

static gboolean note_move(const Successor *successor, gpointer data, GError **error) {
  HiderMovesBuilder *builder = data;
  const Places *places = builder->places;
  HiderMoves *relation = builder->relation;
  Branch branch = {.after = successor->state};
  Transition transition = {0, builder->from,
                           MIN(branch.after.slots[places->slot], places->tables->n)};
  if (transition.to == places->count) {
    places->tables->may_be_off |= places->tables->hidden;
    return fail_with(error, PURSUIT_ERROR_LIMIT, "the sets have no room for a piece off the board");
  }
  builder->moved |= !successor->is_pass;
  branch.after.slots[places->slot] = VERTEX_OFF;
  while (transition.branch < relation->branches.count &&
         state_compare(places->tables->rules, &relation->branches.items[transition.branch].after,
                       &branch.after) != 0)
    transition.branch++;
  return (transition.branch < relation->branches.count ||
          list_append(&relation->branches, branch, places->memory, error)) &&
         list_append(&builder->transitions, transition, &builder->scratch, error);
}

static gboolean collect_moves(HiderMovesBuilder *builder, State state, GError **error) {
  const Places *places = builder->places;
  for (builder->from = 0; builder->from < places->count; builder->from++) {
    state.slots[places->slot] = place_to_vertex(places, builder->from);
    builder->moved = FALSE;
    GError *failure = NULL;
    if (!expander_moves(places->expander, &state, note_move, builder, &failure)) {
      if (!defer_fault(failure, error)) return FALSE;
      set_bit(builder->relation->faults, builder->from);
    } else if (!builder->moved) {
      set_bit(builder->relation->stuck, builder->from);
    }
  }
  return context_check(places->tables->game->context, error);
}

static int compare_transitions(const void *left, const void *right) {
  const Transition *a = left, *b = right;
  if (a->branch != b->branch) return a->branch < b->branch ? -1 : 1;
  if (a->from != b->from) return a->from < b->from ? -1 : 1;
  return (a->to > b->to) - (a->to < b->to);
}

static gboolean starts_targets(const Transition *transitions, gsize i) {
  return i == 0 || transitions[i].from != transitions[i - 1].from ||
         transitions[i].to / WORD_BITS != transitions[i - 1].to / WORD_BITS;
}

/* From the branch's own transitions, in order. */
static gboolean pack_branch(HiderMovesBuilder *builder, Branch *branch,
                            const Transition *transitions, gsize count, GError **error) {
  gsize places = builder->places->count, length = 0;
  for (gsize i = 0; i < count; i++) length += starts_targets(transitions, i);
  gsize size = length * sizeof(Targets) + (places + 1) * sizeof(guint32);
  Targets *targets = region_new0(&builder->scratch, (double)size, error);
  if (!targets) return FALSE;
  guint32 *first = (guint32 *)(targets + length);
  for (gsize i = 0, filled = 0; i < count; i++) {
    filled += starts_targets(transitions, i);
    targets[filled - 1].word = transitions[i].to / WORD_BITS;
    targets[filled - 1].bits |= bit_of(transitions[i].to);
    first[transitions[i].from + 1] = filled;
  }
  for (gsize place = 0; place < places; place++)
    first[place + 1] = MAX(first[place + 1], first[place]);
  if (!(branch->targets = interner_keep(builder->arrays, targets, size, error))) return FALSE;
  region_release(&builder->scratch, targets);
  branch->first = (const guint32 *)(branch->targets + length);
  return TRUE;
}

static gboolean pack_branches(HiderMovesBuilder *builder, GError **error) {
  Transition *transitions = builder->transitions.items;
  gsize count = builder->transitions.count;
  if (count) qsort(transitions, count, sizeof *transitions, compare_transitions);
  for (gsize begin = 0, end = 0; begin < count; begin = end) {
    while (end < count && transitions[end].branch == transitions[begin].branch) end++;
    if (!pack_branch(builder, &builder->relation->branches.items[transitions[begin].branch],
                     transitions + begin, end - begin, error))
      return FALSE;
  }
  return TRUE;
}

static HiderMoves *relation_new(const Places *places, Interner *arrays, const State *state,
                                GError **error) {
  gsize bytes = sizeof(HiderMoves) + 2 * places->words * sizeof(Word);
  HiderMoves *relation = region_new0(places->memory, (double)bytes, error);
  if (!relation) return NULL;
  relation->stuck = (Word *)(relation + 1);
  relation->faults = relation->stuck + places->words;
  /* Most relations have one branch, and a list would begin with room for many. */
  if ((relation->branches.items = region_new(places->memory, Branch, 1, error)))
    relation->branches.room = 1;
  HiderMovesBuilder builder = {places, relation, arrays, .scratch = region_like(places->memory)};
  if (!relation->branches.room || !collect_moves(&builder, *state, error) ||
      !pack_branches(&builder, error))
    relation = NULL;
  region_clear(&builder.scratch);
  return relation;
}

/* The visible fields that the turn's steps read, or have been seen to write. Whether a write
 * changes anything, and so shows, depends on the value that it replaces. */
static FieldSet fields_that_matter(const Tables *tables, guint turn) {
  FieldSet fields = 0;
  EACH_BIT (number, tables->turns[turn].steps) {
    const Step *step = &tables->steps[number];
    fields |= step->reads | step->blockers | step->victims | step->entries.writes;
    if (step->piece != NO_PIECE) fields |= bit_of(step->piece);
    EACH_BIT (piece, step->entries.writes & lowest_bits(tables->rules->piece_count))
      fields |= tables->excludes[piece];
  }
  return fields & ~tables->hidden;
}

const HiderMoves *hider_moves_get(HiderMovesCache *relations, const Places *places,
                                  const State *state, GError **error) {
  guint32 number = state_index_find(&relations->index, state);
  if (number != NO_NUMBER) return relations->relations.items[relations->first + number];
  if (!list_reserve(&relations->relations, 1, places->memory, error)) return NULL;
  if (!relations->arrays.memory.context) relations->arrays.memory = region_like(places->memory);
  HiderMoves *relation = relation_new(places, &relations->arrays, state, error);
  if (!relation) return NULL;

  FieldSet fields = fields_that_matter(places->tables, state->turn);
  if (relations->index.count == 0 || fields != relations->fields) {
    state_index_clear(&relations->index);
    state_index_init(&relations->index, places->tables->game, fields, 1, places->memory->what);
    relations->fields = fields;
    relations->first = relations->relations.count;
  }
  if (state_index_add(&relations->index, state, error) == NO_NUMBER) return NULL;
  relation->slots = tables_slots(places->tables, fields);
  list_push(&relations->relations, relation);
  return relation;
}
