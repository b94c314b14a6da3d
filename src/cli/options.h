/* The command line, checked as far as it can be without a ruleset. */
#pragma once

#include <pursuit/pursuit.h>

#define DEFAULT_RULESET "catmouse"

typedef enum {
  FORMAT_TEXT,
  FORMAT_CODE,
  FORMAT_JSON,
  FORMAT_CSV,
  FORMAT_GRAPH6,
  FORMAT_MAP
} OutputFormat;

/* The options that say how to read graphs. A string is NULL if it was not given. */
typedef struct {
  char *format, *columns, *header;
  gboolean directed;
} InputOptions;

InputOptions input_options_copy(const InputOptions *input);
void input_options_release(InputOptions *input);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(InputOptions, input_options_release)
/* Overrides them by any such options among the words, and returns the other words. NULL on failure.
 */
GStrv input_options_parse(InputOptions *input, char **words, GError **error);

/* The lists end with NULL, and are never NULL themselves. */
typedef struct {
  char *ruleset; /* NULL if none was named */
  char **graphs;
  char **settings;
  InputOptions input;

  OutputFormat format;
  gboolean stats, reachable, line, verify, summary, estimate;
  char *least, *player, *picture, *proof, *save;
  char **each, **filters;
  char *tally_key, *top_key; /* of --by and --top */
  guint64 top_count;
  double at_least; /* the chance that --least asks for; 0 if it was not given */
  guint32 seed;

  gboolean interactive;
  char **commands;

  guint solver; /* in the order of its names */
  PursuitSymmetry symmetry;
  guint64 threads, memory; /* 0 for the default */
  double timeout, timeout_each;

  gboolean help, version, list;
  struct Peers *peers; /* those of engine-mpi, or NULL */
} CommandLine;

gboolean options_parse(CommandLine *options, char **argv, GError **error);
void options_release(CommandLine *options);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(CommandLine, options_release)

/* Appends a line of help for each option. */
void options_describe(GString *out);

/* An option that only a run without the REPL honours, or NULL if none was given. */
const char *options_batch_only(const CommandLine *options);

/* PURSUIT_SOLVE_REACHABLE if that was asked for, and otherwise 0. */
PursuitSolveFlags options_scope(const CommandLine *options);
/* Call it after a failure to cover every position. If a limit caused that, it adds a suggestion of
 * --reachable to the error. Returns FALSE. */
gboolean options_suggest_reachable(const CommandLine *options, GError **error);

PursuitContext *options_new_context(const CommandLine *options);
PursuitRuleset *options_load_ruleset(const CommandLine *options, PursuitContext *context,
                                     GError **error);
/* The same for a further thread, without repeating what the ruleset prints as it loads. */
PursuitRuleset *options_load_ruleset_again(const CommandLine *options, PursuitContext *context,
                                           GError **error);
PursuitReader *options_open_graph(const InputOptions *input, PursuitContext *context,
                                  const char *source, GError **error);
