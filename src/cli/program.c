#include "program.h"

#include <unistd.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

#include "batch/batch.h"
#include "cleanup.h"
#include "console.h"
#include "help.h"
#include "repl/repl.h"
#include "watchdog.h"

/* A digest of the text of a ruleset and of the files that it loads. It does not depend on their
 * paths. */
static void append_digest(GString *out, const PursuitRuleset *ruleset) {
  g_autoptr(GChecksum) digest = g_checksum_new(G_CHECKSUM_SHA256);
  const char *text;
  for (guint i = 0; pursuit_ruleset_file(ruleset, i, &text); i++)
    g_checksum_update(digest, (const guchar *)text, (gssize)strlen(text) + 1);
  g_string_append_printf(out, "ruleset sha256 %s\n", g_checksum_get_string(digest));
}

static gboolean inform(const CommandLine *options, GError **error) {
  g_autoptr(GString) out = g_string_new(NULL);
  g_autoptr(PursuitContext) context = options_new_context(options);
  if (options->version) {
    g_string_append(out, "engine (Pursuit) " PURSUIT_VERSION "\n");
    g_autoptr(PursuitRuleset) ruleset =
        options->ruleset ? options_load_ruleset(options, context, error) : NULL;
    if (*error) return FALSE;
    if (ruleset) append_digest(out, ruleset);
  } else if (options->list) {
    if (!help_catalogues(out, context, error)) return FALSE;
  } else if (options->ruleset) {
    g_autoptr(PursuitRuleset) ruleset = options_load_ruleset(options, context, error);
    if (!ruleset) return FALSE;
    help_ruleset(out, ruleset);
  } else {
    help_usage(out);
  }
  console_write(out);
  return TRUE;
}

int program_run(const CommandLine *options, GError **error) {
  if (options->help || options->version || options->list) return !inform(options, error);

  gboolean bare = !options->ruleset && !options->graphs[0] && !options_batch_only(options);
  if (options->interactive || options->commands[0] || (bare && isatty(STDIN_FILENO)))
    return repl_run(options, error);
  return !batch_run(options, error);
}

/* glibc learns to keep ever larger blocks in its heap, where one that is freed or moved stays
 * resident. So do the small blocks in a thread's fast bins. --memory could not bound that. */
static void fix_heap_policy(void) {
#ifdef __GLIBC__
  mallopt(M_MMAP_THRESHOLD, 1 << 20);
  mallopt(M_TRIM_THRESHOLD, 512 << 10);
  mallopt(M_MXFAST, 0);
#endif
}

void program_start(void) {
  fix_heap_policy();
  cleanup_catch_signals();
  watchdog_start();
}
