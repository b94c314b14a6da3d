#include "game/survey.h"

#include "game/options.h"
#include "game/placement.h"

#define MOST_QUESTIONS (1 << 18)

typedef struct {
  PursuitGame *game;
  Options options;
  FieldSet found, stoppable;
  guint questions;
  guint function; /* a piece, or the number of pieces plus an action's turn */
} Surveyor;

static void note_options(Surveyor *surveyor) {
  const Rules *rules = surveyor->game->rules;
  const Options *options = &surveyor->options;
  gboolean may_stop = options->list->len == 0;
  for (guint i = 0; i < options->list->len; i++)
    if (g_array_index(options->list, Option, i).to == VERTEX_OFF)
      surveyor->found |= (FieldSet)1 << surveyor->function;
  for (guint i = 0; i < options->writes->len; i++) {
    Write write = g_array_index(options->writes, Write, i);
    guint field = field_of_slot(rules, write.slot);
    if (field >= rules->piece_count) continue;
    if (write.value == VERTEX_OFF) surveyor->found |= (FieldSet)1 << field;
    may_stop = TRUE; /* a step that sets a piece is left out where that piece may not stand */
  }
  if (may_stop && surveyor->function < rules->piece_count)
    surveyor->stoppable |= (FieldSet)1 << surveyor->function;
}

/* A question that the function cannot answer is one that play never asks. */
static gboolean ask(const State *state, gpointer data, GError **error) {
  Surveyor *surveyor = data;
  PursuitGame *game = surveyor->game;
  guint pieces = game->rules->piece_count;
  gboolean is_action = surveyor->function >= pieces;
  for (Vertex from = 0; from < (is_action ? 1 : game->graph->n); from++) {
    if (++surveyor->questions > MOST_QUESTIONS) return FALSE;
    if (!is_action && vertex_list_has(game->rules->fields[surveyor->function].forbid, from))
      continue;
    options_empty(&surveyor->options);
    g_autoptr(GError) failure = NULL;
    if (is_action
            ? options_add_action(&surveyor->options, game, state, surveyor->function - pieces,
                                 &failure)
            : options_add(&surveyor->options, game, state, surveyor->function, from, &failure)) {
      note_options(surveyor);
    } else if (failure->code != PURSUIT_ERROR_INPUT) {
      g_propagate_error(error, g_steal_pointer(&failure));
      return FALSE;
    }
  }
  return TRUE;
}

static gboolean ask_function(Surveyor *surveyor, guint function, FieldSet sees, GError **error) {
  const Rules *rules = surveyor->game->rules;
  State base = rules->start;
  remove_pieces(rules, ~sees, &base);
  surveyor->function = function;
  return placement_each_value(surveyor->game, sees, surveyor->found, &base, ask, surveyor, error);
}

static gboolean ask_all(Surveyor *surveyor, GError **error) {
  const PursuitGame *game = surveyor->game;
  const Rules *rules = game->rules;
  for (guint piece = 0; piece < rules->piece_count; piece++)
    if (!game->steps[piece].table.first &&
        !ask_function(surveyor, piece, rules->fields[piece].sees, error))
      return FALSE;
  for (guint turn = 0; turn < rules->turn_count; turn++)
    if (rules->turns[turn].kind == TURN_ACT &&
        !ask_function(surveyor, rules->piece_count + turn, rules->turns[turn].sees, error))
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
