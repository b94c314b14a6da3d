#pragma once

#include <pursuit/game.h>

/* The key under which the naive solvers keep a position's value, for g_free(). */
static inline char *naive_key(const PursuitGame *game, const PursuitPosition *position) {
  GString *key = g_string_new(NULL);
  g_string_printf(key, "%u", pursuit_position_turn(position) + 1);
  for (guint field = 0; pursuit_game_field(game, field); field++) {
    g_autofree char *text = pursuit_position_text(position, field);
    g_string_append_printf(key, " %s", text);
  }
  return g_string_free(key, FALSE);
}
