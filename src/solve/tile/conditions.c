#include "solve/tile/conditions.h"

#include "game/memo.h"

static gboolean measures_distance(const Condition *condition) {
  return condition->kind == CONDITION_WITHIN && condition->distance > 0;
}

/* P.at keeps its vertices. P.within keeps, for each index, the places of the axis piece that reach
 * it, and then those that it reaches. */
static gsize own_aid_words(const Condition *condition, const Geometry *geometry) {
  if (condition->kind == CONDITION_AT) return geometry->strips;
  return measures_distance(condition) ? (gsize)2 * geometry->n : 0;
}

void condition_measure(const Condition *condition, const Rules *rules, const Geometry *geometry,
                       RefereeSpace *space) {
  space->aid_words += own_aid_words(condition, geometry);
  space->asks_game |= condition->kind == CONDITION_TEST;
  if (measures_distance(condition)) {
    guint axis = geometry->layouts[0].axis;
    gboolean from_lone_axis =
        (condition->a == axis || condition->b == axis) && rules->fields[axis].width == 1;
    space->floods = TRUE;
    space->asks_game |= !from_lone_axis;
  }
  for (guint i = 0; i < condition->part_count; i++)
    condition_measure(&condition->parts[i], rules, geometry, space);
}

static void find_near(const Referee *referee, const FloodSpace *floods, guint worker,
                      Adjacency along, guint32 distance, Word *near) {
  const Geometry *geometry = referee->geometry;
  Flood flood = strip_flood_start(floods, worker, geometry, referee->strip);
  for (guint32 step = 0; step < distance && flood_step(&flood, along, NULL, NULL);) step++;
  for (Vertex index = 0; index < geometry->n; index++)
    near[index] = flood.seen[vertex_at(geometry, index)];
}

Word *condition_prepare(const Condition *condition, const Referee *referee,
                        const FloodSpace *floods, guint worker, Word *aids) {
  const PursuitGraph *graph = referee->game->graph;
  if (condition->kind == CONDITION_AT) geometry_mark(referee->geometry, condition->vertices, aids);
  if (measures_distance(condition) && condition->a == referee->layout->axis)
    find_near(referee, floods, worker, graph->out, condition->distance, aids);
  if (measures_distance(condition) && condition->b == referee->layout->axis)
    find_near(referee, floods, worker, graph->into, condition->distance, aids + graph->n);
  aids += own_aid_words(condition, referee->geometry);
  for (guint i = 0; i < condition->part_count; i++)
    aids = condition_prepare(&condition->parts[i], referee, floods, worker, aids);
  return aids;
}

static Word all_slots(const Referee *referee, guint piece) {
  const Field *field = &referee->game->rules->fields[piece];
  return lowest_bits(field->width) << field->slot;
}

static Word slots_in_view(const Referee *referee, guint piece) {
  guint only = referee->only_copy[piece];
  return only ? bit_of(referee->game->rules->fields[piece].slot + only - 1)
              : all_slots(referee, piece);
}

/* A copy that P.every is looking at is compared with all its teammates. */
static Word other_slots(const Referee *referee, guint a, guint b, guint slot_of_a) {
  return (a == b ? all_slots(referee, b) : slots_in_view(referee, b)) & ~bit_of(slot_of_a);
}

void condition_add_at(const Referee *referee, guint piece, const Word *vertices,
                      Word *restrict holds) {
  Word on_axis = vertices[referee->strip];
  EACH_BIT (slot, slots_in_view(referee, piece))
    if (slot == referee->layout->axis_slot)
      EACH_ROW (r, referee) holds[r] |= on_axis;
    else
      EACH_ROW (r, referee) holds[r] |= all_if(has_bit(vertices, referee->at[slot][r]));
}

void condition_add_meetings(const Referee *referee, guint a, guint b, Word *restrict holds) {
  gsize axis = referee->layout->axis_slot, strip = referee->strip;
  EACH_BIT (i, slots_in_view(referee, a))
    EACH_BIT (j, other_slots(referee, a, b, i)) {
      const Vertex *in_row = referee->at[i == axis ? j : i];
      if (i == axis || j == axis)
        EACH_ROW (r, referee) holds[r] |= bit_in_word(in_row[r], strip);
      else
        EACH_ROW (r, referee) holds[r] |= all_if(in_row[r] == referee->at[j][r]);
    }
}

/* With both in the row there are at least three pieces, so indices are vertices. */
static gboolean row_is_within(const Referee *referee, Vertex from, Vertex to, guint32 distance) {
  if (*referee->error) return FALSE;
  const guint32 *distances = memo_distances(referee->game, from, FALSE, referee->error);
  return distances && distances[to] != GRAPH_UNREACHABLE && distances[to] <= distance;
}

static void add_within(const Referee *referee, const Condition *within, const Word *near,
                       Word *restrict holds) {
  guint axis = referee->layout->axis_slot;
  EACH_BIT (i, slots_in_view(referee, within->a))
    EACH_BIT (j, other_slots(referee, within->a, within->b, i))
      EACH_ROW (r, referee)
        if (i == axis)
          holds[r] |= near[referee->at[j][r]];
        else if (j == axis)
          holds[r] |= near[referee->geometry->n + referee->at[i][r]];
        else
          holds[r] |= all_if(
              row_is_within(referee, referee->at[i][r], referee->at[j][r], within->distance));
}

static gboolean ask(const Referee *referee, const Condition *test, guint row, guint bit) {
  const Rules *rules = referee->game->rules;
  const Layout *layout = referee->layout;
  State state;
  state.turn = 0;
  for (guint slot = 0; slot < rules->slot_count; slot++)
    state.slots[slot] =
        vertex_at(referee->geometry, slot == layout->axis_slot ? referee->strip * WORD_BITS + bit
                                                               : referee->at[slot][row]);
  sort_copies(&state.slots[rules->fields[layout->axis].slot], rules->fields[layout->axis].width);
  gboolean holds = FALSE;
  return !*referee->error && memo_test(referee->game, test, &state, &holds, referee->error) &&
         holds;
}

/* One question serves a whole row if the test ignores the axis, or a column if it names no more. */
static void add_test(const Referee *referee, const Condition *test, const Word *care,
                     Word *restrict holds) {
  guint axis = referee->layout->axis;
  gboolean by_column = test->names == bit_of(axis) && referee->game->rules->fields[axis].width == 1;
  Word asked = 0, answers = 0;
  for (guint r = 0; r < referee->count; r++) {
    if (!has_field(test->names, axis)) {
      holds[r] = all_if(care[r] && ask(referee, test, r, __builtin_ctzll(care[r])));
      continue;
    }
    if (!by_column) asked = answers = 0;
    EACH_BIT (bit, care[r] & ~asked) answers |= (Word)ask(referee, test, r, bit) << bit;
    asked |= care[r];
    holds[r] = answers;
  }
}

/* Finds where some part, or for P.every some copy, gives the answer `sought`. Later parts are not
 * asked about those positions, as when the rules are applied to one position. */
static const Word *seek(const Condition *condition, Referee *referee, const Word *aids,
                        const Word *care, gboolean sought, Word *restrict found) {
  gboolean by_copy = condition->kind == CONDITION_EVERY;
  guint tries = by_copy ? referee->game->rules->fields[condition->a].width : condition->part_count;
  guint8 outer_copy = by_copy ? referee->only_copy[condition->a] : 0;
  const Word *end = aids;
  Word unsettled[WORD_BITS] = {0}, part[WORD_BITS] = {0};
  for (guint i = 0; i < tries; i++) {
    EACH_ROW (r, referee) unsettled[r] = care[r] & ~found[r];
    if (by_copy) referee->only_copy[condition->a] = i + 1;
    end = condition_evaluate(&condition->parts[by_copy ? 0 : i], referee, by_copy ? aids : end,
                             unsettled, part);
    EACH_ROW (r, referee) found[r] |= part[r] ^ all_if(!sought);
  }
  if (by_copy) referee->only_copy[condition->a] = outer_copy;
  return end;
}

const Word *condition_evaluate(const Condition *condition, Referee *referee, const Word *aids,
                               const Word *care, Word *restrict holds) {
  ConditionKind kind = condition->kind;
  EACH_ROW (r, referee) holds[r] = 0;
  if (kind == CONDITION_AT) {
    condition_add_at(referee, condition->a, aids, holds);
  } else if (measures_distance(condition)) {
    add_within(referee, condition, aids, holds);
  } else if (kind == CONDITION_MEET || kind == CONDITION_WITHIN) {
    condition_add_meetings(referee, condition->a, condition->b, holds);
  } else if (kind == CONDITION_TEST) {
    add_test(referee, condition, care, holds);
  } else {
    gboolean seeks_truth = kind == CONDITION_ANY || kind == CONDITION_NONE;
    aids = seek(condition, referee, aids, care, seeks_truth, holds);
    EACH_ROW (r, referee) holds[r] ^= all_if(kind != CONDITION_ANY);
  }
  return aids + own_aid_words(condition, referee->geometry);
}
