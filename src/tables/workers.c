#include "tables/workers.h"

#include "game/lifetime.h"

void workers_init(Workers *workers, PursuitGame *game) {
  *workers =
      (Workers){.game = game, .pool = {.context = game->context, .size = game_threads(game)}};
}

static void free_copies(Workers *workers) {
  for (guint worker = 1; workers->copies && worker < workers->pool.size; worker++)
    g_clear_pointer(&workers->copies[worker], pursuit_game_unref);
  g_clear_pointer(&workers->copies, g_free);
}

void workers_clear(Workers *workers) {
  pool_stop(&workers->pool);
  free_copies(workers);
  for (guint worker = 0; workers->options && worker < workers->pool.size; worker++)
    options_clear(&workers->options[worker]);
  g_free(workers->options);
}

gboolean workers_copy_game(Workers *workers) {
  if (workers->copies || workers->pool.size == 1) return workers->copies != NULL;
  workers->copies = g_new0(PursuitGame *, workers->pool.size);
  for (guint worker = 1; workers->copies && worker < workers->pool.size; worker++)
    if (!(workers->copies[worker] = game_clone(workers->game, NULL))) free_copies(workers);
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

gboolean workers_report(const Workers *workers, const char *where, double done, double total,
                        GError **error) {
  const PursuitContext *context = workers->game->context;
  g_autofree char *what = context->progress ? g_strconcat("asking ", where, NULL) : NULL;
  if (what) context_progress(context, what, done, total);
  return context_check(context, error);
}
