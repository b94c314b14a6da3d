#include "solve/hidden/depth_query.h"

#include "game/belief.h"
#include "game/placement.h"

Word *query_set_new(const PursuitGame *game, const State *state) {
  Word *set = g_new0(Word, query_words(game));
  const Field *piece = rules_hidden_piece(game->rules);
  if (state->slots[piece->slot] != PURSUIT_NO_VERTEX) {
    VertexList places = belief_places(game, state);
    for (guint32 i = 0; i < places.count; i++) set_bit(set, MIN(places.items[i], game->graph->n));
    return set;
  }
  for (Vertex v = 0; v < game->graph->n; v++)
    if (placement_may_choose(piece, v)) set_bit(set, v);
  return set;
}
