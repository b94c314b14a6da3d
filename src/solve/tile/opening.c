#include "solve/tile/opening.h"

#include "game/placement.h"

static gboolean any_exclusions(const Rules *rules) {
  for (guint piece = 0; piece < rules->piece_count; piece++)
    EACH_BIT (other, rules->fields[piece].avoid)
      if (pieces_exclude(rules, piece, other)) return TRUE;
  return FALSE;
}

/* Sets who places, and says whether one player picks the row before anyone picks the bit. */
static gboolean assign_roles(Opening *opening, const Rules *rules, const Plan *plan) {
  const Field *axis = &rules->fields[plan->axis], *first = NULL;
  gboolean axis_placed = FALSE;
  for (guint i = 0; i < rules->piece_count; i++) {
    const Field *piece = &rules->fields[plan->order[i]];
    if (!piece->chosen) continue;
    if (!first) first = piece;
    if (axis_placed || (piece != axis && piece->about.player != first->about.player)) return FALSE;
    axis_placed = piece == axis;
  }
  if (!first) return TRUE;
  opening->chooser = first->about.player;
  opening->replier = axis->about.player;
  opening->chooses_bits = first == axis;
  return !(axis->chosen && axis->width > 1) && !any_exclusions(rules) &&
         !goal_exists(rules, GOAL_ESCAPE);
}

static gsize choice_words(const Opening *opening, const Geometry *geometry) {
  return opening->chooses_bits ? geometry->strips : words_for(geometry->rows);
}

void opening_lay_out(Opening *opening, Arena *arena, const Rules *rules, const Plan *plan,
                     const Geometry *geometry) {
  *opening = (Opening){0};
  if (!(opening->followed = assign_roles(opening, rules, plan))) return;
  opening->rows = arena_take(arena, Word, words_for(geometry->rows));
  opening->bits = arena_take(arena, Word, geometry->strips);
  for (guint player = 0; player < 2; player++)
    opening->ripe[player] = arena_take(arena, Word, choice_words(opening, geometry));
  if (rules->fields[plan->axis].chosen)
    opening->gained = arena_take(arena, guint32, geometry->rows);
}

static gboolean starts_anywhere(const Field *piece) {
  return piece->chosen && !piece->restricted && piece->forbid.count == 0;
}

static gboolean may_start(const Rules *rules, const Field *piece, guint slot, Vertex vertex) {
  if (!piece->chosen) return rules->start.slots[slot] == vertex;
  return (!piece->restricted || vertex_list_has(piece->choices, vertex)) &&
         !vertex_list_has(piece->forbid, vertex);
}

static void set_first_bits(Word *set, gsize count) {
  for (gsize word = 0; word < words_for(count); word++)
    set[word] = lowest_bits(count - word * WORD_BITS);
}

static gboolean row_may_start(const Rules *rules, const Geometry *geometry, const Vertex *slots) {
  const Layout *layout = &geometry->layouts[0];
  for (const Group *group = layout->groups; group < layout->groups + layout->group_count; group++)
    for (guint slot = group->slot; slot < group->slot + group->copies; slot++)
      if (!may_start(rules, &rules->fields[group->piece], slot, vertex_at(geometry, slots[slot])))
        return FALSE;
  return TRUE;
}

static void find_rows(Opening *opening, const Rules *rules, const Geometry *geometry) {
  const Layout *layout = &geometry->layouts[0];
  gboolean all_fixed = TRUE, all_free = TRUE;
  for (guint i = 0; i < layout->group_count; i++) {
    all_fixed &= !rules->fields[layout->groups[i].piece].chosen;
    all_free &= starts_anywhere(&rules->fields[layout->groups[i].piece]);
  }
  Vertex slots[MAX_SLOTS] = {0};
  if (all_free) {
    set_first_bits(opening->rows, geometry->rows);
  } else if (all_fixed) {
    EACH_BIT (slot, lowest_bits(rules->slot_count) & ~bit_of(layout->axis_slot))
      slots[slot] = index_of(geometry, rules->start.slots[slot]);
    set_bit(opening->rows, layout_row(geometry, layout, slots));
  } else {
    for (gsize row = 0; row < geometry->rows; row++, layout_next_row(geometry, layout, slots))
      if (row_may_start(rules, geometry, slots)) set_bit(opening->rows, row);
  }
}

void opening_fill(Opening *opening, const Rules *rules, const Geometry *geometry) {
  if (!opening->followed) return;
  find_rows(opening, rules, geometry);
  const Layout *layout = &geometry->layouts[0];
  const Field *axis = &rules->fields[layout->axis];
  if (starts_anywhere(axis)) {
    set_first_bits(opening->bits, opening->replies = geometry->n);
    return;
  }
  for (Vertex vertex = 0; vertex < geometry->n; vertex++) {
    if (!may_start(rules, axis, layout->axis_slot, vertex)) continue;
    set_bit(opening->bits, index_of(geometry, vertex));
    opening->replies++;
  }
}

static Word *choices_of(const Opening *opening) {
  return opening->chooses_bits ? opening->bits : opening->rows;
}

/* Offers the first of `choices` in label order. Only a pair is renumbered, and there rows are
 * indices too; other rows are in label order already. */
static void offer(Opening *opening, const Rules *rules, const Geometry *geometry,
                  const Word *choices, Verdict verdict) {
  gsize first = G_MAXSIZE;
  for (gsize word = 0; word < choice_words(opening, geometry); word++)
    EACH_BIT (bit, geometry->order ? choices[word] : choices[word] & -choices[word]) {
      gsize choice = word * WORD_BITS + bit;
      first = MIN(first, geometry->order ? geometry->order[choice] : choice);
    }
  if (opening->has_best && !verdict_is_better(rules, opening->chooser, verdict, opening->best))
    return;
  opening->has_best = TRUE;
  opening->best = verdict;
  opening->best_choice = first;
}

void opening_settle(Opening *opening, const Rules *rules, const Geometry *geometry, guint player,
                    Verdict verdict) {
  offer(opening, rules, geometry, opening->ripe[player], verdict);
  Word *choices = choices_of(opening), left = 0;
  for (gsize word = 0; word < choice_words(opening, geometry); word++) {
    left |= choices[word] &= ~opening->ripe[player][word];
    opening->ripe[player][word] = 0;
  }
  opening->any_ripe[player] = FALSE;
  opening->decided |= !left || verdict.winner == opening->chooser;
}

void opening_conclude(Opening *opening, const Rules *rules, const Geometry *geometry,
                      Start *start) {
  if (!opening->decided)
    offer(opening, rules, geometry, choices_of(opening),
          (Verdict){.winner = rules->endless, .plies = NEVER});
  *start = (Start){.verdict = opening->best, .placed = rules->start};
  int piece = placement_next(rules, &rules->start);
  if (piece == ALL_PLACED) return;

  const Field *field = &rules->fields[piece];
  Vertex slots[MAX_SLOTS];
  if (opening->chooses_bits)
    slots[field->slot] = opening->best_choice;
  else
    layout_decode(geometry, &geometry->layouts[0], opening->best_choice, slots);
  for (guint slot = field->slot; slot < field->slot + field->width; slot++)
    start->placed.slots[slot] = slots[slot];
}
