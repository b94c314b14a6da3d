/* Where the patterns of a route lead from the row in hand. The rows of a run differ only in their
 * last digit. So what the other pieces decide is worked out once for each run: which patterns fit
 * them, and the run in which each pattern lands. */
#pragma once

#include "solve/ranked/sifting.h"

/* Makes the pattern's changes in Hand.sets, or unmakes them. */
ALWAYS_INLINE void toggle(Hand *hand, const Pattern *pattern) {
  for (const Term *term = pattern->terms; term < pattern->terms + pattern->change_count; term++)
    hand->sets[term->piece * WORDS + (WORDS == 1 ? 0 : term->vertex / WORD_BITS)] ^=
        bit_of(term->vertex);
}

ALWAYS_INLINE RunNotes *notes_of(const Hand *hand, const Route *route) {
  return (RunNotes *)(void *)(hand->notes + route->notes_at);
}

static void begin_run(const Hand *hand, const Route *route) {
  const Sieve *sieve = route->sieve;
  RunNotes *notes = notes_of(hand, route);
  SiftingRoom room;
  Sifting sifting = sifting_of(sieve, &room);
  for (const Lookup *lookup = sieve->lookups; lookup < sieve->lookups + sieve->count; lookup++)
    if (lookup < route->last_lookups || lookup >= route->last_lookups_end)
      sifting_look_up(&sifting, hand, lookup);
  notes->run = hand->cursor.run;
  notes->any_fits = !sifting.count;
  for (gsize block = 0; block < sieve->words; block += SIEVE_BLOCK) {
    SieveBlock fitting = ~(SieveBlock){0};
    for (guint i = 0; i < sifting.count; i++)
      fitting &= *(const SieveBlock *)(room.sets[i] + block);
    *(SieveBlock *)(notes->sets + block) = fitting;
    *(SieveBlock *)(notes->sets + sieve->words + block) = (SieveBlock){0};
    for (guint i = 0; i < SIEVE_BLOCK; i++) notes->any_fits |= fitting[i] != 0;
  }
}

/* What stays the same for all the patterns of one route and row. */
typedef struct {
  Sifting sifting;
  const Route *route;
  const Pattern *const *patterns;
  Word *known;
  Landing *landings;
  const gsize *binomials;
  Word last, flip; /* the last piece's set, and Digit.flip where the route leads */
  gsize digit;
  FieldSet striding;
  const Digit *digits;
} Landings;

ALWAYS_INLINE Landings landings_of(const Hand *hand, const Route *route, SiftingRoom *room) {
  const Cursor *cursor = &hand->cursor;
  const Numbering *numbering = cursor->ranks->numbering;
  RunNotes *notes = notes_of(hand, route);
  ANALYSER_ASSUME(route->moves);
  if (G_UNLIKELY(notes->run != cursor->run)) begin_run(hand, route);
  Sifting sifting = sifting_of(route->sieve, room);
  Word *known = notes->sets + sifting.words;
  Landing *landings = (Landing *)(known + sifting.words);
  room->sets[sifting.count++] = notes->sets;
  if (!notes->any_fits) sifting.words = 0;
  for (const Lookup *lookup = route->last_lookups;
       sifting.words && lookup < route->last_lookups_end; lookup++)
    sifting_look_up(&sifting, hand, lookup);
  return (Landings){sifting,
                    route,
                    route->moves->patterns,
                    known,
                    landings,
                    numbering->binomials,
                    hand->sets[numbering->last * WORDS],
                    route->last_flip,
                    cursor->row - cursor->run,
                    route->striding,
                    cursor->ranks->digits};
}

static Spot find_afresh(Hand *hand, const Route *route, const Pattern *pattern) {
  toggle(hand, pattern);
  Spot spot = cursor_find(&hand->cursor, route->other->ranks, pattern->changed, hand->sets, WORDS);
  toggle(hand, pattern);
  return spot;
}

static Landing find_landing(Hand *hand, const Route *route, const Pattern *pattern) {
  const Cursor *cursor = &hand->cursor;
  const Ranks *ranks = route->other->ranks;
  guint last = ranks->numbering->last;
  gboolean moves_last = has_field(pattern->changed, last);
  if (WORDS == 1 ? ranks->orbits && ranks->numbering->count == 1 : moves_last)
    return (Landing){.kind = LANDING_AFRESH};
  Word before = hand->sets[last * WORDS];
  toggle(hand, pattern);
  Spot spot = ranks_find_run(ranks, hand->sets, WORDS);
  Landing landing = {spot.row,
                     before ^ hand->sets[last * WORDS],
                     ~word_of_pieces(hand->sets, ranks->digits[last].among, WORDS, 0),
                     spot.element,
                     spot.has_twins && has_field(pattern->changed, ranks->numbering->order[0]),
                     spot.element ? LANDING_MAPPED : LANDING_RANKED};
  toggle(hand, pattern);
  if (spot.element) landing.free = ~board_group_map(group_of(hand), spot.element, ~landing.free);
  if (!moves_last && !spot.element && landing.free == cursor->free &&
      route->last_flip == cursor->ranks->digits[last].flip)
    landing.kind = LANDING_LEVEL;
  return landing;
}

ALWAYS_INLINE const Landing *landing_of(Hand *hand, const Landings *landings, gsize index) {
  if (G_UNLIKELY(!has_bit(landings->known, index))) {
    landings->landings[index] = find_landing(hand, landings->route, landings->patterns[index]);
    set_bit(landings->known, index);
  }
  return &landings->landings[index];
}

ALWAYS_INLINE Spot land(Hand *hand, const Landings *landings, gsize index, gboolean looks_back) {
  const Pattern *const *pattern = &landings->patterns[index];
  if ((*pattern)->shifted & landings->striding) {
    gsize step = (gsize)(gssize)(*pattern)->shift *
                 landings->digits[__builtin_ctz((*pattern)->shifted) % MOST_BOARD_PIECES].stride;
    return (Spot){.row = looks_back ? hand->cursor.row - step : hand->cursor.row + step};
  }
  const Landing *landing = landing_of(hand, landings, index);
  Spot spot = {landing->run, landing->element, landing->has_twins};
  if (landing->kind == LANDING_LEVEL) {
    spot.row += landings->digit;
    return spot;
  }
  if (WORDS > 1 || landing->kind == LANDING_AFRESH)
    return find_afresh(hand, landings->route, *pattern);
  Word last = landings->last ^ landing->toggle;
  if (landing->kind == LANDING_MAPPED) last = board_group_map(group_of(hand), spot.element, last);
  spot.row += rank_of_word(landings->binomials, bits_extract(last, landing->free) ^ landings->flip);
  return spot;
}
