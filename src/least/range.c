#include "least/range.h"

#include "base/error.h"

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
  return fail_with(error, PURSUIT_ERROR_USAGE, "%s: %s has no parameter '%s'; it has %s", option,
                   pursuit_ruleset_title(ruleset), name, names->len ? names->str : "none");
}

static gboolean parse_range(ParamSweep *sweep, const char *option, const char *range,
                            GError **error) {
  if (sweep->param->kind != PURSUIT_PARAM_INTEGER && !sweep_is_over_vertices(sweep))
    return fail_with(error, PURSUIT_ERROR_USAGE, "%s: %s is no number, so it takes no range",
                     option, sweep->param->name);
  g_auto(GStrv) ends = g_strsplit(range, "..", 2);
  sweep->ranged = TRUE;
  return (g_strv_length(ends) == 2 &&
          g_ascii_string_to_signed(ends[0], 10, G_MININT64, G_MAXINT64 - 1, &sweep->first, NULL) &&
          g_ascii_string_to_signed(ends[1], 10, sweep->first, G_MAXINT64 - 1, &sweep->last,
                                   NULL)) ||
         fail_with(error, PURSUIT_ERROR_USAGE, "%s takes a rising range such as %s=1..4, not '%s'",
                   option, sweep->param->name, range);
}

gboolean sweep_parse(ParamSweep *sweep, const char *option, const char *word,
                     const PursuitRuleset *ruleset, GError **error) {
  const char *range = word + strcspn(word, "=");
  g_autofree char *name = g_strndup(word, range - word);
  if (!find_param(sweep, option, name, ruleset, error)) return FALSE;
  if (*range) return parse_range(sweep, option, range + 1, error);
  sweep->first = sweep->param->min == G_MININT64 ? MIN(0, sweep->param->max) : sweep->param->min;
  sweep->last = sweep->param->max;
  return TRUE;
}
