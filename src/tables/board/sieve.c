#include "tables/board/sieve.h"

typedef struct {
  const Board *board;
  const MoveSet *moves;
  gboolean looks_back;
  gsize words;
} SievePlan;

static gboolean is_needed(const SievePlan *plan, Term term) {
  return plan->looks_back ? term.after : term.before;
}

static void fill_with_all(const SievePlan *plan, Word *set) {
  for (gsize word = 0; word * WORD_BITS < plan->moves->count; word++)
    set[word] = lowest_bits(plan->moves->count - word * WORD_BITS);
}

#define EACH_TERM(term, i, plan)                                                                   \
  for (gsize i = 0; i < (plan)->moves->count; i++)                                                 \
    for (const Term *term = (plan)->moves->patterns[i]->terms,                                     \
                    *term##_end = term + (plan)->moves->patterns[i]->term_count;                   \
         term < term##_end; term++)

/* A pattern that needs the piece on a vertex fits there alone. */
static void fill_for_lone_piece(const SievePlan *plan, guint piece, Word *sets) {
  gsize words = plan->words;
  Word *when_off = sets + plan->board->n * words;
  fill_with_all(plan, when_off);
  EACH_TERM (term, i, plan)
    if (term->piece == piece && is_needed(plan, *term)) when_off[i / WORD_BITS] &= ~bit_of(i);
  for (Vertex v = 0; v < plan->board->n; v++)
    memcpy(sets + v * words, when_off, words * sizeof(Word));
  for (gsize i = 0; i < plan->moves->count; i++) {
    const Pattern *pattern = plan->moves->patterns[i];
    guint needs = 0;
    for (const Term *term = pattern->terms; term < pattern->terms + pattern->term_count; term++)
      needs += term->piece == piece && is_needed(plan, *term);
    for (const Term *term = pattern->terms; term < pattern->terms + pattern->term_count; term++) {
      Word *word = &sets[term->vertex * words + i / WORD_BITS];
      if (term->piece == piece)
        *word = (*word & ~bit_of(i)) | (bit_of(i) & all_if(needs == 1 && is_needed(plan, *term)));
    }
  }
}

/* It takes in one bit of the byte at a time, which doubles the values that are filled. */
static void fill_for_byte(const SievePlan *plan, guint piece, guint byte, Word *sets) {
  gsize words = plan->words;
  Word *ruled_out = sets + 256 * words; /* [bit][whether it is set][word] */
  EACH_TERM (term, i, plan)
    if (term->piece == piece && term->vertex / 8 == byte)
      set_bit(ruled_out + (term->vertex % 8 * 2 + !is_needed(plan, *term)) * words, i);
  fill_with_all(plan, sets);
  for (gsize bit = 0; bit < 8; bit++)
    for (gsize at = 0, half = words << bit; at < half; at++) {
      sets[half + at] = sets[at] & ~ruled_out[(2 * bit + 1) * words + at % words];
      sets[at] &= ~ruled_out[2 * bit * words + at % words];
    }
}

static gboolean add_lookup(const SievePlan *plan, Sieve *sieve, guint piece, int byte,
                           Region *memory, GError **error) {
  Word *sets =
      region_new(memory, Word, (byte < 0 ? plan->board->n + 1 : 256 + 16) * plan->words, error);
  if (!sets) return FALSE;
  if (byte < 0)
    fill_for_lone_piece(plan, piece, sets);
  else
    fill_for_byte(plan, piece, byte, sets);
  sieve->lookups[sieve->count++] = (Lookup){piece, byte, sets};
  return context_check(memory->context, error);
}

static gboolean build(Board *board, MoveSet *moves, gboolean looks_back, GError **error) {
  Sieve *sieve = &moves->sieves[looks_back];
  if (sieve->lookups || !moves->count) return TRUE;
  SievePlan plan = {board, moves, looks_back,
                    sieve->words = round_up(words_for(moves->count), SIEVE_BLOCK)};
  Word looked_at[MOST_BOARD_PIECES][MOST_LOOKUPS / WORD_BITS] = {{0}}; /* the bytes of each piece */
  guint count = 0;
  EACH_TERM (term, i, &plan) {
    guint byte = has_field(board->teams, term->piece) ? term->vertex / 8 : 0;
    count += !has_bit(looked_at[term->piece], byte);
    set_bit(looked_at[term->piece], byte);
  }
  Region *memory = &board->moves_memory;
  if (!(sieve->lookups = region_new(memory, Lookup, count + 1, error))) return FALSE;
  for (guint piece = 0; piece < board->rules->piece_count; piece++)
    EACH_MEMBER (byte, looked_at[piece], G_N_ELEMENTS(looked_at[piece]))
      if (!add_lookup(&plan, sieve, piece, has_field(board->teams, piece) ? (int)byte : -1, memory,
                      error))
        return FALSE;
  return count ||
         add_lookup(&plan, sieve, 0, 0, memory, error); /* that one lets them all through */
}

gboolean sieves_build(Board *board, GError **error) {
  for (gsize i = 0; i < board->move_sets.count; i++)
    if (!build(board, board->move_sets.items[i], FALSE, error)) return FALSE;
  for (gsize i = 0; i < board->links.count; i++) {
    const Link *link = &board->links.items[i];
    if (link->moves &&
        board->materials.items[link->source].slice == board->materials.items[link->target].slice &&
        !build(board, link->moves, TRUE, error))
      return FALSE;
  }
  return TRUE;
}
