#include "rules/ruleset.h"

#include "base/error.h"
#include "game/outside.h"
#include "rules/embedded.h"
#include "rules/values.h"
#include "saved/file.h"

static const char *keep(PursuitRuleset *ruleset, const char *text) {
  return text ? g_string_chunk_insert(ruleset->text, text) : NULL;
}

static void read_choices(lua_State *lua, PursuitRuleset *ruleset, PursuitParam *param) {
  guint count = push_list(lua, "choices");
  const char **choices = count ? g_new0(const char *, count + 1) : NULL;
  param->choices = choices;
  for (guint i = 0; i < count; i++, lua_pop(lua, 1)) {
    lua_rawgeti(lua, -1, i + 1);
    choices[i] = keep(ruleset, lua_tostring(lua, -1));
  }
  lua_pop(lua, 1);
}

/* A saved solution's values take the place of the ruleset's defaults. */
static const char *find_default(lua_State *lua, const PursuitRuleset *ruleset, const char *name) {
  gsize length = strlen(name);
  for (char **setting = ruleset->saved ? ruleset->saved->settings : NULL; setting && *setting;
       setting++)
    if (g_str_has_prefix(*setting, name) && (*setting)[length] == '=') return *setting + length + 1;
  return get_string(lua, "default");
}

static void read_params(lua_State *lua, PursuitRuleset *ruleset) {
  static const char *const kinds[] = {"vertex", "vertices", "integer", "boolean", "choice", NULL};
  ruleset->param_count = lua_rawlen(lua, -1);
  ruleset->params = g_new0(PursuitParam, ruleset->param_count);
  for (guint i = 0; i < ruleset->param_count; i++, lua_pop(lua, 1)) {
    PursuitParam *param = &ruleset->params[i];
    lua_rawgeti(lua, -1, i + 1);
    param->name = keep(ruleset, get_string(lua, "name"));
    param->help = keep(ruleset, get_string(lua, "help"));
    param->kind = get_option(lua, "kind", kinds);
    param->default_value = keep(ruleset, find_default(lua, ruleset, param->name));
    param->min = get_integer(lua, "min");
    param->max = get_integer(lua, "max");
    read_choices(lua, ruleset, param);
    const char *mark = get_string(lua, "mark");
    if (mark) g_string_append(ruleset->marks, mark);
  }
}

static void read_definition(lua_State *lua, PursuitRuleset *ruleset) {
  ruleset->title = keep(ruleset, get_string(lua, "name"));
  ruleset->about = keep(ruleset, get_string(lua, "about"));
  ruleset->has_board = get_boolean(lua, "board");
  lua_getfield(lua, -1, "players");
  lua_getfield(lua, -2, "codes");
  for (guint winner = 0; winner <= PURSUIT_DRAW; winner++, lua_pop(lua, 2)) {
    lua_rawgeti(lua, -2, winner + 1);
    lua_rawgeti(lua, -2, winner + 1);
    ruleset->winner_names[winner] =
        winner == PURSUIT_DRAW ? "draw" : keep(ruleset, lua_tostring(lua, -2));
    ruleset->winner_codes[winner] = lua_tointeger(lua, -1);
  }
  lua_pop(lua, 2);
}

static void describe(lua_State *lua, gpointer ruleset) {
  read_params(lua, ruleset);
  lua_pop(lua, 1);
  read_definition(lua, ruleset);
}

static gboolean is_bundled(const char *name) {
  const Embedded *ruleset = embedded_rulesets;
  while (ruleset->name && !g_str_equal(ruleset->name, name)) ruleset++;
  return ruleset->name != NULL;
}

/* A saved solution brings its own copy of each file, even of a bundled one, which may have changed.
 */
static gboolean open_if_saved(PursuitRuleset *ruleset, GError **error) {
  GError *failure = NULL;
  if (!is_bundled(ruleset->name))
    ruleset->saved = saved_file_open(ruleset->context, ruleset->name, &failure);
  if (failure) g_propagate_error(error, failure);
  for (gsize i = 0; ruleset->saved && i < json_array_size(ruleset->saved->files); i++) {
    const json_t *file = json_array_get(ruleset->saved->files, i);
    const char *name = json_string_value(json_object_get(file, "name"));
    sources_seal(ruleset->sources, name, json_string_value(json_object_get(file, "text")));
    if (i > 0) continue;
    g_free(ruleset->name);
    ruleset->name = g_path_get_basename(name);
    if (g_str_has_prefix(name, "<bundled>/") && g_str_has_suffix(name, ".lua"))
      *strrchr(ruleset->name, '.') = '\0';
  }
  return !failure;
}

/* `text` is NULL unless it stands in for the file. */
static PursuitRuleset *load(PursuitContext *context, const char *name, const char *text,
                            GError **error) {
  g_autoptr(PursuitRuleset) ruleset = g_new(PursuitRuleset, 1);
  *ruleset = (PursuitRuleset){.references = 1,
                              .context = context_ref(context),
                              .name = g_strdup(name),
                              .sources = sources_new(),
                              .text = g_string_chunk_new(512),
                              .marks = g_string_new(NULL)};
  if (text) sources_give(ruleset->sources, name, text);
  Instance *first =
      text || open_if_saved(ruleset, error) ? instance_new_first(ruleset, describe, error) : NULL;
  if (!first) return NULL;
  instance_return(ruleset, first);
  return g_steal_pointer(&ruleset);
}

PursuitRuleset *pursuit_ruleset_load(PursuitContext *context, const char *name, GError **error) {
  return load(context, name, NULL, error);
}

PursuitRuleset *pursuit_ruleset_from_text(PursuitContext *context, const char *name,
                                          const char *text, GError **error) {
  if (g_str_has_suffix(name, ".lua")) return load(context, name, text, error);
  fail_with(error, PURSUIT_ERROR_USAGE, "a ruleset's name must end in .lua, not '%s'", name);
  return NULL;
}

void pursuit_ruleset_unref(PursuitRuleset *ruleset) {
  if (!ruleset || --ruleset->references > 0) return;
  g_clear_pointer(&ruleset->cache, g_ptr_array_unref);
  for (guint i = 0; i < ruleset->spare_count; i++) instance_free(ruleset->spares[i]);
  instance_free(ruleset->console);
  for (guint i = 0; i < ruleset->param_count; i++) g_free((gpointer)ruleset->params[i].choices);
  g_free(ruleset->params);
  g_string_free(ruleset->marks, TRUE);
  g_string_chunk_free(ruleset->text);
  sources_free(ruleset->sources);
  g_clear_pointer(&ruleset->saved, saved_file_free);
  g_free(ruleset->name);
  pursuit_context_unref(ruleset->context);
  g_free(ruleset);
}

const char *pursuit_bundled_rulesets(guint index) {
  const Embedded *ruleset = embedded_rulesets;
  for (; ruleset->name && index > 0; index--) ruleset++;
  return ruleset->name;
}

const char *pursuit_ruleset_file(const PursuitRuleset *ruleset, guint index, const char **text) {
  return sources_get_run(ruleset->sources, index, text);
}

const char *pursuit_ruleset_title(const PursuitRuleset *ruleset) {
  return ruleset->title;
}

const char *pursuit_ruleset_about(const PursuitRuleset *ruleset) {
  return ruleset->about;
}

const char *pursuit_ruleset_winner_name(const PursuitRuleset *ruleset, guint winner) {
  g_return_val_if_fail(winner <= PURSUIT_DRAW, NULL);
  return ruleset->winner_names[winner];
}

gint64 pursuit_ruleset_winner_code(const PursuitRuleset *ruleset, guint winner) {
  g_return_val_if_fail(winner <= PURSUIT_DRAW, 0);
  return ruleset->winner_codes[winner];
}

gboolean pursuit_ruleset_has_board(const PursuitRuleset *ruleset) {
  return ruleset->has_board || ruleset->saved;
}

gboolean ruleset_builds_board(const PursuitRuleset *ruleset) {
  return ruleset->has_board;
}

const PursuitParam *pursuit_ruleset_param(const PursuitRuleset *ruleset, guint index) {
  return index < ruleset->param_count ? &ruleset->params[index] : NULL;
}
