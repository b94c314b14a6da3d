/* The simple formulas, for a row that has a lone column piece, or none. */
#pragma once

#include "solve/ranked/judge.h"
#include "solve/ranked/sifting.h"

/* Sets `from` to the columns from which the column piece hops into `to`, at least among `wanted`.
 * That may be NULL, and should be if it is not sparse. */
ALWAYS_INLINE void find_hop_sources(const Hand *hand, const Hops *hops, const Word *to,
                                    const Word *wanted, Word *from) {
  Columns free;
  EACH_ROW_WORD (word) {
    from[word] =
        to[word] & hops->loops[word] & ~word_of_pieces(hand->sets, hops->victims, WORDS, word);
    free[word] = to[word] & hand->board->vertices[word] &
                 ~word_of_pieces(hand->sets, hops->blockers, WORDS, word);
  }
  if (hops->sources) {
    EACH_LANE (word) {
      Lane found = LANE(from + word);
      const Word *sources = hops->sources + word;
      for (gsize at = 0, bytes = (hand->board->n + 7) / 8; at < WORDS; at++)
        for (Word rest = free[at], byte = at * 8; byte < MIN(at * 8 + 8, bytes); byte++, rest >>= 8)
          found |= LANE(sources + (byte * SOURCES_A_BYTE + (rest & 255)) * WORDS);
      LANE(from + word) = found;
    }
  } else if (wanted) {
    EACH_COLUMN (column, wanted) {
      guint32 edge = hops->out.first[column], end = hops->out.first[column + 1];
      while (edge < end && !has_bit(free, hops->out.next[edge])) edge++;
      if (edge < end) set_bit(from, column);
    }
  } else {
    EACH_COLUMN (column, free)
      for (guint32 edge = hops->into.first[column]; edge < hops->into.first[column + 1]; edge++)
        set_bit(from, hops->into.next[edge]);
  }
}

/* Those of the columns `among`, which is not empty, from which the pattern can be made. FALSE if
 * there are none. */
ALWAYS_INLINE gboolean pattern_columns(Hand *hand, const Pattern *pattern, const Word *among,
                                       Word *columns) {
  EACH_ROW_WORD (word) columns[word] = HAS_COLUMN ? among[word] & pattern->columns[word] : 1;
  if (HAS_COLUMN && !any_column(hand, columns)) return FALSE;
  if (G_LIKELY(!pattern->guard)) return TRUE;
  Columns care, holds; /* so that `columns` can stay in registers */
  copy_columns(hand, care, columns);
  judge(hand, pattern->guard, care, holds);
  copy_columns(hand, columns, holds);
  return any_column(hand, columns);
}

ALWAYS_INLINE gboolean is_column(const Hand *hand, guint piece) {
  return HAS_COLUMN && (int)piece == hand->board->column;
}

ALWAYS_INLINE void judge_on(const Hand *hand, const Formula *on, Word *holds) {
  EACH_ROW_WORD (word)
    holds[word] = is_column(hand, on->a) ? on->set[word] : all_if(meets(hand, on->a, on->set));
}

static void judge_near(const Hand *hand, const Formula *near, Word *holds) {
  gboolean from_column = is_column(hand, near->a);
  const Word *balls = near->set + (from_column ? hand->board->n * WORDS : 0);
  EACH_MEMBER (vertex, hand->sets + (from_column ? near->b : near->a) * WORDS, WORDS) {
    const Word *ball = balls + vertex * WORDS;
    if (from_column || is_column(hand, near->b)) {
      EACH_ROW_WORD (word) holds[word] |= ball[word];
    } else if (near->a != near->b) {
      EACH_ROW_WORD (word) holds[word] |= all_if(meets(hand, near->b, ball));
    } else {
      for (gsize word = 0; word < WORDS; word++)
        if (hand->sets[near->b * WORDS + word] & ball[word] & ~bit_in_word(vertex, word))
          memset(holds, 0xff, ROW_WORDS * sizeof(Word));
    }
  }
}

static void judge_attacks(Hand *hand, const Formula *attacks, const Word *care, Word *holds) {
  const Word *victim = hand->sets + attacks->b * WORDS;
  gboolean on_column = is_column(hand, attacks->b);
  if (HAS_COLUMN && attacks->moves->hops)
    find_hop_sources(hand, attacks->moves->hops, victim, NULL, holds);
  const Sieve *sieve = &attacks->moves->sieves[FALSE];
  SiftingRoom room;
  Sifting sifting = sifting_of(sieve, &room);
  for (guint i = 0; i < sieve->count; i++) sifting_look_up(&sifting, hand, &sieve->lookups[i]);
  EACH_SIFTED (index, sifting) {
    const Pattern *pattern = attacks->moves->patterns[index];
    Columns among, columns;
    if (!on_column && !has_bit(victim, pattern->to)) continue;
    EACH_ROW_WORD (word)
      among[word] = care[word] & (on_column ? bit_in_word(pattern->to, word) : ALL_BITS);
    if (G_UNLIKELY(pattern->guard) && any_column(hand, among))
      pattern_columns(hand, pattern, among, columns);
    else
      EACH_ROW_WORD (word) columns[word] = among[word] & pattern->columns[word];
    EACH_ROW_WORD (word) holds[word] |= columns[word];
  }
}

static void ask_interpreter(Hand *hand, const Condition *condition, const Word *care, Word *holds) {
  const Board *board = hand->board;
  State row = state_in_hand(hand);
  gboolean by_column = HAS_COLUMN && has_field(condition->names, board->column) &&
                       material_count(board, hand->material, board->column);
  EACH_COLUMN (column, care) {
    State state = row;
    gboolean answer = FALSE;
    if (by_column) add_copy(&board->rules->fields[board->column], &state, column);
    if (!hand->error) condition_holds(board->game, condition, &state, &answer, &hand->error);
    if (!by_column) {
      EACH_ROW_WORD (word) holds[word] = all_if(answer);
      return;
    }
    if (answer) set_bit(holds, column);
  }
}
