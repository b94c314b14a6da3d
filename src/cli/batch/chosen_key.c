#include "batch/chosen_key.h"

#include "batch/request.h"
#include "console.h"

static gboolean find_swept(ChosenKey *chosen, const char *name, const Request *request) {
  for (guint i = 0; i < request->each_count; i++) {
    const ParamSweep *each = &request->each[i];
    if (!g_str_equal(name, each->param->name)) continue;
    *chosen =
        (ChosenKey){KEY_EACH, i, each->param->name,
                    each->param->kind == PURSUIT_PARAM_INTEGER || sweep_is_over_vertices(each)};
    return TRUE;
  }
  return FALSE;
}

gboolean chosen_key_parse(ChosenKey *chosen, const char *option, const char *name,
                          const Request *request, GError **error) {
  RecordKey key = 0;
  while (key_names[key] && !g_str_equal(name, key_names[key])) key++;
  if (key == KEY_LEAST && !request->least.range.param)
    return refuse(error, PURSUIT_ERROR_USAGE, "%s: the key least needs --least", option);
  /* A swept parameter may have the name of one of the keys after `least`, and then the name means
   * the parameter. The earlier keys always mean themselves. */
  if (key > KEY_LEAST && find_swept(chosen, name, request)) return TRUE;
  *chosen = (ChosenKey){key, 0, key_names[key], key != KEY_WINNER && key != KEY_SOLVER};
  if (chosen->name) return TRUE;
  g_autofree char *keys = g_strjoinv(", ", (char **)key_names);
  return refuse(error, PURSUIT_ERROR_USAGE,
                "%s: there is no key '%s'; the keys are %s, and the parameters of --each", option,
                name, keys);
}
