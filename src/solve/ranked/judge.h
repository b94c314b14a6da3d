/* Judges formulas for all the columns of the row in hand at once. */
#pragma once

#include "game/ending.h"
#include "solve/ranked/hand.h"

/* Each of these adds columns to `holds`, which starts empty. See leaves.h and team/leaves.h. */
ALWAYS_INLINE void judge_on(const Hand *hand, const Formula *on, Word *holds);
static void judge_near(const Hand *hand, const Formula *near, Word *holds);
static void judge_attacks(Hand *hand, const Formula *attacks, const Word *care, Word *holds);
static void ask_interpreter(Hand *hand, const Condition *condition, const Word *care, Word *holds);

static const Word *find_stuck(Hand *hand);

ALWAYS_INLINE gboolean meets(const Hand *hand, guint piece, const Word *set) {
  Word any = 0;
  for (gsize word = 0; word < WORDS; word++) any |= hand->sets[piece * WORDS + word] & set[word];
  return any != 0;
}

/* Whether a piece of the row is on a forbidden vertex, or on one that excludes it. */
ALWAYS_INLINE gboolean pieces_clash(const Hand *hand) {
  const Board *board = hand->board;
  Word clashes = 0;
  EACH_BIT (piece, hand->cursor.ranks->numbering->pieces)
    for (gsize word = 0; word < WORDS; word++)
      clashes |=
          hand->sets[piece * WORDS + word] &
          (board->forbidden[piece * WORDS + word] |
           word_of_pieces(hand->sets, board->excludes[piece] & lowest_bits(piece), WORDS, word));
  return clashes != 0;
}

static State state_in_hand(const Hand *hand) {
  const Rules *rules = hand->board->rules;
  State state = material_state(hand->board, hand->material);
  for (guint piece = 0; piece < rules->piece_count; piece++)
    EACH_MEMBER (vertex, hand->sets + piece * WORDS, WORDS)
      add_copy(&rules->fields[piece], &state, vertex);
  return state;
}

/* Sets `holds` to those of the columns in `care` where the formula holds. */
static void judge(Hand *hand, const Formula *formula, const Word *care, Word *holds) {
  Columns found;
  Word flip = all_if(formula->negated || formula->kind == FORMULA_ALL);
  EACH_ROW_WORD (word) found[word] = 0;
  switch (formula->kind) {
  case FORMULA_ANY:
  case FORMULA_ALL: /* `found` has the columns that a part has settled */
    for (guint32 i = 0; i < formula->part_count; i++) {
      Columns open, answer;
      EACH_ROW_WORD (word) open[word] = care[word] & ~found[word];
      if (!any_column(hand, open)) break;
      judge(hand, formula->parts[i], open, answer);
      EACH_ROW_WORD (word) found[word] |= (answer[word] ^ flip) & open[word];
    }
    break;
  case FORMULA_ON:
    judge_on(hand, formula, found);
    break;
  case FORMULA_NEAR:
    judge_near(hand, formula, found);
    break;
  case FORMULA_ATTACKS:
    judge_attacks(hand, formula, care, found);
    break;
  case FORMULA_STUCK:
    copy_columns(hand, found, find_stuck(hand));
    break;
  case FORMULA_ASKED:
    ask_interpreter(hand, formula->asked, care, found);
  }
  EACH_ROW_WORD (word) holds[word] = (found[word] ^ flip) & care[word];
}
