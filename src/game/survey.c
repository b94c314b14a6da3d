#include "game/survey.h"

#include "game/options.h"
#include "game/placement.h"

#define MOST_QUESTIONS (1 << 18)

typedef struct {
  PursuitGame *game;
  Options options;
  FieldSet found, stoppable;
  guint questions;
  Mover mover;
} Surveyor;

static void note_options(Surveyor *surveyor) {
  const Rules *rules = surveyor->game->rules;
  const Options *options = &surveyor->options;
  gboolean may_stop = options->list->len == 0;
  for (guint i = 0; i < options->list->len; i++)
    if (g_array_index(options->list, Option, i).to == VERTEX_OFF)
      surveyor->found |= (FieldSet)1 << surveyor->mover.piece;
  for (guint i = 0; i < options->writes->len; i++) {
    Write write = g_array_index(options->writes, Write, i);
    guint field = field_of_slot(rules, write.slot);
    if (field >= rules->piece_count) continue;
    if (write.value == VERTEX_OFF) surveyor->found |= (FieldSet)1 << field;
    may_stop = TRUE; /* a step that sets a piece is left out where that piece may not stand */
  }
  if (may_stop && surveyor->mover.piece != NO_PIECE)
    surveyor->stoppable |= (FieldSet)1 << surveyor->mover.piece;
}

/* A question that the function cannot answer is one that play never asks. */
static gboolean ask(const State *state, gpointer data, GError **error) {
  Surveyor *surveyor = data;
  PursuitGame *game = surveyor->game;
  Mover *mover = &surveyor->mover;
  gboolean is_action = mover->piece == NO_PIECE, is_fault;
  for (mover->from = 0; mover->from < (is_action ? 1 : game->graph->n); mover->from++) {
    if (++surveyor->questions > MOST_QUESTIONS) return FALSE;
    if (!is_action && vertex_list_has(game->rules->fields[mover->piece].forbid, mover->from))
      continue;
    if (!options_try(&surveyor->options, game, state, *mover, &is_fault, error)) return FALSE;
    if (!is_fault) note_options(surveyor);
  }
  return TRUE;
}

static gboolean ask_function(Surveyor *surveyor, Mover mover, FieldSet sees, GError **error) {
  const Rules *rules = surveyor->game->rules;
  State base = rules->start;
  remove_pieces(rules, ~sees, &base);
  surveyor->mover = mover;
  return placement_each_value(surveyor->game, sees, surveyor->found, &base, ask, surveyor, error);
}

static gboolean ask_all(Surveyor *surveyor, GError **error) {
  const PursuitGame *game = surveyor->game;
  const Rules *rules = game->rules;
  for (guint piece = 0; piece < rules->piece_count; piece++)
    if (!game->steps[piece].table.first &&
        !ask_function(surveyor, (Mover){.piece = (int)piece}, rules->fields[piece].sees, error))
      return FALSE;
  for (guint turn = 0; turn < rules->turn_count; turn++)
    if (rules->turns[turn].kind == TURN_ACT &&
        !ask_function(surveyor, (Mover){NO_PIECE, .turn = turn}, rules->turns[turn].sees, error))
      return FALSE;
  return TRUE;
}

/* A piece that is off raises new questions, so they are asked until no more pieces are found. */
Survey game_survey(PursuitGame *game) {
  if (game->is_surveyed) return game->survey;
  Surveyor surveyor = {.game = game, .found = rules_may_be_off(game->rules)};
  options_init(&surveyor.options);
  surveyor.options.uncached = TRUE;
  g_autoptr(GError) interruption = NULL;
  for (FieldSet known = ~surveyor.found; known != surveyor.found;) {
    known = surveyor.found;
    if (!ask_all(&surveyor, &interruption))
      known = surveyor.found = surveyor.stoppable = ~(FieldSet)0;
  }
  options_clear(&surveyor.options);
  game->is_surveyed = !interruption;
  return game->survey = (Survey){surveyor.found, surveyor.stoppable};
}
