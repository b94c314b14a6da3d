#include "batch/request.h"

#include "console.h"
#include "view/picture.h"

gboolean sweep_is_over_vertices(const ParamSweep *sweep) {
  return sweep->param && (sweep->param->kind == PURSUIT_PARAM_VERTEX ||
                          sweep->param->kind == PURSUIT_PARAM_VERTICES);
}

gint64 sweep_last(const ParamSweep *sweep, guint32 vertices) {
  return sweep->ranged || sweep->last != G_MAXINT64 ? sweep->last : MAX(sweep->first, vertices);
}

static gboolean find_param(ParamSweep *sweep, const char *option, const char *name,
                           const PursuitRuleset *ruleset, GError **error) {
  g_autoptr(GString) names = g_string_new(NULL);
  for (guint i = 0; (sweep->param = pursuit_ruleset_param(ruleset, i)); i++) {
    if (g_str_equal(sweep->param->name, name)) return TRUE;
    g_string_append_printf(names, "%s%s", i ? ", " : "", sweep->param->name);
  }
  return refuse(error, PURSUIT_ERROR_USAGE, "%s: %s has no parameter '%s'; it has %s", option,
                pursuit_ruleset_title(ruleset), name, names->len ? names->str : "none");
}

static gboolean parse_range(ParamSweep *sweep, const char *option, const char *range,
                            GError **error) {
  if (sweep->param->kind != PURSUIT_PARAM_INTEGER && !sweep_is_over_vertices(sweep))
    return refuse(error, PURSUIT_ERROR_USAGE, "%s: %s is no number, so it takes no range", option,
                  sweep->param->name);
  g_auto(GStrv) ends = g_strsplit(range, "..", 2);
  sweep->ranged = TRUE;
  return (g_strv_length(ends) == 2 &&
          g_ascii_string_to_signed(ends[0], 10, G_MININT64, G_MAXINT64 - 1, &sweep->first, NULL) &&
          g_ascii_string_to_signed(ends[1], 10, sweep->first, G_MAXINT64 - 1, &sweep->last,
                                   NULL)) ||
         refuse(error, PURSUIT_ERROR_USAGE, "%s takes a rising range such as %s=1..4, not '%s'",
                option, sweep->param->name, range);
}

static gboolean parse_sweep(ParamSweep *sweep, const char *option, const char *word,
                            const PursuitRuleset *ruleset, GError **error) {
  if (!word) return TRUE;
  const char *range = strchrnul(word, '=');
  g_autofree char *name = g_strndup(word, range - word);
  if (!find_param(sweep, option, name, ruleset, error)) return FALSE;
  if (*range) return parse_range(sweep, option, range + 1, error);
  sweep->first = sweep->param->min == G_MININT64 ? MIN(0, sweep->param->max) : sweep->param->min;
  sweep->last = sweep->param->max;
  return TRUE;
}

static gboolean parse_player(Request *request, const PursuitRuleset *ruleset, GError **error) {
  const char *name = request->options->player;
  if (!name) return TRUE;
  for (request->player = 0; request->player < PURSUIT_DRAW; request->player++)
    if (g_str_equal(name, pursuit_ruleset_winner_name(ruleset, request->player))) return TRUE;
  return refuse(error, PURSUIT_ERROR_USAGE, "--for takes %s or %s, not '%s'",
                pursuit_ruleset_winner_name(ruleset, 0), pursuit_ruleset_winner_name(ruleset, 1),
                name);
}

/* What is wrong with this mix of options, or NULL. */
static const char *find_conflict(const Request *request) {
  const Options *options = request->options;
  const PursuitParam *least = request->least.param, *each = request->each.param;
  OutputFormat format = options->format;
  gboolean detailed = format == FORMAT_TEXT || format == FORMAT_JSON || format == FORMAT_CSV;
  if (options->player && !least) return "--for needs --least";
  if (least && least->kind != PURSUIT_PARAM_INTEGER) return "--least needs an integer parameter";
  if (least && least == each) return "--least and --each need different parameters";
  if (options->summary && !detailed) return "--summary prints as text, json or csv";
  if (options->summary && (options->line || options->stats))
    return "--summary prints no records, so it takes neither --line nor --stats";
  if (options->picture && each) return "--draw makes one picture, so it does not go with --each";
  if (format == FORMAT_MAP && least && sweep_is_over_vertices(&request->each))
    return "a map of --each has no room for --least; use text, json or csv";
  return NULL;
}

gboolean request_init(Request *request, const Options *options, const PursuitRuleset *ruleset,
                      GError **error) {
  *request = (Request){.options = options, .colour = console_has_colour()};
  if (!parse_sweep(&request->least, "--least", options->least, ruleset, error) ||
      !parse_sweep(&request->each, "--each", options->each, ruleset, error) ||
      !parse_player(request, ruleset, error))
    return FALSE;
  const char *conflict = find_conflict(request);
  if (conflict) return refuse(error, PURSUIT_ERROR_USAGE, "%s", conflict);
  return !options->picture || picture_check_path(options->picture, error);
}
