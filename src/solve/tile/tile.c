#include "solve/tile/tile.h"

#include "base/error.h"

char *tile_obstacle(const PursuitGame *game) {
  return g_strdup_printf("%s: no game is compiled to tables yet", game->rules->fields[0].where);
}

Store *tile_solve(PursuitGame *game G_GNUC_UNUSED, PursuitSolveFlags flags G_GNUC_UNUSED,
                  GError **error) {
  fail_with(error, PURSUIT_ERROR_LIMIT, "no game is compiled to tables yet");
  return NULL;
}
