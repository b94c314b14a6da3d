/* Searches a game on sets of vertices forward, and keeps what it learns in antichains (De Wulf,
 * Doyen and Raskin, "A lattice theory for solving games of imperfect information", 2006).
 *
 * The attacker is the player whose goal it is, and the other is the defender. Two searches take
 * turns, with equal effort:
 *
 *   - Iterative deepening finds the least depth within which the attacker wins.
 *   - The search for a trap shows that there is no such depth. It assumes that the defender holds
 *     out in each position that it meets, and then checks each assumption against the others.
 *
 * A smaller set is never worse for the seeker, so whatever is proved or assumed of a set also
 * settles all its subsets, or all its supersets. Only the strongest facts are kept. */
#include "solve/hidden/forward.h"

#include "base/error.h"
#include "solve/hidden/antichain.h"

#define ANY_DEPTH (NEVER - 1)
#define DEEPEST_CALLS 8192 /* two a ply; it keeps the stack small */
#define REPORT_INTERVAL 65536

/* What is known about the sets of one view. A set in an antichain stands for its subsets, so a fact
 * that extends to supersets is stored by its set's complement. */
typedef struct {
  Antichain wins;    /* ranked by a depth within which the attacker wins */
  Antichain holds;   /* ranked by -d, where the attacker needs at least d plies */
  Antichain assumed; /* by 0 */
} Facts;

/* An entry is a view's number, and then a set. */
typedef LIST(Word) PositionList;

typedef struct {
  PositionList assumptions;
  PositionList needed; /* what the assumption in hand would rest on, and is not yet assumed */
  gsize checked;       /* words of `assumptions`, in this pass over them */
  gboolean needs_pass; /* one has failed during this pass, or there has been no pass */
} Trap;

struct Forward {
  ViewGraph *view_graph;
  guint goal, attacker;
  gsize words;
  TurnSet stored;    /* the turns at which facts are kept; the search passes through the others */
  LIST(Facts) facts; /* by the view that owns the moves */
  Trap trap;

  LIST(Word *) scratch; /* a set for each level of calls */
  guint level;
  Word *key;
  guint64 work;
  gboolean assuming; /* it is the trap's turn */
  gboolean peeking;  /* a position with no facts is not searched, but counts as `unknown` */
  gint64 unknown;
  GError *error; /* once set, values mean nothing */
};

/* A search within `depth` returns a value. If that is at most `depth`, the attacker wins within it.
 * Otherwise the attacker needs at least that much. */
typedef struct {
  gboolean attacks; /* the attacker is the one who chooses */
  gint64 depth, value;
} Decision;

typedef void (*AlternativesFunc)(Forward *forward, Decision *decision, guint32 view,
                                 const Word *set, Word *scratch);

Forward *forward_new(ViewGraph *view_graph, guint goal) {
  const Tables *tables = &view_graph->tables;
  Forward *forward = g_new(Forward, 1);
  *forward = (Forward){.view_graph = view_graph,
                       .goal = goal,
                       .attacker = goal_player(tables->rules, goal),
                       .words = view_graph->places.words,
                       .stored = view_graph->seeker_turns ? view_graph->seeker_turns : 1,
                       .key = g_new(Word, view_graph->places.words)};
  return forward;
}

void forward_free(Forward *forward) {
  g_free(forward->key);
  g_free(forward);
}

/* Only for a view that has been expanded. The result moves when more are. */
static Facts *facts_of(const Forward *forward, guint32 view) {
  return &forward->facts.items[view_graph_view(forward->view_graph, view)->owner];
}

static gboolean expand(Forward *forward, guint32 view) {
  ViewGraph *view_graph = forward->view_graph;
  if (!view_graph_expand(view_graph, view, &forward->error)) return FALSE;
  while (forward->facts.count <= view_graph_view(view_graph, view)->owner)
    if (!list_append(&forward->facts, (Facts){0}, view_graph->places.memory, &forward->error))
      return FALSE;
  return TRUE;
}

/* The form that a set takes in a fact that is good for the attacker, or for the defender. */
static const Word *key_of(Forward *forward, const Word *set, gboolean for_attacker) {
  if (for_attacker == (forward->attacker == forward->view_graph->places.seeker)) return set;
  for (gsize w = 0; w < forward->words; w++) forward->key[w] = ~set[w];
  return forward->key;
}

static guint32 find(const Forward *forward, const Antichain *chain, const Word *key, gint64 rank) {
  return forward->words == 1 ? antichain_find(chain, key, rank, 1)
                             : antichain_find(chain, key, rank, forward->words);
}

/* Returns whether it was not known before. */
static gboolean add_fact(Forward *forward, Antichain *chain, const Word *key, gint64 rank) {
  return !forward->error && find(forward, chain, key, rank) == NOT_FOUND &&
         antichain_add(chain, key, rank, 0, forward->words, forward->view_graph->places.memory,
                       &forward->error);
}

static void record(Forward *forward, guint32 view, const Word *set, gint64 depth, gint64 value) {
  if (value <= depth)
    add_fact(forward, &facts_of(forward, view)->wins, key_of(forward, set, TRUE), value);
  else
    add_fact(forward, &facts_of(forward, view)->holds, key_of(forward, set, FALSE), -value);
}

static gboolean recall(Forward *forward, guint32 view, const Word *set, gint64 depth,
                       gint64 *value) {
  const Facts *facts = facts_of(forward, view);
  const Word *key = key_of(forward, set, FALSE);
  guint32 fact = find(forward, &facts->holds, key, -(depth + 1));
  if (fact != NOT_FOUND) {
    *value = -antichain_ranks(&facts->holds, forward->words)[fact];
    return TRUE;
  }
  fact = find(forward, &facts->wins, key_of(forward, set, TRUE), depth);
  *value = fact == NOT_FOUND ? NEVER : antichain_ranks(&facts->wins, forward->words)[fact];
  return fact != NOT_FOUND ||
         (forward->assuming &&
          find(forward, &facts->assumed, key_of(forward, set, FALSE), 0) != NOT_FOUND);
}

static void append_position(Forward *forward, PositionList *list, guint32 view, const Word *set) {
  if (forward->error ||
      !list_reserve(list, 1 + forward->words, forward->view_graph->places.memory, &forward->error))
    return;
  list_push(list, view);
  for (gsize w = 0; w < forward->words; w++) list_push(list, set[w]);
}

static gboolean is_decided(const Decision *decision) {
  return decision->attacks ? decision->value <= decision->depth : decision->value > decision->depth;
}

/* Takes one alternative into account. Returns TRUE if the remaining ones can be skipped. */
static gboolean weigh(const Forward *forward, Decision *decision, gint64 value) {
  decision->value = decision->attacks ? MIN(decision->value, value) : MAX(decision->value, value);
  return forward->error || is_decided(decision);
}

static Word *push_scratch(Forward *forward) {
  Region *memory = forward->view_graph->places.memory;
  GError **error = &forward->error;
  if (forward->level == DEEPEST_CALLS) {
    fail_with(error, PURSUIT_ERROR_LIMIT, "%s looks at most %d plies ahead in this kind of game",
              memory->what, DEEPEST_CALLS / 2);
    return NULL;
  }
  if (forward->level == forward->scratch.count) {
    Word *set = list_reserve(&forward->scratch, 1, memory, error)
                    ? region_new(memory, Word, forward->words, error)
                    : NULL;
    if (!set) return NULL;
    list_push(&forward->scratch, set);
  }
  return forward->scratch.items[forward->level++];
}

/* The value of a choice by `player`. Where there are `several` alternatives, it first looks for one
 * that is already known to be good enough. */
static gint64 decide(Forward *forward, guint player, AlternativesFunc weigh_all, gboolean several,
                     guint32 view, const Word *set, gint64 depth) {
  gboolean attacks = player == forward->attacker;
  const Decision open = {attacks, depth, attacks ? NEVER : 0};
  Decision decision = open;
  Word *scratch = push_scratch(forward);
  if (!scratch) return NEVER;
  if (several && !forward->peeking && !(attacks && forward->assuming)) {
    forward->peeking = TRUE;
    forward->unknown = open.value;
    weigh_all(forward, &decision, view, set, scratch);
    forward->peeking = FALSE;
  }
  if (!forward->error && !is_decided(&decision)) {
    gsize needed = forward->trap.needed.count;
    decision = open;
    weigh_all(forward, &decision, view, set, scratch);
    /* If the attacker wins here all the same, what this branch assumed is not needed. */
    if (decision.value <= depth) forward->trap.needed.count = needed;
  }
  forward->level--;
  return decision.value;
}

static gint64 search_parts(Forward *forward, guint32 view, const Word *set, gint64 depth);

static void weigh_moves(Forward *forward, Decision *decision, guint32 number, const Word *set,
                        Word *image) {
  const ViewGraph *view_graph = forward->view_graph;
  const View view = *view_graph_view(view_graph, number);
  gint64 plies = !view.placing, left = decision->depth - (forward->assuming ? 0 : plies);
  for (guint32 i = 0; i < view.move_count; i++) {
    if (view.relation &&
        !branch_image(&view.relation->branches.items[i], set, image, forward->words))
      continue;
    gint64 value = search_parts(forward, view_graph_moves(view_graph, &view)[i],
                                view.relation ? image : set, left);
    if (weigh(forward, decision, value == NEVER ? NEVER : value + plies)) return;
  }
}

static gint64 search_moves(Forward *forward, guint32 number, const Word *set, gint64 depth) {
  const View *view = view_graph_view(forward->view_graph, number);
  return decide(forward, view->player, weigh_moves, view->move_count > 1, number, set, depth);
}

/* The value of a set whose places look alike, and in all of which play goes on. */
static gint64 search_part(Forward *forward, guint32 number, const Word *set, gint64 depth) {
  const View *view = view_graph_view(forward->view_graph, number);
  gboolean stored = !view->placing && has_field(forward->stored, view->turn);
  if (depth == 0 && !view->placing) return 1; /* play goes on, so it takes at least a ply */
  if (!expand(forward, number)) return NEVER;
  if (!stored) return search_moves(forward, number, set, depth);

  gint64 value;
  if (recall(forward, number, set, depth, &value)) return value;
  if (forward->peeking) return forward->unknown;
  if (forward->assuming) {
    append_position(forward, &forward->trap.needed, number, set);
    return NEVER;
  }
  value = search_moves(forward, number, set, depth);
  record(forward, number, set, depth, value);
  return value;
}

/* The hider never picks the places that the seeker has won, and they change no value. */
static void weigh_parts(Forward *forward, Decision *decision, guint32 view, const Word *set,
                        Word *part) {
  const Partition *partition = view_graph_view(forward->view_graph, view)->partition;
  const Rules *rules = forward->view_graph->tables.rules;
  gsize words = forward->words;
  for (guint winner = 0; winner <= PURSUIT_DRAW; winner++)
    if (sets_meet(set, partition_set(partition, winner), words) &&
        weigh(forward, decision, goal_includes(rules, forward->goal, winner) ? 0 : NEVER))
      return;
  for (guint32 group = 0; group < partition->group_count; group++)
    if (set_intersect(part, set, partition_set(partition, SET_GROUPS + group), words) &&
        weigh(forward, decision, search_part(forward, view, part, decision->depth)))
      return;
  set_empty(part, words);
  for (gsize w = 0; w < words; part[w++] = 0)
    EACH_BIT (bit, set[w] & partition_set(partition, SET_SEEN)[w]) {
      part[w] = bit_of(bit);
      if (weigh(forward, decision, search_part(forward, view, part, decision->depth))) return;
    }
}

/* The value of a set before the seeker observes anything of it. */
static gint64 search_parts(Forward *forward, guint32 view, const Word *set, gint64 depth) {
  ViewGraph *view_graph = forward->view_graph;
  gsize words = forward->words;
  if ((++forward->work % REPORT_INTERVAL == 0 &&
       !context_check(view_graph->tables.game->context, &forward->error)) ||
      !view_graph_partition(view_graph, view, &forward->error))
    return NEVER;
  const Partition *partition = view_graph_view(view_graph, view)->partition;
  if (set_intersect(forward->key, set, partition_set(partition, SET_FAULTS), words)) {
    view_graph_explain_fault(view_graph, view, set_next(forward->key, 0, words), &forward->error);
    return NEVER;
  }
  gboolean several =
      partition->group_count > 1 || sets_meet(set, partition_set(partition, SET_SEEN), words);
  return decide(forward, 1 - view_graph->places.seeker, weigh_parts, several, view, set, depth);
}

static void assume_needed(Forward *forward) {
  Trap *trap = &forward->trap;
  for (gsize at = 0; at < trap->needed.count; at += 1 + forward->words) {
    guint32 view = trap->needed.items[at];
    const Word *set = &trap->needed.items[at + 1];
    if (add_fact(forward, &facts_of(forward, view)->assumed, key_of(forward, set, FALSE), 0))
      append_position(forward, &trap->assumptions, view, set);
  }
  trap->needed.count = 0;
}

/* Its index among the view's assumptions; NOT_FOUND if it failed, or a stronger one replaced it. */
static guint32 find_assumption(Forward *forward, const Word *entry) {
  const Antichain *assumed = &facts_of(forward, entry[0])->assumed;
  const Word *key = key_of(forward, entry + 1, FALSE);
  guint32 index = find(forward, assumed, key, 0);
  return index != NOT_FOUND &&
                 set_includes(key, antichain_set(assumed, index, forward->words), forward->words)
             ? index
             : NOT_FOUND;
}

static void check_assumption(Forward *forward, const Word *entry) {
  guint32 view = entry[0], index = find_assumption(forward, entry);
  if (index == NOT_FOUND) return;
  gint64 value = search_moves(forward, view, entry + 1, ANY_DEPTH);
  if (value != NEVER) {
    antichain_remove(&facts_of(forward, view)->assumed, index, forward->words);
    record(forward, view, entry + 1, ANY_DEPTH, value);
    forward->trap.needs_pass = TRUE;
  }
  assume_needed(forward);
}

static void drop_stale_assumptions(Forward *forward) {
  PositionList *list = &forward->trap.assumptions;
  gsize size = 1 + forward->words, kept = 0;
  for (gsize at = 0; at < list->count; at += size)
    if (find_assumption(forward, &list->items[at]) != NOT_FOUND) {
      set_copy(&list->items[kept], &list->items[at], size);
      kept += size;
    }
  list->count = kept;
}

typedef enum { TRAP_UNFINISHED, TRAP_FOUND, TRAP_IMPOSSIBLE } TrapStatus;

/* Goes on until the work done reaches `until`. If a whole pass refutes no assumption, the
 * assumptions form a trap. */
static TrapStatus seek_trap(Forward *forward, guint32 view, const Word *set, guint64 until) {
  Trap *trap = &forward->trap;
  while (!forward->error && forward->work < until) {
    if (trap->checked < trap->assumptions.count) {
      trap->checked += 1 + forward->words;
      check_assumption(forward, &trap->assumptions.items[trap->checked - 1 - forward->words]);
    } else if (!trap->needs_pass) {
      return TRAP_FOUND;
    } else {
      drop_stale_assumptions(forward);
      trap->checked = 0;
      trap->needs_pass = FALSE;
      if (search_parts(forward, view, set, ANY_DEPTH) != NEVER) return TRAP_IMPOSSIBLE;
      assume_needed(forward);
    }
  }
  return TRAP_UNFINISHED;
}

/* Withdraws the assumptions. Those of a trap become facts. */
static void end_trap(Forward *forward, TrapStatus status) {
  Trap *trap = &forward->trap;
  if (status == TRAP_FOUND) drop_stale_assumptions(forward);
  for (gsize at = 0; at < trap->assumptions.count; at += 1 + forward->words) {
    const Word *entry = &trap->assumptions.items[at];
    if (status == TRAP_FOUND) record(forward, entry[0], entry + 1, ANY_DEPTH, NEVER);
    facts_of(forward, entry[0])->assumed.count = 0;
  }
  trap->assumptions.count = trap->needed.count = trap->checked = 0;
}

gboolean forward_depth(Forward *forward, guint32 view, const Word *set, gint64 most, gint64 *depth,
                       GError **error) {
  TrapStatus status = TRAP_UNFINISHED;
  forward->trap.needs_pass = TRUE;
  for (*depth = 0;;) {
    context_progress(forward->view_graph->tables.game->context, "searching forward ply by ply",
                     (double)*depth, 0);
    guint64 before = forward->work;
    gint64 value = search_parts(forward, view, set, *depth);
    if (forward->error || value <= *depth) break;
    *depth = value > most ? NEVER : value;
    if (*depth == NEVER) break;
    if (status != TRAP_UNFINISHED) continue;
    forward->assuming = TRUE;
    guint64 spent = forward->work - before;
    status = seek_trap(forward, view, set, forward->work + spent);
    forward->assuming = FALSE;
    if (status == TRAP_FOUND) *depth = NEVER;
    if (forward->error || status == TRAP_FOUND) break;
  }
  end_trap(forward, status);
  if (!forward->error) return TRUE;
  g_propagate_error(error, g_steal_pointer(&forward->error));
  return FALSE;
}
