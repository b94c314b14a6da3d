/* Makes and unmakes the moves of a row that has a column team. Many columns go together, pattern by
 * pattern. Few go one by one, as do those whose order a move does not keep. */
#pragma once

#include "solve/ranked/dues.h"
#include "solve/ranked/landing.h"
#include "solve/ranked/team/leaves.h"
#include "solve/ranked/team/shifts.h"

/* Up to so many columns go one by one: through all of a route, and through one pattern. */
#define FEW_FOR_A_ROUTE (1 + ROW_WORDS / 2)
#define FEW_FOR_A_PATTERN (1 + ROW_WORDS / 4)

static void seek(Hand *hand, gsize row) {
  Cursor *cursor = &hand->cursor;
  cursor_enter_run(cursor, position_at(hand, row, 0), hand->sets, 1);
  hand->sets[team_piece(hand)] = 0;
  hand->team_row = row;
  hand->team.free = cursor->free & hand->board->vertices[0];
}

/* Makes Hand.sets and the cursor show one position of the row. */
ALWAYS_INLINE void seek_column(Hand *hand, gsize column) {
  cursor_seek(&hand->cursor, hand->cursor.run + column, hand->sets, 1);
}

static gboolean find_allowed(const Hand *hand, Word *columns) {
  const Board *board = hand->board;
  guint piece = team_piece(hand);
  Word barred = board->forbidden[piece] | word_of_pieces(hand->sets, board->excludes[piece], 1, 0);
  return !pieces_clash(hand) && find_stance(&hand->team, (Stance){barred, 0}, columns);
}

/* Sets `index` to each pattern that fits the other pieces. */
#define EACH_FITTING(index, route)                                                                 \
  EACH_MEMBER (index, notes_of(hand, route)->sets, (route)->sieve->words)                          \
    if (index < (route)->moves->count)

/* Where the pattern leads from one column. */
ALWAYS_INLINE Spot land_column(Hand *hand, Landings *landings, gsize index, gsize column,
                               gboolean looks_back) {
  seek_column(hand, column);
  landings->last = hand->sets[team_piece(hand)];
  landings->digit = column;
  return land(hand, landings, index, looks_back);
}

/* The columns of the row in hand that a pattern joins to those of another, in order. */
typedef struct {
  Columns here, there;
  gsize first_word, words; /* of the other row */
} Crossing;

/* FALSE if `wanted` had better go one by one. */
static gboolean find_crossing(Hand *hand, const Landings *landings, gsize index,
                              gboolean looks_back, const Word *wanted, Crossing *crossing) {
  const Pattern *pattern = landings->patterns[index];
  if (are_few(hand, wanted, FEW_FOR_A_PATTERN)) return FALSE;
  const Landing *landing = landing_of(hand, landings, index);
  TeamSets other = team_sets_of(landings->route->other->ranks, landing->free);
  if (landing->element || other.flip != hand->team.flip ||
      (looks_back && (landing->has_twins || pattern->guard)))
    return FALSE;
  Stance here = stance_of(team_piece(hand), pattern, looks_back);
  here.known |= other.free ^ hand->team.free;
  find_stance(&hand->team, here, crossing->here);
  find_stance(&other, (Stance){here.known, here.taken ^ landing->toggle}, crossing->there);
  crossing->first_word = landing->run / WORD_BITS;
  crossing->words = other.words;
  return TRUE;
}

ALWAYS_INLINE gboolean aim_holds(const Hand *hand, Aim aim, Spot spot) {
  return aim_word(hand, aim, 0, spot.row / WORD_BITS) >> spot.row % WORD_BITS & 1;
}

ALWAYS_INLINE void read_aim(Aim aim, gsize first, gsize words, Word *bits) {
  for (gsize word = 0; word < words; word++)
    bits[word] = aim.table ? aim.table[first + word] ^ aim.flip : ALL_BITS;
  for (gsize word = 0; aim.legal && word < words; word++) bits[word] &= aim.legal[first + word];
}

/* Narrows the columns, which the pattern fits, to those from which it reaches the aim. */
static void keep_reaching(Hand *hand, Landings *landings, gsize index, Aim aim, Word *columns) {
  Crossing crossing;
  if (!find_crossing(hand, landings, index, FALSE, columns, &crossing)) {
    EACH_COLUMN (column, columns)
      columns[column / WORD_BITS] ^=
          bit_of(column) &
          all_if(!aim_holds(hand, aim, land_column(hand, landings, index, column, FALSE)));
    return;
  }
  Columns bits;
  read_aim(aim, crossing.first_word, crossing.words, bits);
  carry(bits, crossing.there, crossing.words, crossing.here, ROW_WORDS);
  EACH_ROW_WORD (word) columns[word] &= crossing.here[word];
}

static gboolean column_reaches(Hand *hand, const Route *route, Aim aim, gsize column) {
  seek_column(hand, column);
  SiftingRoom room;
  Landings landings = landings_of(hand, route, &room);
  EACH_SIFTED (index, landings.sifting) {
    const Formula *guard = landings.patterns[index]->guard;
    if ((!guard || guard_holds(hand, guard)) &&
        ((!aim.table && !aim.legal) || aim_holds(hand, aim, land(hand, &landings, index, FALSE))))
      return TRUE;
  }
  return FALSE;
}

/* FALSE if it stopped early, because few columns were left. */
static gboolean strike_together(Hand *hand, const Route *route, Aim aim, Word *left) {
  if (are_few(hand, left, FEW_FOR_A_ROUTE)) return FALSE;
  SiftingRoom room;
  Landings landings = landings_of(hand, route, &room);
  Columns to, columns;
  Shifts shifts = shifts_into(hand, to);
  gboolean reads = aim.table || aim.legal;
  if (reads && route->other->ranks == hand->cursor.ranks)
    read_aim(aim, hand->team_row * ROW_WORDS, ROW_WORDS, to);
  EACH_FITTING (index, route) {
    const Pattern *pattern = landings.patterns[index];
    if (reads && is_shift(hand, route, pattern)) {
      add_shift(hand, &shifts, pattern);
    } else if (pattern_columns(hand, pattern, left, columns)) {
      if (reads) keep_reaching(hand, &landings, index, aim, columns);
      EACH_ROW_WORD (word) left[word] &= ~columns[word];
      if (!any_column(hand, left)) return TRUE;
    }
  }
  if (!shifts.has_lacking) return TRUE;
  find_shift_sources(hand, &shifts, columns);
  EACH_ROW_WORD (word) left[word] &= ~columns[word];
  return TRUE;
}

ALWAYS_INLINE gboolean reach_by_moves(Hand *hand, const Route *route, const Aim *aim,
                                      gboolean shares G_GNUC_UNUSED, Word *left) {
  if (route->sieve && !strike_together(hand, route, *aim, left))
    EACH_COLUMN (column, left)
      if (column_reaches(hand, route, *aim, column)) left[column / WORD_BITS] ^= bit_of(column);
  return any_column(hand, left);
}

/* Only joint moves are shared, and a board that has them has no column team. */
ALWAYS_INLINE gboolean follows_neighbour(Hand *hand G_GNUC_UNUSED) {
  return FALSE;
}

static void note_route_dues(Hand *hand, const Route *route, Dues *dues) {
  if (!route->sieve) return;
  SiftingRoom room;
  Landings landings = landings_of(hand, route, &room);
  EACH_FITTING (index, route) {
    Columns columns;
    if (!pattern_columns(hand, landings.patterns[index], dues->wanted, columns)) continue;
    if (!landing_of(hand, &landings, index)->element)
      keep_reaching(hand, &landings, index, route->wins, columns);
    EACH_COLUMN (column, columns)
      note_due(hand, route->other, (Spot){0}, column,
               land_column(hand, &landings, index, column, FALSE).row, dues);
  }
}

/* Unmakes the pattern in the position that the cursor and the landings show. */
ALWAYS_INLINE void unmake(Hand *hand, const Landings *landings, gsize index, Marks marks,
                          Spot spot) {
  const Pattern *pattern = landings->patterns[index];
  if (G_LIKELY(!pattern->guard && !spot.has_twins)) {
    mark_ranked(hand, landings->route->other, marks, spot.row, NULL);
    return;
  }
  toggle(hand, pattern);
  if (!pattern->guard || guard_holds(hand, pattern->guard)) {
    if (spot.has_twins)
      mark_twins(hand, landings->route->other, spot, 1);
    else
      mark_ranked(hand, landings->route->other, marks, spot.row, NULL);
  }
  toggle(hand, pattern);
}

static void unmake_together(Hand *hand, Landings *landings, gsize index, const Word *fresh) {
  const MaterialTables *source = landings->route->other;
  Marks marks = marks_of(hand, source);
  Columns columns;
  Crossing crossing;
  if (!keep_stance(&hand->team, stance_of(team_piece(hand), landings->patterns[index], TRUE), fresh,
                   columns))
    return;
  if (!find_crossing(hand, landings, index, TRUE, columns, &crossing)) {
    EACH_COLUMN (column, columns)
      unmake(hand, landings, index, marks, land_column(hand, landings, index, column, TRUE));
    return;
  }
  carry(columns, crossing.here, ROW_WORDS, crossing.there, crossing.words);
  for (gsize word = 0; word < crossing.words; word++)
    add_bits(&marks.bits[crossing.first_word + word], crossing.there[word], marks.is_shared);
  __atomic_store_n(&marks.units[crossing.first_word / crossing.words], TRUE, __ATOMIC_RELAXED);
}

static void unmake_moves(Hand *hand, const Route *route, gsize row, const Word *fresh) {
  if (!route->sieve) return;
  SiftingRoom room;
  if (are_few(hand, fresh, FEW_FOR_A_ROUTE)) {
    Marks marks = marks_of(hand, route->other);
    EACH_COLUMN (column, fresh) {
      seek_column(hand, column);
      Landings landings = landings_of(hand, route, &room);
      EACH_SIFTED (index, landings.sifting)
        unmake(hand, &landings, index, marks, land(hand, &landings, index, TRUE));
    }
    return;
  }
  Landings landings = landings_of(hand, route, &room);
  Shifts shifts = shifts_into(hand, fresh);
  EACH_FITTING (index, route) {
    if (is_shift(hand, route, landings.patterns[index]))
      add_shift(hand, &shifts, landings.patterns[index]);
    else
      unmake_together(hand, &landings, index, fresh);
  }
  if (!shifts.has_lacking) return;
  Columns sources;
  find_shift_sources(hand, &shifts, sources);
  mark_next(hand, route->other, row, sources);
}
