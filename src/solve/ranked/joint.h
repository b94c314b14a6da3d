/* The moves of a team that avoids itself, and whose copies all hop at once. No two may pick one
 * vertex, none may enter one where a teammate began, and a copy rests only if it has nowhere to go.
 *
 * Neighbouring rows differ only in the team's lowest copy. They share the moves of the other
 * copies, and what those reach with the lowest on each vertex. */
#pragma once

#include "solve/ranked/hand.h"

typedef struct JointSearch JointSearch;

/* Hand.sets shows the row after the move. Returning FALSE stops the search. */
typedef gboolean (*JointVisitor)(JointSearch *search, const Word *columns);

struct JointSearch {
  Hand *hand;
  const Route *route;
  JointVisitor visit;
  gpointer data;
  gboolean looks_back; /* then it also visits some rows from which there is no such move */
  guint first;         /* the lower copies are left out, and the others may then all rest */

  guint count;
  Vertex origins[MAX_SLOTS];
  Word resting; /* by copy */
  gboolean minds_column;
  Columns blocked;
};

static void joint_begin(JointSearch *search) {
  const Hand *hand = search->hand;
  const Hops *hops = search->route->moves->hops;
  FieldSet blockers = search->looks_back ? hand->board->excludes[hops->piece] & ~bit_of(hops->piece)
                                         : hops->blockers;
  search->count = search->resting = 0;
  EACH_MEMBER (vertex, hand->sets + hops->piece * WORDS, WORDS)
    search->origins[search->count++] = vertex;
  for (gsize word = 0; word < WORDS; word++)
    search->blocked[word] = word_of_pieces(hand->sets, blockers, WORDS, word);
  search->minds_column = HAS_COLUMN && !search->looks_back &&
                         has_field(blockers, hand->board->column) &&
                         material_count(hand->board, hand->material, hand->board->column);
}

/* How many places the copy has to go, beyond those in `claimed`. Sets `last` to one of them. */
ALWAYS_INLINE guint count_options(const JointSearch *search, Vertex origin, const Word *claimed,
                                  Vertex *last) {
  const Hops *hops = search->route->moves->hops;
  guint count =
      has_bit(hops->loops, origin) ? MAX_COPIES : 0; /* nothing can keep it from staying */
  for (guint32 edge = hops->out.first[origin]; edge < hops->out.first[origin + 1]; edge++)
    if (!has_bit(search->blocked, hops->out.next[edge]) &&
        !(claimed && has_bit(claimed, hops->out.next[edge])))
      count++, *last = hops->out.next[edge];
  return count;
}

static gboolean may_rest(const JointSearch *search, Vertex origin) {
  Vertex last;
  return search->looks_back ||
         count_options(search, origin, NULL, &last) < search->count + search->minds_column;
}

static gboolean visit_joint_move(JointSearch *search, const Word *team) {
  const Hand *hand G_GNUC_UNUSED = search->hand;
  if (search->resting == lowest_bits(search->count) && !search->looks_back) return TRUE;
  Columns columns;
  EACH_ROW_WORD (word) columns[word] = search->minds_column ? ~team[word] : ALL_BITS;
  for (guint copy = search->first; search->minds_column && copy < search->count; copy++)
    set_bit(columns, search->origins[copy]);
  EACH_BIT (copy, search->looks_back ? 0 : search->resting) {
    Vertex last = 0;
    guint options = count_options(search, search->origins[copy], team, &last);
    if (options > (guint)search->minds_column) return TRUE;
    EACH_ROW_WORD (word) columns[word] &= options ? bit_in_word(last, word) : ALL_BITS;
  }
  return search->visit(search, columns);
}

static gboolean choose_from(JointSearch *search, guint copy, Word *team);

ALWAYS_INLINE gboolean choose_vertex(JointSearch *search, guint copy, Word *team, Vertex vertex) {
  if (has_bit(team, vertex)) return TRUE;
  set_bit(team, vertex);
  gboolean goes_on = choose_from(search, copy + 1, team);
  team[vertex / WORD_BITS] ^= bit_of(vertex);
  return goes_on;
}

static gboolean choose_from(JointSearch *search, guint copy, Word *team) {
  if (copy == search->count) return visit_joint_move(search, team);
  const Hops *hops = search->route->moves->hops;
  Vertex origin = search->origins[copy];
  VertexList next = adjacent(search->looks_back ? hops->into : hops->out, origin);
  for (guint32 i = 0; i < next.count; i++)
    if (!has_bit(search->blocked, next.items[i]) &&
        !choose_vertex(search, copy, team, next.items[i]))
      return FALSE;
  if (has_bit(hops->loops, origin)) return choose_vertex(search, copy, team, origin);
  if (!may_rest(search, origin)) return TRUE;
  search->resting |= bit_of(copy);
  gboolean goes_on = choose_vertex(search, copy, team, origin);
  search->resting ^= bit_of(copy);
  return goes_on;
}

/* Call joint_begin() first. */
static void joint_each_move(JointSearch *search) {
  Hand *hand = search->hand;
  Word *team = hand->sets + search->route->moves->hops->piece * WORDS;
  memset(team, 0, WORDS * sizeof(Word));
  choose_from(search, search->first, team);
  for (guint copy = 0; copy < search->count; copy++) set_bit(team, search->origins[copy]);
}

static RowMove joint_move_in_hand(const JointSearch *search, const Word *columns) {
  const Hand *hand = search->hand;
  FieldSet team = bit_of(search->route->moves->hops->piece);
  return (RowMove){cursor_find(&hand->cursor, search->route->other->ranks, team, hand->sets, WORDS),
                   columns, PURSUIT_NO_VERTEX, PURSUIT_NO_VERTEX};
}

typedef struct {
  Aim aim;
  Word *left;
} JointReach;

static gboolean strike_joint_move(JointSearch *search, const Word *columns) {
  const JointReach *reach = search->data;
  const Hand *hand = search->hand;
  if (reach->aim.table || reach->aim.legal)
    strike_reached(hand, search->route->other, reach->aim, joint_move_in_hand(search, columns),
                   reach->left);
  else /* a material that is over has no rows */
    EACH_ROW_WORD (word) reach->left[word] &= ~columns[word];
  return any_column(hand, reach->left);
}

/* SharedMoves.scratch holds what each vertex of the lowest copy reaches, and then for each move of
 * the other k copies:
 *
 *   | its columns | k vertices, ascending | k + 1 ranks, by how many lie below the lowest's |
 *
 * Each rank lacks only the term for that copy's own vertex. */
ALWAYS_INLINE Word *shared_move(const Hand *hand, gsize number, guint others) {
  return hand->scratch + hand->board->n * ROW_WORDS + number * (ROW_WORDS + 2 * others + 1);
}

static gboolean share_move(JointSearch *search, const Word *columns) {
  Hand *hand = search->hand;
  if (hand->shared.count++ == MOST_SHARED_MOVES) return FALSE;
  guint others = search->count - 1, at = 0;
  const gsize *binomials = hand->cursor.ranks->numbering->binomials;
  gsize span = binomial_span(WORDS);
  Word *move = shared_move(hand, hand->shared.count - 1, others), *vertices = move + ROW_WORDS,
       *ranks = vertices + others;
  copy_columns(hand, move, columns);
  ranks[0] = 0;
  EACH_MEMBER (vertex, hand->sets + search->route->moves->hops->piece * WORDS, WORDS) {
    set_bit(hand->shared.reached, vertices[at++] = vertex);
    ranks[0] += binomials[(at + 1) * span + vertex];
  }
  for (guint i = 0; i < others; i++)
    ranks[i + 1] = ranks[i] - binomials[(i + 2) * span + vertices[i]] +
                   binomials[(i + 1) * span + vertices[i]];
  return TRUE;
}

/* Lists the other copies' moves as if the lowest were not there. */
static void share_moves(JointSearch search, gsize group) {
  Hand *hand = search.hand;
  const Hops *hops = search.route->moves->hops;
  SharedMoves *shared = &hand->shared;
  *shared = (SharedMoves){group, 0, search.count - 1, search.minds_column, .blocked = {0}};
  Word *team = hand->sets + hops->piece * WORDS;
  /* joint_each_move() puts the copy back. */
  team[search.origins[0] / WORD_BITS] ^= bit_of(search.origins[0]);
  for (gsize word = 0; word < WORDS; word++)
    shared->blocked[word] = search.blocked[word] =
        word_of_pieces(hand->sets, hops->blockers, WORDS, word);
  for (guint copy = 1; copy < search.count; copy++) {
    VertexList next = adjacent(hops->out, search.origins[copy]);
    for (guint32 i = 0; i < next.count; i++) set_bit(shared->near, next.items[i]);
  }
  Word contested[MOST_WORDS];
  for (gsize word = 0; word < WORDS; word++)
    contested[word] = shared->near[word] | shared->blocked[word];
  EACH_MEMBER (vertex, contested, WORDS) {
    VertexList sources = adjacent(hops->into, vertex);
    for (guint32 i = 0; i < sources.count; i++) set_bit(shared->near, sources.items[i]);
  }
  search.first = 1;
  search.visit = share_move;
  joint_each_move(&search);
}

/* The columns that reach the aim by the shared moves, with the lowest copy going to `to`. Moves
 * onto `barred` do not count. */
ALWAYS_INLINE void reach_by_shared(const Hand *hand, Aim aim, guint others, gsize first_row,
                                   Vertex to, Vertex barred, Word *reached) {
  const gsize *binomials = hand->cursor.ranks->numbering->binomials + to;
  gsize span = binomial_span(WORDS);
  EACH_LANE (word) LANE(reached + word) = (Lane){0};
  const Word *move = shared_move(hand, 0, others),
             *end = shared_move(hand, hand->shared.count, others);
  for (; move < end; move += ROW_WORDS + 2 * others + 1) {
    const Word *vertices = move + ROW_WORDS;
    guint below = 0, clashes = 0;
    for (guint i = 0; i < others; i++) {
      below += vertices[i] < to;
      clashes |= (vertices[i] == to) | (vertices[i] == barred);
    }
    if (clashes) continue;
    gsize row = first_row + vertices[others + below] + binomials[(below + 1) * span];
    EACH_LANE (word) LANE(reached + word) |= aim_lane(hand, aim, row, word) & LANE(move + word);
  }
}

/* Does the same for every vertex that the lowest copy can go to while it is below `limit`. It takes
 * one move at a time, so as to read the table in order. */
static void reach_ahead(Hand *hand, const Hops *hops, Aim aim, Vertex limit) {
  SharedMoves *shared = &hand->shared;
  for (gsize word = 0; word * WORD_BITS < limit; word++)
    shared->known[word] = lowest_bits(limit - word * WORD_BITS);
  for (guint32 edge = 0; edge < hops->out.first[limit]; edge++)
    set_bit(shared->known, hops->out.next[edge]);
  guint16 targets[MOST_WORDS * WORD_BITS + 1], *last = targets;
  Word *reached = hand->scratch;
  EACH_MEMBER (to, shared->known, WORDS) {
    *last++ = to;
    EACH_LANE (word) LANE(reached + to * ROW_WORDS + word) = (Lane){0};
  }
  *last = G_MAXUINT16;
  guint others = shared->others;
  for (gsize i = 0; i < shared->count; i++) {
    const Word *move = shared_move(hand, i, others), *vertices = move + ROW_WORDS;
    const gsize *binomials = hand->cursor.ranks->numbering->binomials;
    const guint16 *to = targets;
    for (guint below = 0; below <= others; below++) {
      gsize row = hand->cursor.run + vertices[others + below];
      gsize end = below < others ? vertices[below] : hand->board->n;
      for (binomials += binomial_span(WORDS); *to < end; to++)
        EACH_LANE (word)
          LANE(reached + *to * ROW_WORDS + word) |=
              aim_lane(hand, aim, row + binomials[*to], word) & LANE(move + word);
      to += *to == end;
    }
  }
}

/* Whether each copy has somewhere to go that no teammate can take from it. */
static gboolean none_can_rest(const JointSearch *search) {
  const Hand *hand G_GNUC_UNUSED = search->hand;
  Word wanted[MOST_WORDS], contested[MOST_WORDS];
  for (gsize word = 0; word < WORDS; word++) wanted[word] = contested[word] = 0;
  for (guint copy = 0; copy < search->count; copy++) {
    VertexList next = adjacent(search->route->moves->hops->out, search->origins[copy]);
    for (guint32 i = 0; i < next.count; i++)
      set_bit(has_bit(wanted, next.items[i]) ? contested : wanted, next.items[i]);
  }
  Vertex last;
  for (guint copy = 0; copy < search->count; copy++)
    if (count_options(search, search->origins[copy], contested, &last) <=
        (guint)search->minds_column)
      return FALSE;
  return TRUE;
}

ALWAYS_INLINE gboolean strike_by_shared(Hand *hand, const Hops *hops, Aim aim, Vertex lowest,
                                        Word *left) {
  SharedMoves *shared = &hand->shared;
  VertexList next = adjacent(hops->out, lowest);
  gboolean is_in_the_way = has_bit(shared->reached, lowest);
  for (guint32 i = 0, end = next.count + has_bit(hops->loops, lowest); i < end; i++) {
    Vertex to = i < next.count ? next.items[i] : lowest;
    if (i < next.count && has_bit(shared->blocked, to)) continue;
    Columns own;
    Word *reached = is_in_the_way ? own : hand->scratch + to * ROW_WORDS;
    if (is_in_the_way || !has_bit(shared->known, to)) {
      reach_by_shared(hand, aim, shared->others, hand->cursor.run, to, is_in_the_way ? lowest : to,
                      reached);
      if (!is_in_the_way) set_bit(shared->known, to);
    }
    Word spared = shared->minds_column && to != lowest ? left[to / WORD_BITS] & bit_of(to) : 0;
    EACH_LANE (word) LANE(left + word) &= ~LANE(reached + word);
    if (spared) left[to / WORD_BITS] |= spared;
  }
  return any_column(hand, left);
}

static JointSearch strike_search(Hand *hand, const Route *route, JointReach *reach) {
  JointSearch search = {hand, route, strike_joint_move, reach, .first = 0};
  joint_begin(&search);
  return search;
}

/* Whether the moves of the row in hand are just the shared ones, each with any of the lowest
 * copy's.
 */
static gboolean can_share(Hand *hand, const Route *route, Aim aim, Vertex lowest) {
  SharedMoves *shared = &hand->shared;
  gsize group = 1 + hand->cursor.row - lowest;
  if (shared->group != group) {
    JointSearch search = strike_search(hand, route, NULL);
    share_moves(search, group);
    if (shared->count <= MOST_SHARED_MOVES)
      reach_ahead(hand, route->moves->hops, aim,
                  shared->others ? search.origins[1] : hand->board->n);
  }
  if (shared->count > MOST_SHARED_MOVES) return FALSE;
  if (!has_bit(shared->near, lowest) &&
      adjacent(route->moves->hops->out, lowest).count > (guint)shared->minds_column)
    return TRUE;
  JointSearch search = strike_search(hand, route, NULL);
  return none_can_rest(&search);
}

/* Whether the row in hand shares its moves with the one that this was last asked of. Then more are
 * likely to follow. */
static gboolean joint_follows_neighbour(Hand *hand, const Hops *hops) {
  gsize before = hand->latest_group;
  hand->latest_group = 1 + hand->cursor.row - first_member(hand->sets + hops->piece * WORDS, WORDS);
  return hand->latest_group == before;
}

/* As reach() in kernels.c. With `shares`, every call of one task must have the same aim. */
static gboolean joint_reach(Hand *hand, const Route *route, const Aim *aim, gboolean shares,
                            Word *left) {
  const Ranks *ranks = hand->cursor.ranks;
  const Hops *hops = route->moves->hops;
  if (shares && hops->piece == ranks->numbering->last && has_field(ranks->simple, hops->piece)) {
    Vertex lowest = first_member(hand->sets + hops->piece * WORDS, WORDS);
    if (lowest != PURSUIT_NO_VERTEX && can_share(hand, route, *aim, lowest))
      return strike_by_shared(hand, hops, *aim, lowest, left);
  }
  JointReach reach = {*aim, left};
  JointSearch search = strike_search(hand, route, &reach);
  joint_each_move(&search);
  return any_column(hand, left);
}
