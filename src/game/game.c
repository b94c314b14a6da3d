#include "game/game.h"

#include "game/outside.h"

#include <pursuit/chance.h>

#include "game/state.h"

PursuitGame *game_ref(PursuitGame *game) {
  game->references++;
  return game;
}

PursuitGraph *pursuit_game_graph(const PursuitGame *game) {
  return game->graph;
}

const PursuitField *pursuit_game_field(const PursuitGame *game, guint index) {
  return index < game->rules->field_count ? &game->rules->fields[index].about : NULL;
}

PursuitScore pursuit_game_score(const PursuitGame *game) {
  return (PursuitScore)game->rules->score;
}

static gboolean names_goal(const Condition *condition, Vertex vertex) {
  if (condition->kind == CONDITION_AT) return vertex_list_has(condition->vertices, vertex);
  for (guint i = 0; condition->kind != CONDITION_NONE && i < condition->part_count; i++)
    if (names_goal(&condition->parts[i], vertex)) return TRUE;
  return FALSE;
}

gboolean pursuit_game_is_goal(const PursuitGame *game, PursuitVertex vertex) {
  for (guint i = 0; i < game->rules->ending_count; i++)
    if (names_goal(&game->rules->endings[i].condition, vertex)) return TRUE;
  return FALSE;
}

gboolean pursuit_game_has_chance(const PursuitGame *game) {
  return game->rules->has_chance;
}

const PursuitContext *game_context(const PursuitGame *game) {
  return game->context;
}
