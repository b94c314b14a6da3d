#include "game/lifetime.h"

#include "game/belief.h"
#include "game/memo.h"
#include "game/placement.h"
#include "game/steps.h"

static PursuitGame *allocate(PursuitContext *context, PursuitGraph *graph, const Rules *rules,
                             const Script *script, gpointer script_data) {
  PursuitGame *game = g_malloc(sizeof(PursuitGame) + rules->piece_count * sizeof(PieceSteps));
  *game = (PursuitGame){.context = context,
                        .graph = pursuit_graph_ref(graph),
                        .rules = rules,
                        .script = script,
                        .script_data = script_data,
                        .distances = script ? script->distances(script_data) : NULL,
                        .references = 1};
  for (guint piece = 0; piece < rules->piece_count; piece++) game->steps[piece] = (PieceSteps){0};
  return game;
}

PursuitGame *game_new(PursuitContext *context, PursuitGraph *graph, const Rules *rules,
                      const Script *script, gpointer script_data, GError **error) {
  g_autoptr(PursuitGame) game = allocate(context, graph, rules, script, script_data);
  if (!placement_check_start(game, error)) return NULL;
  for (guint piece = 0; piece < rules->piece_count; piece++)
    if (!steps_build(game, piece, error)) return NULL;
  return g_steal_pointer(&game);
}

PursuitGame *game_clone(const PursuitGame *game, GError **error) {
  const Script *script = game->rules->function_count ? game->script : NULL;
  gpointer script_data = script ? script->clone(game->script_data, game, error) : NULL;
  if (script && !script_data) return NULL;
  PursuitGame *clone = allocate(game->context, game->graph, game->rules, script, script_data);
  for (guint piece = 0; piece < game->rules->piece_count; piece++) {
    clone->steps[piece] = game->steps[piece];
    clone->steps[piece].owns_table = FALSE;
  }
  return clone;
}

void pursuit_game_unref(PursuitGame *game) {
  if (--game->references) return;
  for (guint piece = 0; piece < game->rules->piece_count; piece++) steps_clear(&game->steps[piece]);
  memo_free(game);
  beliefs_free(game);
  g_clear_pointer(&game->distances, distances_unref);
  if (game->script) game->script->release(game->script_data);
  pursuit_graph_unref(game->graph);
  g_free(game);
}
