/* The antichain algorithm (Chatterjee, Doyen, Henzinger and Raskin, "Algorithms for omega-regular
 * games with imperfect information", 2006). A node keeps the largest sets that the seeker wins from
 * there, ranked by depth, and each level adds those of the next depth:
 *
 *   - at the seeker's turn, any set that is won after some move;
 *   - at the hider's, the places from which every move leads into such a set.
 *
 * A seeker's node that only follows the hider's turn keeps nothing. The hider's node reads through
 * it, two plies ahead, since the hider's move makes most of its sets alike. */
#include "solve/hidden/backward.h"

#include "solve/hidden/antichain.h"
#include "solve/hidden/nodes.h"

#define MOST_BYTE_TABLES 64
#define MOST_RECENT_BITS 12
#define KEPT_LEVELS 4

/* For sets of one word: by each byte of a set, the places that have a move into that byte. */
typedef Word ByteTables[sizeof(Word)][256];

/* The sets that the seeker wins from one node. */
typedef struct {
  Antichain won;   /* ranked by depth */
  Antichain best;  /* the largest so far; ranked by minus the depth, so new ones displace old */
  guint32 largest; /* the size of the largest */
  const ByteTables *tables; /* or NULL */
} NodeWins;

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
  guint32 *counts;            /* [level % KEPT_LEVELS][node]: its sets up to that level */
  TurnSet gains[KEPT_LEVELS]; /* the turns whose nodes gained a set at that level */
  Word *scratch;              /* two sets */
  guint recent_bits;
  Word *recent; /* a cache of offers, by their hash: each is | 1 + node | set | */
};

static Word *node_set(const Backward *backward, guint32 node, guint which) {
  return backward->node_sets + ((gsize)node * NODE_SETS + which) * backward->words;
}

static guint32 *counts_at(const Backward *backward, gint64 level) {
  return backward->counts +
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
  if (backward->words > 1 ||
      (wins->tables = g_hash_table_lookup(backward->byte_tables, branch->targets)) ||
      g_hash_table_size(backward->byte_tables) == MOST_BYTE_TABLES)
    return TRUE;
  ByteTables *tables = region_new(backward->memory, ByteTables, 1, error);
  if (!tables) return FALSE;
  g_hash_table_insert(backward->byte_tables, (gpointer)branch->targets, tables);
  for (guint32 from = 0; from < backward->view_graph->places.count; from++)
    for (guint32 i = branch->first[from]; i < branch->first[from + 1]; i++)
      EACH_BIT (to, branch->targets[i].bits) (*tables)[to / 8][1 << to % 8] |= bit_of(from);
  for (gsize byte = 0; byte < sizeof(Word); byte++)
    for (guint bits = 1; bits < 256; bits++)
      (*tables)[byte][bits] = (*tables)[byte][bits & (bits - 1)] | (*tables)[byte][bits & -bits];
  wins->tables = (const ByteTables *)tables;
  return TRUE;
}

/* Level 0: the seeker has won the empty set. */
static gboolean begin_node(Backward *backward, guint32 number, GError **error) {
  const Node *node = &backward->graph.nodes.items[number];
  const View *view = view_graph_view(backward->view_graph, node->view);
  NodeWins *wins = &backward->wins[number];
  const Word *empty = backward->view_graph->no_places;
  counts_at(backward, 0)[number] = node->is_stored;
  return !node->is_stored ||
         ((!view->relation ||
           find_byte_tables(backward, view->relation->branches.items, wins, error)) &&
          antichain_add(&wins->won, empty, 0, 0, backward->words, backward->memory, error) &&
          antichain_add(&wins->best, empty, 0, 0, backward->words, backward->memory, error));
}

static gboolean begin_levels(Backward *backward, GError **error) {
  const NodeGraph *graph = &backward->graph;
  gsize words = backward->words, count = graph->nodes.count + 1; /* there may be none */
  Region *memory = backward->memory;
  backward->recent_bits = MIN(MOST_RECENT_BITS, g_bit_storage(backward->view_graph->moves.count));
  if (!(backward->wins = region_new(memory, NodeWins, count, error)) ||
      !(backward->node_sets = region_new(memory, Word, count * NODE_SETS * words, error)) ||
      !(backward->counts = region_new(memory, guint32, count * KEPT_LEVELS, error)) ||
      !(backward->recent = region_new(memory, Word, (1 + words) << backward->recent_bits, error)) ||
      !(backward->scratch = region_new(memory, Word, 2 * words, error)))
    return FALSE;
  for (const Link *link = graph->links.items; link < graph->links.items + graph->links.count;
       link++)
    for (guint s = SET_SEEN; link->node != NO_NODE && s < SET_GROUPS + link->partition->group_count;
         s++)
      set_add_all(node_set(backward, link->node, NODE_OPEN), partition_set(link->partition, s),
                  words);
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

ALWAYS_INLINE void step_back(const Gatherer *gatherer, const Word *after, Word *before,
                             gsize words) {
  if (!gatherer->branch) {
    set_intersect(before, after, gatherer->open, words);
  } else if (words == 1 && gatherer->wins->tables) {
    Word escapes = 0, outside = ~after[0] & gatherer->backward->view_graph->places.all[0];
    for (guint byte = 0; outside; byte++, outside >>= 8)
      escapes |= (*gatherer->wins->tables)[byte][outside & 0xff];
    before[0] = gatherer->open[0] & ~escapes;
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

/* Offers the node what follows from a set that is won in the link's node. */
ALWAYS_INLINE gboolean offer(Gatherer *gatherer, const Link *link, const Word *won, gsize words) {
  Backward *backward = gatherer->backward;
  Word in_registers[2] = {0}, *after = words == 1 ? in_registers : backward->scratch;
  Word *set = after + words;
  widen(backward, link, won, after, words);
  if (gatherer->through && gatherer->through != link)
    widen(backward, gatherer->through, after, after, words);
  step_back(gatherer, after, set, words);

  Antichain *chain = &gatherer->wins->best;
  if (set_includes(antichain_set(chain, gatherer->last_cover, words), set, words) ||
      is_repeat(gatherer, set, words))
    return TRUE;
  if ((gatherer->last_cover = antichain_find(chain, set, NEVER, words)) != NOT_FOUND) return TRUE;
  if (!antichain_add(chain, set, -backward->level, 0, words, backward->memory, gatherer->error))
    return FALSE;
  gatherer->last_cover = chain->count - 1;
  return TRUE;
}

/* Offers the sets that each of the view's successors gained at `level`. */
ALWAYS_INLINE gboolean gather_moves(Gatherer *gatherer, const View *view, gint64 level,
                                    gsize words) {
  const Backward *backward = gatherer->backward;
  const guint32 *moves = view_graph_moves(backward->view_graph, view);
  const guint32 *begins = counts_at(backward, level - 1), *ends = counts_at(backward, level);
  for (guint32 m = 0; m < view->move_count; m++) {
    const Link *link = &backward->graph.links.items[moves[m]];
    if (link->node == NO_NODE) {
      if (level == 0 && !offer(gatherer, link, backward->view_graph->no_places, words))
        return FALSE;
      continue;
    }
    guint32 begin = begins[link->node], end = ends[link->node];
    if (begin == end) continue;
    /* A place that is won when seen there widens the older sets too. */
    if (link->has_seen && sets_meet(partition_set(link->partition, SET_SEEN),
                                    node_set(backward, link->node, NODE_NEWS), words))
      begin = 0;
    const Antichain *source = &backward->wins[link->node].won;
    while (end-- > begin)
      if (!offer(gatherer, link, antichain_set(source, end, words), words)) return FALSE;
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
  guint32 first = wins->best.count;
  while (first > 0 && antichain_ranks(&wins->best, words)[first - 1] == -backward->level) first--;
  counts_at(backward, backward->level)[number] = wins->won.count + wins->best.count - first;
  if (first == wins->best.count) return TRUE;
  Word *singles = node_set(backward, number, NODE_SINGLES);
  Word *news = node_set(backward, number, NODE_NEWS);
  set_empty(news, words);
  for (guint32 i = first; i < wins->best.count; i++) {
    const Word *set = antichain_set(&wins->best, i, words);
    if (!antichain_add(&wins->won, set, backward->level, wins->won.count, words, backward->memory,
                       error))
      return FALSE;
    set_add_all(news, set, words);
    wins->largest = MAX(wins->largest, set_size(set, words));
  }
  backward->largest = MAX(backward->largest, wins->largest);
  set_remove_all(news, singles, words);
  set_add_all(singles, news, words);
  backward->gains[backward->level % KEPT_LEVELS] |=
      bit_of(backward->graph.nodes.items[number].turn);
  backward->last_gain = backward->level;
  return TRUE;
}

static gboolean add_level(Backward *backward, GError **error) {
  backward->gains[++backward->level % KEPT_LEVELS] = 0;
  for (guint32 i = 0; i < backward->graph.nodes.count; i++) {
    if (!backward->graph.nodes.items[i].is_stored) continue;
    if ((i % 64 == 0 && !context_check(backward->memory->context, error)) ||
        !(backward->words == 1 ? gather(backward, i, 1, error)
                               : gather(backward, i, backward->words, error)))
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
  if (size <= wins->largest && set_includes(node_set(backward, number, NODE_SINGLES), part, words))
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
