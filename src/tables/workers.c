#include "tables/workers.h"

#include "game/lifetime.h"

void workers_init(Workers *workers, PursuitGame *game) {
  *workers =
      (Workers){.game = game, .pool = {.context = game->context, .size = game_threads(game)}};
}

void workers_drop_copies(Workers *workers) {
  for (guint worker = 1; workers->copies && worker < workers->pool.size; worker++)
    g_clear_pointer(&workers->copies[worker], pursuit_game_unref);
  g_clear_pointer(&workers->copies, g_free);
}

void workers_clear(Workers *workers) {
  pool_stop(&workers->pool);
  workers_drop_copies(workers);
  for (guint worker = 0; workers->options && worker < workers->pool.size; worker++)
    options_clear(&workers->options[worker]);
  g_free(workers->options);
}

gboolean workers_retry_with_fewer(PursuitGame *game, Account before, GError **error) {
  Account now = account_read(game->context);
  if ((*error)->code != PURSUIT_ERROR_LIMIT || game_threads(game) == 1 || game->context->peers ||
      now.refusals == before.refusals || now.threads_started == before.threads_started ||
      !context_check(game->context, NULL))
    return FALSE;
  game->threads = game_threads(game) / 2;
  g_clear_error(error);
  return TRUE;
}

gboolean workers_copy_game(Workers *workers) {
  if (workers->copies || workers->pool.size == 1) return workers->copies != NULL;
  workers->copies = g_new0(PursuitGame *, workers->pool.size);
  for (guint worker = 1; workers->copies && worker < workers->pool.size; worker++)
    if (!(workers->copies[worker] = game_clone(workers->game, NULL))) workers_drop_copies(workers);
  return workers->copies != NULL;
}

Options *workers_options(Workers *workers, guint worker) {
  if (!workers->options) {
    workers->options = g_new(Options, workers->pool.size);
    for (guint i = 0; i < workers->pool.size; i++) {
      options_init(&workers->options[i]);
      workers->options[i].uncached = TRUE; /* the tables remember the answers themselves */
    }
  }
  return &workers->options[worker];
}

gboolean workers_report(const Workers *workers, const char *where, gboolean sees_pieces,
                        double done, double total, GError **error) {
  const PursuitContext *context = workers->game->context;
  g_autofree char *what =
      context->progress
          ? g_strconcat("asking ", where, sees_pieces ? " (it " SIGHT_ADVICE ")" : "", NULL)
          : NULL;
  if (what) context_progress(context, what, done, total);
  return context_check(context, error);
}
