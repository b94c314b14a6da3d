#include "batch/request.h"

#include "console.h"
#include "proof.h"
#include "view/picture.h"

static gboolean is_swept(const Request *request, const PursuitParam *param) {
  for (guint i = 0; i < request->each_count; i++)
    if (request->each[i].param == param) return TRUE;
  return FALSE;
}

static gboolean parse_each(Request *request, const PursuitRuleset *ruleset, GError **error) {
  for (char **word = request->options->each; *word; word++) {
    ParamSweep sweep = {0};
    if (!sweep_parse(&sweep, "--each", *word, ruleset, error)) return FALSE;
    if (is_swept(request, sweep.param))
      return refuse(error, PURSUIT_ERROR_USAGE, "--each can name %s only once", sweep.param->name);
    if (request->each_count == MAX_EACH)
      return refuse(error, PURSUIT_ERROR_USAGE, "--each can be given at most %d times", MAX_EACH);
    request->each[request->each_count++] = sweep;
    request->sweeps_vertices |= sweep_is_over_vertices(&sweep);
  }
  return TRUE;
}

/* A map paints the innermost loop, so the last sweep over vertices moves there. */
static void put_vertices_last(Request *request) {
  ParamSweep *last = &request->each[request->each_count - 1], *found = last;
  while (!sweep_is_over_vertices(found)) found--;
  ParamSweep painted = *found;
  memmove(found, found + 1, (last - found) * sizeof *found);
  *last = painted;
}

/* An option that needs a solved game, or NULL if none was given. */
static const char *option_needing_solution(const CommandLine *options) {
  if (options->line) return "--line";
  if (options->verify) return "--verify";
  if (options->picture) return "--draw";
  if (options->proof) return "--proof";
  if (options->save) return "--save";
  if (options->least) return "--least";
  if (options->filters[0]) return "--where";
  if (options->top_key) return "--top";
  if (options->timeout_each > 0) return "--timeout-each";
  return options->summary ? "--summary" : NULL;
}

static const char *find_sweep_conflict(const Request *request, const PursuitRuleset *ruleset) {
  const CommandLine *options = request->options;
  gboolean writes_file = options->picture || options->proof || options->save;
  if (options->tally_key && !options->summary) return "--by needs --summary";
  if (options->top_key && options->summary)
    return "--summary prints no records, so it takes no --top";
  if (options->top_key && writes_file)
    return "--draw, --proof and --save are about one game, so they do not go with --top";
  if (options->top_key && options->format == FORMAT_MAP && request->sweeps_vertices)
    return "a map of --each paints every vertex, so it takes no --top; use text, json or csv";
  if (options->timeout_each > 0 && writes_file)
    return "--draw, --proof and --save are about one game, so they take --timeout, not "
           "--timeout-each";
  if (options->timeout_each > 0 && winner_named(ruleset, UNKNOWN_NAME) < PURSUIT_DRAW)
    return "a player is called " UNKNOWN_NAME ", so a record of --timeout-each would read as a win";
  return NULL;
}

static gboolean name_one_file(const char *a, const char *b) {
  if (!a || !b || (g_file_test(a, G_FILE_TEST_EXISTS) && !g_file_test(a, G_FILE_TEST_IS_REGULAR)))
    return FALSE;
  g_autofree char *whole_a = g_canonicalize_filename(a, NULL);
  g_autofree char *whole_b = g_canonicalize_filename(b, NULL);
  return g_str_equal(whole_a, whole_b);
}

/* What is wrong with this mix of options, or NULL. */
static const char *find_conflict(const Request *request) {
  const CommandLine *options = request->options;
  const PursuitParam *least = request->least.range.param;
  OutputFormat format = options->format;
  gboolean detailed = format == FORMAT_TEXT || format == FORMAT_JSON || format == FORMAT_CSV;
  if (options->estimate && !detailed) return "--estimate prints as text, json or csv";
  if (options->player && !least) return "--for needs --least";
  if (options->at_least && !least) return "--at-least needs --least";
  if (options->reachable && !options->stats)
    return "--reachable needs --stats, or the REPL's stats or export";
  if (least && is_swept(request, least)) return "--least and --each need different parameters";
  if (options->summary && !detailed) return "--summary prints as text, json or csv";
  if (options->summary && (options->line || options->stats))
    return "--summary prints no records, so it takes neither --line nor --stats";
  if (options->picture && request->each_count)
    return "--draw makes one picture, so it does not go with --each";
  if (options->proof && request->each_count)
    return "--proof is about one start, so it does not go with --each";
  if (options->save && request->each_count)
    return "--save keeps one game, so it does not go with --each";
  if (means_standard_output(options->save)) return NOT_TO_STANDARD_OUTPUT;
  if (name_one_file(options->save, options->proof) ||
      name_one_file(options->save, options->picture) ||
      name_one_file(options->proof, options->picture))
    return "--save, --proof and --draw each need a file of their own";
  if (request->prints_proof &&
      (format != FORMAT_TEXT || options->line || options->stats || options->summary))
    return "--proof - prints only the proof, so it takes no --format, --line, --stats or --summary";
  if (format == FORMAT_MAP && least && request->sweeps_vertices)
    return "a map of --each has no room for --least; use text, json or csv";
  return NULL;
}

static gboolean parse_keys(Request *request, GError **error) {
  const CommandLine *options = request->options;
  const char *usual = key_names[request->least.range.param ? KEY_LEAST : KEY_WINNER];
  if (options->summary)
    return chosen_key_parse(&request->tally_key, "--by",
                            options->tally_key ? options->tally_key : usual, request, error);
  if (!options->top_key) return TRUE;
  return chosen_key_parse(&request->top_key, "--top", options->top_key, request, error) &&
         (request->top_key.has_order ||
          refuse(error, PURSUIT_ERROR_USAGE, "--top: %s is no number, so it has no largest value",
                 options->top_key));
}

gboolean request_init(Request *request, const CommandLine *options, const PursuitRuleset *ruleset,
                      GError **error) {
  *request = (Request){.options = options, .colour = console_has_colour()};
  const char *misfit = options->estimate ? option_needing_solution(options) : NULL;
  if (misfit)
    return refuse(error, PURSUIT_ERROR_USAGE,
                  "--estimate solves nothing, so it does not go with %s", misfit);
  request->prints_proof = means_standard_output(options->proof);
  PursuitLeastGoal goal = {options->least, options->player, options->at_least, NULL};
  if ((options->least &&
       !least_goal_init(&request->least, &goal, "--least", "--for", ruleset, error)) ||
      !parse_each(request, ruleset, error))
    return FALSE;
  const char *conflict = find_conflict(request);
  if (!conflict) conflict = find_sweep_conflict(request, ruleset);
  if (conflict) return refuse(error, PURSUIT_ERROR_USAGE, "%s", conflict);
  if (options->format == FORMAT_MAP && request->sweeps_vertices) put_vertices_last(request);
  return parse_keys(request, error) &&
         check_is_no_input(options->picture, ruleset, options->graphs, error) &&
         check_is_no_input(options->proof, ruleset, options->graphs, error) &&
         check_is_no_input(options->save, ruleset, options->graphs, error) &&
         (!options->picture || picture_check_path(options->picture, error)) &&
         (!options->save || whole_file_check(options->save, error));
}
