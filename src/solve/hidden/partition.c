#include "solve/hidden/partition.h"

#include "game/belief.h"
#include "game/memo.h"

/* What a GHashTable and malloc add to each partition. */
#define NOT_ASKED 0

/* A place with the signal that it gives, and how many give that one. */
typedef struct {
  guint32 place, signal, peers;
} Sender;

struct Partitioner {
  const Places *places;
  Interner partitions;
  Word *scratch;    /* the places still open, then two sets for each predicate node */
  Word ***balls;    /* [node][vertex]: the places that are near it; each NULL until needed */
  LIST(Word) draft; /* the partition being made */
  Sender *senders;  /* scratch, one a place */
  StateIndex
      signals; /* numbers the rows of `answers` by the visible fields that the signal reads */
  LIST(guint32) answers; /* [row][place]: 1 + the signal's number, or NOT_ASKED */

  /* The position in hand. */
  State state;
  Mobility mobility;
  GError *error; /* once set, answers mean nothing */
};

Partitioner *partitioner_new(const Places *places, GError **error) {
  const Tables *tables = places->tables;
  Partitioner *partitioner = g_new0(Partitioner, 1);
  partitioner->places = places;
  partitioner->partitions.memory = region_like(places->memory);
  if (tables->signal)
    state_index_init(&partitioner->signals, tables->game, tables->signal->names & ~tables->hidden,
                     1, places->memory->what);
  gsize scratch = (1 + 2 * tables->node_count) * places->words;
  if ((partitioner->scratch = region_new(places->memory, Word, scratch, error)) &&
      (partitioner->balls = region_new(places->memory, Word **, tables->node_count, error)) &&
      (partitioner->senders = region_new(places->memory, Sender, places->count, error)))
    return partitioner;
  partitioner_free(partitioner);
  return NULL;
}

void partitioner_free(Partitioner *partitioner) {
  interner_clear(&partitioner->partitions);
  state_index_clear(&partitioner->signals);
  g_free(partitioner);
}

static Partition *draft_of(const Partitioner *partitioner) {
  return (Partition *)partitioner->draft.items;
}

static Word *draft_set(const Partitioner *partitioner, gsize index) {
  return draft_of(partitioner)->sets + index * partitioner->places->words;
}

/* Appends zeros to the draft, which may move. */
static gboolean extend_draft(Partitioner *partitioner, gsize words) {
  if (partitioner->error ||
      !list_reserve(&partitioner->draft, words, partitioner->places->memory, &partitioner->error))
    return FALSE;
  set_empty(partitioner->draft.items + partitioner->draft.count, words);
  partitioner->draft.count += words;
  return TRUE;
}

static gboolean begin_draft(Partitioner *partitioner) {
  G_STATIC_ASSERT(sizeof(Partition) == sizeof(Word));
  partitioner->draft.count = 0;
  if (!extend_draft(partitioner, 1 + SET_GROUPS * partitioner->places->words)) return FALSE;
  draft_of(partitioner)->words = partitioner->places->words;
  return TRUE;
}

/* A new and empty group, or NULL on failure. */
static Word *add_group(Partitioner *partitioner) {
  if (!extend_draft(partitioner, partitioner->places->words)) return NULL;
  return draft_set(partitioner, SET_GROUPS + draft_of(partitioner)->group_count++);
}

static const Partition *finish_draft(Partitioner *partitioner, GError **error) {
  if (partitioner->error) {
    g_propagate_error(error, g_steal_pointer(&partitioner->error));
    return NULL;
  }
  return interner_keep(&partitioner->partitions, draft_of(partitioner),
                       partitioner->draft.count * sizeof(Word), error);
}

/* The position in hand, with the hidden piece on `place`. */
static State state_at(const Partitioner *partitioner, gsize place) {
  State state = partitioner->state;
  state.slots[partitioner->places->slot] = place_to_vertex(partitioner->places, place);
  return state;
}

static void note_failure(Partitioner *partitioner, GError *failure, gsize place) {
  if (defer_fault(failure, &partitioner->error)) set_bit(draft_set(partitioner, SET_FAULTS), place);
}

/* The places that `near` holds of when its other piece is on `centre`. NULL on failure. */
static const Word *find_ball(Partitioner *partitioner, const Predicate *near, Vertex centre) {
  const Places *places = partitioner->places;
  const Tables *tables = places->tables;
  Word ***balls = &partitioner->balls[near - tables->nodes];
  GError **error = &partitioner->error;
  if (*error || (!*balls && !(*balls = region_new(places->memory, Word *, tables->n, error))))
    return NULL;
  if ((*balls)[centre]) return (*balls)[centre];

  gboolean inward = has_field(near->slots, places->slot);
  const guint32 *distances = memo_distances(tables->game, centre, inward, error);
  Word *ball = distances ? region_new(places->memory, Word, places->words, error) : NULL;
  for (Vertex v = 0; ball && v < tables->n; v++)
    if (distances[v] != GRAPH_UNREACHABLE && distances[v] <= near->distance) set_bit(ball, v);
  return (*balls)[centre] = ball;
}

static void find_near(Partitioner *partitioner, const Predicate *near, Word *found) {
  const Places *places = partitioner->places;
  EACH_BIT (slot, (near->slots | near->others) & ~bit_of(places->slot)) {
    Vertex centre = partitioner->state.slots[slot];
    if (centre == VERTEX_OFF) continue;
    const Word *ball = near->distance ? find_ball(partitioner, near, centre) : NULL;
    if (ball) set_add_all(found, ball, places->words);
    set_bit(found, centre);
  }
}

static void find_by_table(Partitioner *partitioner, const Predicate *test, const Word *among,
                          Word *found) {
  const Places *places = partitioner->places;
  gboolean reads_place = has_field(test->slots, places->slot), asked = FALSE, holds = FALSE;
  for (gsize place = set_next(among, 0, places->words); place != NO_PLACE;
       place = set_next(among, place + 1, places->words)) {
    if (partitioner->error) return;
    if (reads_place || !asked) {
      State state = state_at(partitioner, place);
      GError *failure = NULL;
      holds = truth_table_holds(test->table, places->tables->game, &state, &failure);
      asked = !failure;
      if (failure) note_failure(partitioner, failure, place);
    }
    if (holds) set_bit(found, place);
  }
}

static void find_stuck(Partitioner *partitioner, const Word *among, Word *found) {
  gsize words = partitioner->places->words;
  set_intersect(found, among, partitioner->mobility.faults, words);
  set_add_all(draft_set(partitioner, SET_FAULTS), found, words);
  set_copy(found, partitioner->mobility.stuck, words);
}

static const Word *find_where(Partitioner *partitioner, const Predicate *predicate,
                              const Word *among);

/* Like the interpreter, it asks no part about a place that an earlier part has decided. */
static void find_by_parts(Partitioner *partitioner, const Predicate *predicate, const Word *among,
                          Word *found) {
  gsize words = partitioner->places->words;
  Word *undecided = found + words;
  set_copy(undecided, among, words);
  EACH_PART (part, predicate) {
    const Word *holds = find_where(partitioner, part, undecided);
    if (predicate->kind == PREDICATE_ALL) {
      set_copy(undecided, holds, words);
    } else {
      set_add_all(found, holds, words);
      set_remove_all(undecided, holds, words);
    }
  }
  if (predicate->kind == PREDICATE_ALL) set_copy(found, undecided, words);
}

/* The members of `among` where the predicate holds. The result lies in the node's own scratch. */
static const Word *find_where(Partitioner *partitioner, const Predicate *predicate,
                              const Word *among) {
  const Places *places = partitioner->places;
  gsize words = places->words;
  Word *found = partitioner->scratch + words * (1 + 2 * (predicate - places->tables->nodes));
  gboolean names_piece = has_field(predicate->slots | predicate->others, places->slot);
  gboolean negated = predicate->negated;
  set_empty(found, words);
  if (predicate->kind == PREDICATE_ANY || predicate->kind == PREDICATE_ALL) {
    find_by_parts(partitioner, predicate, among, found);
  } else if (predicate->kind == PREDICATE_TABLE) {
    find_by_table(partitioner, predicate, among, found);
  } else if (predicate->kind == PREDICATE_STUCK) {
    if (has_field(predicate->turns, partitioner->state.turn)) find_stuck(partitioner, among, found);
  } else if (names_piece && predicate->kind == PREDICATE_IN) {
    set_copy(found, predicate->set, words);
  } else if (names_piece) {
    find_near(partitioner, predicate, found);
  } else {
    Subject subject = {places->tables->game, &partitioner->state, .error = partitioner->error};
    negated = predicate_holds(predicate, &subject); /* of the empty set: so all, or none */
    partitioner->error = subject.error;
  }
  for (gsize w = 0; w < words; w++) found[w] = among[w] & (found[w] ^ all_if(negated));
  return found;
}

/* Moves the members of `set` that are still open to the draft's set `index`. */
static void assign(Partitioner *partitioner, Word *open, const Word *set, gsize index) {
  const Word *faults = draft_set(partitioner, SET_FAULTS);
  Word *target = draft_set(partitioner, index);
  for (gsize w = 0; w < partitioner->places->words; w++) {
    Word members = open[w] & set[w] & ~faults[w];
    target[w] |= members;
    open[w] &= ~(members | faults[w]);
  }
}

static void find_endings(Partitioner *partitioner, Word *open) {
  const Tables *tables = partitioner->places->tables;
  assign(partitioner, open, find_where(partitioner, tables->illegal, open),
         partitioner->places->seeker);
  for (const Terminal *end = tables->terminals; end < tables->terminals + tables->terminal_count;
       end++)
    assign(partitioner, open, find_where(partitioner, end->holds, open), end->winner);
  assign(partitioner, open, partitioner->mobility.faults, SET_FAULTS);
  int if_stuck = tables->turns[partitioner->state.turn].if_stuck;
  if (if_stuck != GAME_GOES_ON) assign(partitioner, open, partitioner->mobility.stuck, if_stuck);
}

static int compare_senders(const void *left, const void *right) {
  const Sender *a = left, *b = right;
  if (a->peers != b->peers) return a->peers > b->peers ? -1 : 1;
  return (a->signal > b->signal) - (a->signal < b->signal);
}

/* Lists the open places with their signals. Returns their number. */
static guint32 ask_signals(Partitioner *partitioner, const Word *open) {
  const Places *places = partitioner->places;
  GError **error = &partitioner->error;
  if (*error || !list_reserve(&partitioner->answers, places->count, places->memory, error))
    return 0;
  guint32 row = state_index_add(&partitioner->signals, &partitioner->state, error);
  if (row == NO_NUMBER) return 0;
  while (partitioner->answers.count < (row + (gsize)1) * places->count)
    list_push(&partitioner->answers, NOT_ASKED);

  guint32 *answers = partitioner->answers.items + (gsize)row * places->count, count = 0, signal;
  for (gsize place = set_next(open, 0, places->words); place != NO_PLACE;
       place = set_next(open, place + 1, places->words)) {
    if (answers[place] == NOT_ASKED && !*error) {
      State state = state_at(partitioner, place);
      GError *failure = NULL;
      if (belief_signal(places->tables->game, &state, &signal, &failure))
        answers[place] = 1 + signal;
      else
        note_failure(partitioner, failure, place);
    }
    if (answers[place] != NOT_ASKED)
      partitioner->senders[count++] = (Sender){place, answers[place], 0};
  }
  return count;
}

static void group_by_signal(Partitioner *partitioner, const Word *open) {
  Sender *senders = partitioner->senders;
  guint32 count = ask_signals(partitioner, open);
  qsort(senders, count, sizeof *senders, compare_senders);
  for (guint32 begin = 0, end = 0; begin < count; begin = end) {
    while (end < count && senders[end].signal == senders[begin].signal) end++;
    for (guint32 i = begin; i < end; i++) senders[i].peers = end - begin;
  }
  qsort(senders, count, sizeof *senders, compare_senders);
  for (guint32 i = 0; i < count;) {
    guint32 end = i + senders[i].peers;
    Word *set = senders[i].peers > 1 ? add_group(partitioner) : draft_set(partitioner, SET_SEEN);
    if (!set) return;
    for (; i < end; i++) set_bit(set, senders[i].place);
  }
}

static void group_together(Partitioner *partitioner, const Word *open) {
  gsize words = partitioner->places->words;
  Word *group = set_is_empty(open, words) ? NULL : add_group(partitioner);
  if (group) set_copy(group, open, words);
}

const Partition *partition_position(Partitioner *partitioner, const State *state, Mobility mobility,
                                    GError **error) {
  const Places *places = partitioner->places;
  const Tables *tables = places->tables;
  partitioner->state = *state;
  partitioner->mobility = mobility;
  if (!begin_draft(partitioner)) return finish_draft(partitioner, error);
  Word *open = partitioner->scratch;
  set_copy(open, places->all, places->words);
  find_endings(partitioner, open);
  if (tables->seen)
    assign(partitioner, open, find_where(partitioner, tables->seen, open), SET_SEEN);
  if (tables->signal)
    group_by_signal(partitioner, open);
  else
    group_together(partitioner, open);
  return finish_draft(partitioner, error);
}

const Partition *partition_trivial(Partitioner *partitioner, GError **error) {
  if (begin_draft(partitioner)) group_together(partitioner, partitioner->places->all);
  return finish_draft(partitioner, error);
}
