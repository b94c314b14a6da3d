/* The statement of a proof or a saved solution: which game it is about, and what it claims. */
#pragma once

#include "game/game.h"
#include "saved/graph_json.h"
#include "solve/value.h"

/* Adds "engine", "claim", "params", "graph" and "files" to the object. */
void statement_add(json_t *object, const PursuitGame *game, json_t *claim);

/* Unless it `is_exact`, the claim is only a bound that a strategy can keep. */
json_t *claim_to_json(const PursuitGame *game, const Value *start, gboolean is_exact);
gboolean claim_from_json(const PursuitGame *game, json_t *claim, Value *start);

/* The statement's "params" as settings, or NULL if they are malformed. */
GStrv settings_from_json(json_t *params);

/* A digest of the game and of this release, for g_free(). */
char *statement_digest(const PursuitGame *game);
