/* The simple formulas, for a row that has a column team. */
#pragma once

#include "solve/ranked/judge.h"
#include "solve/ranked/team/columns.h"

/* Those of the columns `among` from which the pattern can be made, if it fits the other pieces.
 * FALSE if there are none. */
static gboolean pattern_columns(Hand *hand, const Pattern *pattern, const Word *among,
                                Word *columns) {
  if (!keep_stance(&hand->team, stance_of(team_piece(hand), pattern, FALSE), among, columns))
    return FALSE;
  if (!pattern->guard) return TRUE;
  judge(hand, pattern->guard, columns, columns);
  return any_column(hand, columns);
}

/* Judges a guard in the one position that Hand.sets shows. */
static gboolean guard_holds(Hand *hand, const Formula *guard) {
  TeamSets row = hand->team;
  Word holds = 1;
  hand->team = (TeamSets){hand->cursor.ranks->numbering->subsets, 1, 1,
                          .free = hand->sets[team_piece(hand)], .flip = ALL_BITS};
  judge(hand, guard, &holds, &holds);
  hand->team = row;
  return holds != 0;
}

static void add_columns_where(const Hand *hand, guint piece, Word vertices, Word *holds) {
  if (piece == team_piece(hand))
    add_columns_on(&hand->team, vertices, holds);
  else if (meets(hand, piece, &vertices))
    memset(holds, 0xff, ROW_WORDS * sizeof(Word));
}

ALWAYS_INLINE void judge_on(const Hand *hand, const Formula *on, Word *holds) {
  add_columns_where(hand, on->a, on->set[0], holds);
}

static void judge_near(const Hand *hand, const Formula *near, Word *holds) {
  guint team = team_piece(hand);
  if (near->a == team && near->b == team) {
    EACH_BIT (vertex, hand->team.free) {
      Columns others;
      EACH_ROW_WORD (word) others[word] = 0;
      add_columns_on(&hand->team, near->set[vertex] & ~bit_of(vertex), others);
      keep_stance(&hand->team, (Stance){bit_of(vertex), bit_of(vertex)}, others, others);
      EACH_ROW_WORD (word) holds[word] |= others[word];
    }
    return;
  }
  gboolean from_team = near->a == team;
  const Word *balls = near->set + (from_team ? hand->board->n : 0);
  Word vertices = 0;
  EACH_BIT (vertex, hand->sets[from_team ? near->b : near->a])
    vertices |= balls[vertex] & ~(bit_of(vertex) & all_if(near->a == near->b));
  add_columns_where(hand, from_team ? near->a : near->b, vertices, holds);
}

static gboolean fits_other_pieces(const Hand *hand, const Pattern *pattern) {
  for (const Term *term = pattern->terms; term < pattern->terms + pattern->term_count; term++)
    if (term->piece != team_piece(hand) &&
        has_bit(&hand->sets[term->piece], term->vertex) != term->before)
      return FALSE;
  return TRUE;
}

static void judge_attacks(Hand *hand, const Formula *attacks, const Word *care, Word *holds) {
  gboolean on_team = attacks->b == team_piece(hand);
  for (gsize i = 0; i < attacks->moves->count; i++) {
    const Pattern *pattern = attacks->moves->patterns[i];
    Word victim = bit_of(pattern->to), needed = victim & all_if(on_team);
    Columns columns;
    if ((on_team || hand->sets[attacks->b] & victim) && fits_other_pieces(hand, pattern) &&
        keep_stance(&hand->team, (Stance){needed, needed}, care, columns) &&
        pattern_columns(hand, pattern, columns, columns))
      EACH_ROW_WORD (word) holds[word] |= columns[word];
  }
}

static void ask_interpreter(Hand *hand, const Condition *condition, const Word *care, Word *holds) {
  const TeamSets *team = &hand->team;
  Word *set = &hand->sets[team_piece(hand)], before = *set;
  gboolean answer = FALSE, is_known = FALSE;
  EACH_COLUMN (column, care) {
    if (!is_known && !hand->error) {
      *set = bits_deposit(team->subsets->by_rank[column] ^ team->flip, team->free);
      State state = state_in_hand(hand);
      condition_holds(hand->board->game, condition, &state, &answer, &hand->error);
      is_known = !has_field(condition->names, team_piece(hand));
    }
    if (answer) set_bit(holds, column);
  }
  *set = before;
}
