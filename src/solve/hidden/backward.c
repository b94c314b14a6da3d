/* The antichain algorithm (Chatterjee, Doyen, Henzinger and Raskin, "Algorithms for omega-regular
 * games with imperfect information", 2006). A node keeps the largest sets that the seeker wins from
 * there, ranked by depth, and each level adds those of the next depth:
 *
 *   - at the seeker's turn, any set that is won after some move;
 *   - at the hider's, the places from which every move leads into such a set.
 *
 * A seeker's node that only follows the hider's turn keeps nothing. The hider's node reads through
 * it, two plies ahead, since the hider's move makes most of its sets alike.
 *
 * With symmetries, each new set is added with its whole orbit, and only one of those, the seed, is
 * followed further back. */
#include "solve/hidden/backward.h"

#include "solve/hidden/maximal_sets.h"
#include "solve/hidden/nodes.h"

#define MOST_BYTE_TABLES 64
#define MOST_TABLE_WORDS 4
#define OFFERS_WORTH_SYMMETRY (1 << 20)
#define OFFERS_A_VIEW 256 /* to find its images takes as long as a few of them */
#define MOST_RECENT_BITS 12
#define KEPT_LEVELS 4

/* By each byte of a set and its value: the places that have a move into that byte. */
typedef Word ByteTables; /* [byte][256][word] */

/* The marks of the sets that the level in hand has added. */
enum { MARK_IMAGE = MARK_DROPPED + 1, MARK_SEED };

/* The sets that the seeker wins from one node. */
typedef struct {
  Antichain won;            /* ranked by depth; each level's seeds come after its images */
  MaximalSets best;         /* the largest so far */
  guint32 published;        /* how many of those are of earlier levels */
  guint32 largest;          /* the size of the largest */
  const ByteTables *tables; /* or NULL */
} NodeWins;

/* Some of a node's `won`. */
typedef struct {
  guint32 begin, end;
} SetRange;

/* The sets that a node has besides `won`. */
enum {
  NODE_OPEN,    /* the places where play goes on, in any of its views */
  NODE_SINGLES, /* those that the seeker wins if he knows the piece to be there */
  NODE_NEWS,    /* the singles that the last level added */
  NODE_SETS
};

struct Backward {
  ViewGraph *view_graph;
  gsize words;
  Region *memory; /* the graph's */

  NodeGraph graph;
  NodeWins *wins; /* by node */
  Word *node_sets;
  GHashTable *byte_tables; /* by Branch.targets */

  guint32 largest;         /* the size of the largest set of all */
  guint32 smallest_missed; /* and of the smallest that the latest look-up did not find */
  gint64 level, last_gain;
  SetRange *seeds;            /* [level % KEPT_LEVELS][node] */
  TurnSet gains[KEPT_LEVELS]; /* the turns whose nodes gained a set at that level */
  Word *scratch;              /* three sets */
  SetSpace space;
  guint64 offers;
  gboolean has_sought_symmetry;
  LIST(Word) orbit; /* images that are yet to be added, each as | set | node | */
  guint recent_bits;
  Word *recent; /* a cache of offers, by their hash: each is | 1 + node | set | */
};

static Word *node_set(const Backward *backward, guint32 node, guint which) {
  return backward->node_sets + ((gsize)node * NODE_SETS + which) * backward->words;
}

static SetRange *seeds_at(const Backward *backward, gint64 level) {
  return backward->seeds +
         (gsize)((level + KEPT_LEVELS) % KEPT_LEVELS) * backward->graph.nodes.count;
}

void backward_free(Backward *backward) {
  g_hash_table_unref(backward->byte_tables);
  region_clear(backward->memory);
  g_free(backward);
}

gboolean backward_covers(const Backward *backward, guint32 view) {
  return node_graph_covers(&backward->graph, view);
}

gboolean backward_may_end(const Backward *backward, guint winner) {
  return has_field(backward->graph.endings, winner);
}

static gboolean find_byte_tables(Backward *backward, const Branch *branch, NodeWins *wins,
                                 GError **error) {
  gsize words = backward->words, bytes = words * sizeof(Word);
  if (words > MOST_TABLE_WORDS ||
      (wins->tables = g_hash_table_lookup(backward->byte_tables, branch->targets)) ||
      g_hash_table_size(backward->byte_tables) * words * words >= MOST_BYTE_TABLES)
    return TRUE;
  ByteTables *tables = region_new(backward->memory, Word, bytes * 256 * words, error);
  if (!tables) return FALSE;
  g_hash_table_insert(backward->byte_tables, (gpointer)branch->targets, tables);
  for (guint32 from = 0; from < backward->view_graph->places.count; from++)
    for (guint32 i = branch->first[from]; i < branch->first[from + 1]; i++)
      EACH_BIT (bit, branch->targets[i].bits) {
        gsize to = branch->targets[i].word * WORD_BITS + bit;
        set_bit(tables + (to / 8 * 256 + (1u << to % 8)) * words, from);
      }
  for (Word *table = tables; table < tables + bytes * 256 * words; table += 256 * words)
    for (gsize bits = 1; bits < 256; bits++)
      for (gsize w = 0; w < words; w++)
        table[bits * words + w] =
            table[(bits & (bits - 1)) * words + w] | table[(bits & -bits) * words + w];
  wins->tables = tables;
  return TRUE;
}

/* Level 0: the seeker has won the empty set. */
static gboolean begin_node(Backward *backward, guint32 number, GError **error) {
  const Node *node = &backward->graph.nodes.items[number];
  const View *view = view_graph_view(backward->view_graph, node->view);
  NodeWins *wins = &backward->wins[number];
  const Word *empty = backward->view_graph->no_places;
  seeds_at(backward, 0)[number].end = wins->published = node->is_stored;
  return !node->is_stored ||
         ((!view->relation ||
           find_byte_tables(backward, view->relation->branches.items, wins, error)) &&
          antichain_add(&wins->won, empty, 0, 0, backward->words, backward->memory, error) &&
          maximal_sets_add(&wins->best, &backward->space, empty, MARK_SEED, error));
}

static gboolean begin_levels(Backward *backward, GError **error) {
  const NodeGraph *graph = &backward->graph;
  gsize words = backward->words, count = graph->nodes.count + 1; /* there may be none */
  Region *memory = backward->memory;
  backward->recent_bits = MIN(MOST_RECENT_BITS, g_bit_storage(backward->view_graph->moves.count));
  if (!(backward->wins = region_new(memory, NodeWins, count, error)) ||
      !(backward->node_sets = region_new(memory, Word, count * NODE_SETS * words, error)) ||
      !set_space_init(&backward->space, backward->view_graph->places.count, memory, error) ||
      !(backward->seeds = region_new(memory, SetRange, count * KEPT_LEVELS, error)) ||
      !(backward->recent = region_new(memory, Word, (1 + words) << backward->recent_bits, error)) ||
      !(backward->scratch = region_new(memory, Word, 3 * words, error)))
    return FALSE;
  for (gsize i = 0; i < graph->links.count; i++) {
    const Link *link = &graph->links.items[i];
    for (guint s = SET_SEEN; link->node != NO_NODE && s < SET_GROUPS + link->partition->group_count;
         s++)
      set_add_all(node_set(backward, link->node, NODE_OPEN), partition_set(link->partition, s),
                  words);
  }
  backward->gains[0] = ~(TurnSet)0;
  for (guint32 i = 0; i < graph->nodes.count; i++)
    if (!begin_node(backward, i, error)) return FALSE;
  return TRUE;
}

Backward *backward_new(ViewGraph *view_graph, guint32 root, GError **error) {
  Backward *backward = g_new(Backward, 1);
  *backward = (Backward){.view_graph = view_graph,
                         .words = view_graph->places.words,
                         .memory = &backward->graph.memory,
                         .byte_tables = g_hash_table_new(NULL, NULL)};
  if (!node_graph_build(&backward->graph, view_graph, root, error) ||
      !begin_levels(backward, error))
    g_clear_pointer(&backward, backward_free);
  return backward;
}

/* Adding a level. */

/* One node's work at one level. */
typedef struct {
  Backward *backward;
  NodeWins *wins;
  const Word *open;
  const Branch *branch; /* NULL at the seeker's turn */
  const Link *through;  /* the view that it reads through, or NULL */
  guint32 last_cover;   /* the set that last made an offer needless; it often does so again */
  GError **error;

  /* By word of the latest set: the places outside it, and those that have a move to one of them. */
  Word outside[MOST_TABLE_WORDS], escapes[MOST_TABLE_WORDS][MOST_TABLE_WORDS];
} Gatherer;

/* Turns a set that is won in the link's node into the largest that is won before the seeker
 * observes anything there. */
ALWAYS_INLINE void widen(const Backward *backward, const Link *link, const Word *won, Word *wide,
                         gsize words) {
  const Word *sets = link->partition->sets;
  const Word *ended = sets + backward->view_graph->places.seeker * words;
  gboolean has_group = link->partition->group_count;
  for (gsize w = 0; w < words; w++)
    wide[w] = ended[w] | (has_group ? won[w] & sets[SET_GROUPS * words + w] : 0);
  for (gsize w = 0; link->has_seen && w < words; w++)
    wide[w] |= sets[SET_SEEN * words + w] & node_set(backward, link->node, NODE_SINGLES)[w];
}

/* Sets `escapes` for one word. Most offers differ from the one before in few words. */
ALWAYS_INLINE void find_escapes(Gatherer *gatherer, gsize word, Word outside, gsize words) {
  if (words > 1 && outside == gatherer->outside[word]) return;
  gatherer->outside[word] = outside;
  const Word *table = gatherer->wins->tables + word * sizeof(Word) * 256 * words;
  Word escapes[MOST_TABLE_WORDS] = {0};
  for (; outside; outside >>= 8, table += 256 * words)
    for (gsize w = 0; w < words; w++) escapes[w] |= table[(outside & 0xff) * words + w];
  for (gsize w = 0; w < words; w++) gatherer->escapes[word][w] = escapes[w];
}

ALWAYS_INLINE void step_back(Gatherer *gatherer, const Word *after, Word *before, gsize words) {
  if (!gatherer->branch) {
    set_intersect(before, after, gatherer->open, words);
  } else if (words <= MOST_TABLE_WORDS && gatherer->wins->tables) {
    set_copy(before, gatherer->open, words);
    for (gsize word = 0; word < words; word++) {
      find_escapes(gatherer, word, ~after[word] & gatherer->backward->view_graph->places.all[word],
                   words);
      set_remove_all(before, gatherer->escapes[word], words);
    }
  } else {
    branch_preimage(gatherer->branch, after, gatherer->open, before, words);
  }
}

/* Many moves lead to the same offer. */
ALWAYS_INLINE gboolean is_repeat(const Gatherer *gatherer, const Word *set, gsize words) {
  const Backward *backward = gatherer->backward;
  Word node = 1 + (gatherer->wins - backward->wins);
  Word *entry = backward->recent +
                (1 + words) * (set_hash(set, words) >> (WORD_BITS - backward->recent_bits));
  Word difference = entry[0] ^ node;
  for (gsize w = 0; w < words; w++) difference |= entry[1 + w] ^ set[w];
  entry[0] = node;
  set_copy(entry + 1, set, words);
  return !difference;
}

/* Adds a set that the node lacks, and its images. */
static gboolean add_orbit(Backward *backward, guint32 node, const Word *seed, GError **error) {
  const NodeGraph *graph = &backward->graph;
  gsize words = backward->words;
  Word *set = backward->scratch + 2 * words;
  set_copy(set, seed, words);
  for (guint8 mark = MARK_SEED;; mark = MARK_IMAGE) {
    MaximalSets *best = &backward->wins[node].best;
    gboolean is_new =
        mark == MARK_SEED ||
        maximal_sets_find(best, &backward->space, set, backward->wins[node].published) == NOT_FOUND;
    if (is_new && (!maximal_sets_add(best, &backward->space, set, mark, error) ||
                   !context_check_at(graph->memory.context, best->marks.count, error) ||
                   !list_reserve(&backward->orbit, graph->symmetries.count * (words + 1),
                                 backward->memory, error)))
      return FALSE;
    for (gsize i = 0; is_new && i < graph->symmetries.count; i++) {
      view_graph_map_set(backward->view_graph, graph->symmetries.items[i].generator, set,
                         backward->orbit.items + backward->orbit.count);
      backward->orbit.count += words;
      list_push(&backward->orbit, graph->symmetries.items[i].images[node]);
    }
    if (!backward->orbit.count) return TRUE;
    node = backward->orbit.items[--backward->orbit.count];
    set_copy(set, backward->orbit.items + (backward->orbit.count -= words), words);
  }
}

/* Offers the node what follows from a set that is won in the link's node. */
ALWAYS_INLINE gboolean offer(Gatherer *gatherer, const Link *link, const Word *won, gsize words) {
  Backward *backward = gatherer->backward;
  Word in_registers[2 * MOST_TABLE_WORDS],
      *after = words <= MOST_TABLE_WORDS ? in_registers : backward->scratch;
  Word *set = after + words;
  widen(backward, link, won, after, words);
  if (gatherer->through && gatherer->through != link)
    widen(backward, gatherer->through, after, after, words);
  step_back(gatherer, after, set, words);

  const MaximalSets *best = &gatherer->wins->best;
  if (set_includes(maximal_sets_get(best, gatherer->last_cover, words), set, words) ||
      is_repeat(gatherer, set, words))
    return TRUE;
  set_copy(backward->scratch, set, words); /* so that the others can stay in registers */
  gatherer->last_cover = maximal_sets_find(best, &backward->space, backward->scratch, 0);
  if (gatherer->last_cover != NOT_FOUND) return TRUE;
  gatherer->last_cover = best->marks.count;
  return add_orbit(backward, gatherer->wins - backward->wins, backward->scratch, gatherer->error);
}

/* The seeds that the link's node gained at `level`. */
ALWAYS_INLINE SetRange sets_to_offer(const Backward *backward, const Link *link, gint64 level,
                                     gsize words) {
  SetRange range = seeds_at(backward, level)[link->node];
  /* A place that is won when seen there widens the older sets too. */
  if (range.begin < range.end && link->has_seen &&
      sets_meet(partition_set(link->partition, SET_SEEN), node_set(backward, link->node, NODE_NEWS),
                words))
    range.begin = 0;
  return range;
}

/* Offers the sets that each of the view's successors gained at `level`. Moves in a row often lead
 * to one node. They take each of its sets in turn, since their offers then mostly repeat. */
ALWAYS_INLINE gboolean gather_moves(Gatherer *gatherer, const View *view, gint64 level,
                                    gsize words) {
  Backward *backward = gatherer->backward;
  const Link *links = backward->graph.links.items;
  const guint32 *moves = view_graph_moves(backward->view_graph, view),
                *end = moves + view->move_count;
  for (const guint32 *next = moves; (moves = next++) < end;) {
    const Link *link = &links[*moves];
    if (link->node == NO_NODE) {
      if (level == 0 && !offer(gatherer, link, backward->view_graph->no_places, words))
        return FALSE;
      continue;
    }
    SetRange range = sets_to_offer(backward, link, level, words);
    if (range.begin == range.end) continue;
    while (next < end && links[*next].node == link->node && !link->has_seen &&
           !links[*next].has_seen)
      next++;
    const Antichain *source = &backward->wins[link->node].won;
    backward->offers += (guint64)(range.end - range.begin) * (next - moves);
    while (range.end-- > range.begin) {
      for (const guint32 *move = moves; move < next; move++)
        if (!offer(gatherer, &links[*move], antichain_set(source, range.end, words), words))
          return FALSE;
      if (next - moves > 256 && !context_check(backward->memory->context, gatherer->error))
        return FALSE;
    }
    if (view->move_count > 256 && !context_check(backward->memory->context, gatherer->error))
      return FALSE;
  }
  return TRUE;
}

ALWAYS_INLINE gboolean gather(Backward *backward, guint32 number, gsize words, GError **error) {
  const View *view =
      view_graph_view(backward->view_graph, backward->graph.nodes.items[number].view);
  const Rules *rules = backward->view_graph->tables.rules;
  Gatherer gatherer = {backward, &backward->wins[number], node_set(backward, number, NODE_OPEN),
                       .error = error};
  gint64 level = backward->level - 1;
  if (view->relation) {
    gatherer.branch = view->relation->branches.items;
    const Link *link =
        &backward->graph.links.items[view_graph_moves(backward->view_graph, view)[0]];
    if (link->node != NO_NODE && !backward->graph.nodes.items[link->node].is_stored) {
      gatherer.through = link;
      if (level-- == 0) return offer(&gatherer, link, backward->view_graph->no_places, words);
      view = view_graph_view(backward->view_graph, backward->graph.nodes.items[link->node].view);
    }
  }
  return !has_field(backward->gains[level % KEPT_LEVELS], next_turn(rules, view->turn)) ||
         gather_moves(&gatherer, view, level, words);
}

/* Until now, the other nodes have seen only the node's sets of earlier levels. */
static gboolean publish(Backward *backward, guint32 number, GError **error) {
  gsize words = backward->words;
  NodeWins *wins = &backward->wins[number];
  SetRange *seeds = &seeds_at(backward, backward->level)[number];
  *seeds = (SetRange){0, 0};
  if (wins->published == wins->best.marks.count) return TRUE;
  Word *singles = node_set(backward, number, NODE_SINGLES);
  Word *news = node_set(backward, number, NODE_NEWS);
  set_empty(news, words);
  for (guint mark = MARK_IMAGE; mark <= MARK_SEED; mark++) {
    seeds->begin = wins->won.count;
    for (guint32 i = wins->published; i < wins->best.marks.count; i++) {
      if (wins->best.marks.items[i] != mark) continue;
      const Word *set = maximal_sets_get(&wins->best, i, words);
      if (!antichain_add(&wins->won, set, backward->level, wins->won.count, words, backward->memory,
                         error))
        return FALSE;
      set_add_all(news, set, words);
      wins->largest = MAX(wins->largest, set_size(set, words));
    }
  }
  seeds->end = wins->won.count;
  maximal_sets_tidy(&wins->best, &backward->space);
  wins->published = wins->best.marks.count;
  backward->largest = MAX(backward->largest, wins->largest);
  set_remove_all(news, singles, words);
  set_add_all(singles, news, words);
  backward->gains[backward->level % KEPT_LEVELS] |=
      bit_of(backward->graph.nodes.items[number].turn);
  backward->last_gain = backward->level;
  return TRUE;
}

/* It is compiled for each short length of set. */
static gboolean gather_node(Backward *backward, guint32 node, GError **error) {
  switch (backward->words) {
  case 1:
    return gather(backward, node, 1, error);
  case 2:
    return gather(backward, node, 2, error);
  case MOST_TABLE_WORDS:
    return gather(backward, node, MOST_TABLE_WORDS, error);
  default:
    return gather(backward, node, backward->words, error);
  }
}

/* The sets up to any level are closed under the symmetries, so their use can begin at any level. */
static gboolean seek_symmetry(Backward *backward, GError **error) {
  ViewGraph *view_graph = backward->view_graph;
  gboolean pays =
      backward->offers > OFFERS_WORTH_SYMMETRY + OFFERS_A_VIEW * backward->graph.links.count;
  if (backward->has_sought_symmetry || !(view_graph->group || pays)) return TRUE;
  backward->has_sought_symmetry = TRUE;
  return view_graph->seek_group(view_graph->owner, error) &&
         node_graph_find_symmetries(&backward->graph, error);
}

static gboolean add_level(Backward *backward, GError **error) {
  if (!seek_symmetry(backward, error)) return FALSE;
  backward->gains[++backward->level % KEPT_LEVELS] = 0;
  for (guint32 i = 0; i < backward->graph.nodes.count; i++) {
    if (!backward->graph.nodes.items[i].is_stored) continue;
    if ((i % 64 == 0 && !context_check(backward->memory->context, error)) ||
        !gather_node(backward, i, error))
      return FALSE;
  }
  for (guint32 i = 0; i < backward->graph.nodes.count; i++)
    if (backward->graph.nodes.items[i].is_stored && !publish(backward, i, error)) return FALSE;
  return context_check(backward->memory->context, error);
}

/* Looking up. These give NEVER for a depth beyond the levels so far. */

static gint64 look_up(Backward *backward, guint32 view, const Word *set, Word *scratch);

static gint64 best_of_moves(Backward *backward, const View *view, const Word *set, Word *scratch) {
  gboolean hurries = view->player == backward->view_graph->places.seeker;
  gint64 best = hurries ? NEVER : 0;
  for (guint32 m = 0; m < view->move_count && best != (hurries ? 0 : NEVER); m++) {
    gint64 depth = look_up(backward, view_graph_moves(backward->view_graph, view)[m], set, scratch);
    best = hurries ? MIN(best, depth) : MAX(best, depth);
  }
  return best;
}

static gint64 look_up_part(Backward *backward, guint32 number, Word *part) {
  const Node *node = &backward->graph.nodes.items[number];
  const NodeWins *wins = &backward->wins[number];
  gsize words = backward->words;
  if (!node->is_stored) {
    gint64 depth = best_of_moves(backward, view_graph_view(backward->view_graph, node->view), part,
                                 part + words);
    return depth == NEVER ? NEVER : depth + 1;
  }
  guint32 size = set_size(part, words);
  if (size <= wins->largest &&
      set_includes(node_set(backward, number, NODE_SINGLES), part, words) &&
      (wins->won.count < BLOCK_SETS ||
       maximal_sets_find(&wins->best, &backward->space, part, 0) != NOT_FOUND))
    for (guint32 i = 0; i < wins->won.count; i++)
      if (set_includes(antichain_set(&wins->won, i, words), part, words))
        return antichain_ranks(&wins->won, words)[i];
  backward->smallest_missed = MIN(backward->smallest_missed, size);
  return NEVER;
}

static gint64 look_up(Backward *backward, guint32 view, const Word *set, Word *scratch) {
  const Link *link = &backward->graph.links.items[view];
  const Partition *partition = link->partition;
  gsize words = backward->words;
  if (sets_meet(set, partition_set(partition, 1 - backward->view_graph->places.seeker), words) ||
      sets_meet(set, partition_set(partition, PURSUIT_DRAW), words))
    return NEVER;
  if (link->node == NO_NODE)
    return link_goes_on(link)
               ? best_of_moves(backward, view_graph_view(backward->view_graph, view), set, scratch)
               : 0;
  gint64 worst = 0;
  if (partition->group_count &&
      set_intersect(scratch, set, partition_set(partition, SET_GROUPS), words))
    worst = look_up_part(backward, link->node, scratch);
  for (gsize w = 0; link->has_seen && w < words; w++)
    EACH_BIT (bit, set[w] & partition_set(partition, SET_SEEN)[w]) {
      if (worst == NEVER) return NEVER;
      set_empty(scratch, words);
      scratch[w] = bit_of(bit);
      gint64 depth = look_up_part(backward, link->node, scratch);
      worst = MAX(worst, depth);
    }
  return worst;
}

gboolean backward_depth(Backward *backward, guint32 view, const Word *set, gint64 most,
                        gint64 *depth, GError **error) {
  backward->smallest_missed = G_MAXUINT32;
  *depth = look_up(backward, view, set, backward->scratch);
  /* A level reads the two before it, so two without a gain are the end. */
  while (*depth == NEVER && backward->level < MIN(most, backward->last_gain + 2)) {
    context_progress(backward->memory->context, "going back ply by ply", (double)backward->level,
                     0);
    if (!add_level(backward, error)) return FALSE;
    if (backward->last_gain == backward->level && backward->largest >= backward->smallest_missed)
      *depth = look_up(backward, view, set, backward->scratch);
  }
  if (*depth > most) *depth = NEVER;
  return TRUE;
}
