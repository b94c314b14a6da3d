#include "solve/ranked/ranks.h"

#include "base/error.h"
#include "base/memory.h"
#include "tables/multiset.h"

/* Ranking among the free vertices makes moves slower, so it must save this factor of rows. */
#define WORTH_CROWDING 1.3
#define MOST_LISTED_SUBSETS (1 << 19)
#define LARGEST_BINOMIAL ((gsize)1 << 62)

/* The lead should seldom move, and should not go off, since few copies have little symmetry to
 * lose. So pieces that have no turn come first, then those that stay on, and small teams before
 * large. A team that moves at once comes last, so that rows which differ in one of its copies are
 * neighbours. */
static guint lateness(const Board *board, guint piece, int team) {
  if ((int)piece == team) return G_MAXUINT;
  FieldSet movers = 0;
  for (guint turn = 0; turn < board->rules->turn_count; turn++)
    movers |= board->rules->turns[turn].movers;
  guint class = 4 * has_field(board->joint_teams, piece) + 2 * has_field(board->may_be_off, piece) +
                has_field(movers, piece);
  return class * (MAX_COPIES + 1) + board->rules->fields[piece].copies;
}

gboolean numbering_init(Numbering *numbering, const Board *board, const BoardGroup *group, int team,
                        Region *memory, GError **error) {
  *numbering = (Numbering){.board = board, .has_team = team != NO_PIECE};
  for (guint piece = 0; piece < board->rules->piece_count; piece++) {
    if ((int)piece == board->column) continue;
    guint at = numbering->count++;
    for (; at > 0 && lateness(board, numbering->order[at - 1], team) > lateness(board, piece, team);
         at--)
      numbering->order[at] = numbering->order[at - 1];
    numbering->order[at] = piece;
    numbering->pieces |= bit_of(piece);
  }
  numbering->last = numbering->order[MAX(numbering->count, 1) - 1];
  guint most = 1;
  EACH_BIT (piece, numbering->pieces)
    most = MAX(most, MIN(board->rules->fields[piece].copies, MOST_MEMBERS));
  gsize span = binomial_span(board->words),
        *binomials = numbering->binomials = region_new(memory, gsize, (most + 1) * span, error);
  if (!binomials) return FALSE;
  for (gsize i = 0; i < span; i++) binomials[i] = 1;
  for (gsize *row = binomials + span; row <= binomials + most * span; row += span)
    for (gsize i = 1; i < span; i++)
      row[i] = MIN(row[i - 1] + (row - span)[i - 1], LARGEST_BINOMIAL);
  guint copies = board->rules->fields[numbering->order[0]].copies;
  if (group && numbering->count) numbering->group = group;
  return !numbering->group || (numbering->orbits = region_new(memory, Orbits, copies + 1, error));
}

/* Earlier pieces that exclude this one and each other, and so leave it a fixed number of vertices.
 */
static FieldSet crowding_pieces(const Numbering *numbering, const Material *material,
                                guint position, guint32 *room) {
  const Board *board = numbering->board;
  guint piece = numbering->order[position], copies = material_count(board, material, piece),
        taken = 0;
  FieldSet among = 0;
  for (guint i = 0; board->words == 1 && i < position; i++) {
    guint other = numbering->order[i];
    if ((among | bit_of(piece)) & ~board->excludes[other]) continue;
    among |= bit_of(other);
    taken += material_count(board, material, other);
  }
  gboolean is_worth =
      taken < board->n && subset_estimate(board->n, copies) >
                              WORTH_CROWDING * subset_estimate(board->n - taken, copies);
  *room = board->n - (is_worth ? taken : 0);
  return is_worth ? among : 0;
}

static void list_subsets(Numbering *numbering, guint size, double count) {
  numbering->subsets[size].count = MAX(numbering->subsets[size].count, (gsize)count);
}

/* A row of a column team is whole words. Its moves pass through the sets of one member less, and a
 * single position is shown by the empty set. */
static void pad_runs(Numbering *numbering, Ranks *ranks, guint32 room) {
  const Digit *digit = &ranks->digits[numbering->last];
  ranks->team_width = round_up((gsize)CLAMP(digit->radix, 1, 0x1p60), WORD_BITS);
  if (digit->radix == 0) return;
  ranks->rows = (double)ranks->team_width;
  if (ranks->team_width > MOST_TEAM_WORDS * WORD_BITS) return;
  list_subsets(numbering, 0, 1);
  if (!digit->members) return;
  list_subsets(numbering, digit->members - 1, subset_estimate(room, digit->members - 1));
  gsize *linked = &numbering->subsets[digit->members].linked;
  *linked = MAX(*linked, (gsize)digit->radix);
}

Ranks *ranks_new(Numbering *numbering, const Material *material, Region *memory, GError **error) {
  const Board *board = numbering->board;
  Ranks *ranks = region_new0(
      memory, (double)(sizeof *ranks + board->rules->piece_count * sizeof(Digit)), error);
  if (!ranks) return NULL;
  *ranks = (Ranks){numbering, 1, .simple = numbering->pieces};
  Digit *last = &ranks->digits[numbering->last];
  last->radix = 1;
  for (guint i = numbering->count; i-- > 0;) {
    guint piece = numbering->order[i], copies = material_count(board, material, piece);
    Digit *digit = &ranks->digits[piece];
    guint32 room;
    digit->among = crowding_pieces(numbering, material, i, &room);
    gboolean by_holes = copies > 1 && 2 * copies > room && copies <= room;
    digit->members = by_holes ? room - copies : copies;
    digit->flip = by_holes ? lowest_bits(room) : 0;
    digit->affects |= bit_of(piece);
    EACH_BIT (other, digit->among) ranks->digits[other].affects |= bit_of(piece);
    digit->radix = subset_estimate(room, copies);
    if (i == 0 && numbering->group) {
      ranks->orbits = &numbering->orbits[copies];
      digit->radix = board_group_count_orbits(numbering->group, board->n, copies);
    }
    if (by_holes || digit->among || digit->affects != bit_of(piece) || (i == 0 && ranks->orbits))
      ranks->simple &= ~bit_of(piece);
    digit->stride = (gsize)MIN(ranks->rows, (double)LARGEST_BINOMIAL);
    ranks->rows *= digit->radix;
    if (numbering->has_team && digit == last) pad_runs(numbering, ranks, room);
  }
  ranks->lists_last = board->words == 1 && last->radix <= MOST_LISTED_SUBSETS &&
                      !(ranks->orbits && numbering->count == 1);
  if (ranks->lists_last) list_subsets(numbering, last->members, last->radix);
  return ranks;
}

static double count_lead_sets(const Ranks *ranks) {
  return subset_estimate(ranks->numbering->board->n, ranks->orbits - ranks->numbering->orbits);
}

double ranks_orbit_bytes(const Ranks *ranks) {
  return ranks->orbits ? count_lead_sets(ranks) * sizeof(guint32) +
                             ranks->digits[ranks->numbering->order[0]].radix * (sizeof(Word) + 1)
                       : 0;
}

gboolean numbering_prepare(Numbering *numbering, Region *memory, GError **error) {
  for (guint size = 0; size <= MOST_MEMBERS; size++) {
    gsize count = numbering->subsets[size].count;
    if (!count) continue;
    Word *sets = numbering->subsets[size].by_rank = region_new(memory, Word, count, error);
    if (!sets) return FALSE;
    for (gsize rank = 0; rank < count; rank++)
      sets[rank] = rank ? next_subset(sets[rank - 1]) : lowest_bits(size);
  }
  return TRUE;
}

static void add_orbit(const Ranks *ranks, guint32 number, Word set) {
  const BoardGroup *group = ranks->numbering->group;
  guint lead = ranks->numbering->order[0], fixing = 0;
  Word images[MOST_BOARD_SYMMETRIES], sets[MOST_BOARD_PIECES];
  for (guint element = 0; element < group->order; element++)
    fixing += (images[element] = board_group_map(group, element, set)) == set;
  for (guint element = group->order; element-- > 0;) {
    sets[lead] = images[element];
    ranks->orbits->by_rank[rank_of_set(ranks, lead, sets, 1)] =
        number << ORBIT_SHIFT | (fixing > 1) * ORBIT_TWINS | group->inverses[element];
  }
  ranks->orbits->representatives[number] = set;
  ranks->orbits->sizes[number] = group->order / MAX(fixing, 1);
}

/* An orbit's representative is its first set. Only the first orbit's has the entry 0. */
gboolean ranks_prepare(const Ranks *ranks, Region *memory, GError **error) {
  Orbits *orbits = ranks->orbits;
  if (!orbits || orbits->by_rank) return TRUE;
  const Digit *digit = &ranks->digits[ranks->numbering->order[0]];
  double sets = count_lead_sets(ranks);
  if (digit->radix > G_MAXUINT32 >> ORBIT_SHIFT)
    return fail_with(error, PURSUIT_ERROR_LIMIT, "%s holds at most %u orbits of one team",
                     memory->what, G_MAXUINT32 >> ORBIT_SHIFT);
  if (!(orbits->by_rank = region_table(memory, sets * sizeof(guint32), error)) ||
      !(orbits->representatives = region_table(memory, digit->radix * sizeof(Word), error)) ||
      !(orbits->sizes = region_new(memory, guint8, digit->radix, error)))
    return FALSE;
  table_use_huge_pages(orbits->by_rank, (gsize)sets * sizeof(guint32));
  Word members = lowest_bits(digit->members);
  for (gsize rank = 0, number = 0; rank < (gsize)sets; rank++, members = next_subset(members)) {
    if (!context_check_at(memory->context, rank, error)) return FALSE;
    if (!orbits->by_rank[rank]) add_orbit(ranks, number++, members ^ digit->flip);
  }
  return TRUE;
}
