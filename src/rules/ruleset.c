#include "rules/ruleset.h"

#include "rules/embedded.h"
#include "rules/guards.h"
#include "rules/host.h"
#include "rules/values.h"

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
    param->default_value = keep(ruleset, get_string(lua, "default"));
    param->min = get_integer(lua, "min");
    param->max = get_integer(lua, "max");
    read_choices(lua, ruleset, param);
    const char *mark = get_string(lua, "mark");
    if (mark) g_string_append(ruleset->marks, mark);
  }
}

static void read_definition(lua_State *lua, PursuitRuleset *ruleset) {
  ruleset->title = keep(ruleset, get_string(lua, "name"));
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

void ruleset_note_files(lua_State *lua, PursuitRuleset *ruleset) {
  host_push_function(lua, "loader", "files");
  for (; lua_rawgeti(lua, -1, ruleset->files->len / 2 + 1) != LUA_TNIL; lua_pop(lua, 1)) {
    const char *name = get_string(lua, "name"), *text = get_string(lua, "text");
    g_ptr_array_add(ruleset->files, (gpointer)keep(ruleset, name));
    g_ptr_array_add(ruleset->files, (gpointer)keep(ruleset, text));
  }
  lua_pop(lua, 2);
}

static void load(lua_State *lua, gpointer data) {
  PursuitRuleset *ruleset = data;
  guards_open_library(lua);
  host_open(lua);
  host_push_function(lua, "loader", "load");
  lua_pushstring(lua, ruleset->vm.name);
  lua_call(lua, 1, 2);
  ruleset_note_files(lua, ruleset);
  read_params(lua, ruleset);
  lua_pop(lua, 1);
  read_definition(lua, ruleset);
  ruleset->definition = luaL_ref(lua, LUA_REGISTRYINDEX);
}

static void copy_file(gpointer path, gpointer text, gpointer files) {
  g_hash_table_insert(files, g_strdup(path), text ? g_bytes_ref(text) : NULL);
}

/* `original` is NULL, or the ruleset whose files to use. */
static PursuitRuleset *ruleset_new(PursuitContext *context, const char *name,
                                   PursuitRuleset *original, GError **error) {
  g_autoptr(PursuitRuleset) ruleset = g_new0(PursuitRuleset, 1);
  ruleset->references = 1;
  ruleset->text = g_string_chunk_new(512);
  ruleset->marks = g_string_new(NULL);
  ruleset->files = g_ptr_array_new();
  if (!vm_open(&ruleset->vm, context, name, error)) return NULL;
  ruleset->vm.original = original ? &original->vm : NULL;
  if (original) g_hash_table_foreach(original->vm.files, copy_file, ruleset->vm.files);
  return vm_run(&ruleset->vm, load, ruleset, error) ? g_steal_pointer(&ruleset) : NULL;
}

PursuitRuleset *pursuit_ruleset_load(PursuitContext *context, const char *name, GError **error) {
  return ruleset_new(context, name, NULL, error);
}

PursuitRuleset *ruleset_clone(PursuitRuleset *ruleset, GError **error) {
  return ruleset_new(ruleset->vm.context, ruleset->vm.name, ruleset, error);
}

void pursuit_ruleset_unref(PursuitRuleset *ruleset) {
  if (!ruleset || --ruleset->references > 0) return;
  g_clear_pointer(&ruleset->cache, g_ptr_array_unref);
  vm_close(&ruleset->vm);
  for (guint i = 0; i < ruleset->param_count; i++) g_free((gpointer)ruleset->params[i].choices);
  g_free(ruleset->params);
  g_ptr_array_unref(ruleset->files);
  g_string_free(ruleset->marks, TRUE);
  g_string_chunk_free(ruleset->text);
  g_free(ruleset);
}

const char *pursuit_bundled_rulesets(guint index) {
  const Embedded *ruleset = embedded_rulesets;
  for (; ruleset->name && index > 0; index--) ruleset++;
  return ruleset->name;
}

const char *pursuit_ruleset_file(const PursuitRuleset *ruleset, guint index, const char **text) {
  if (index >= ruleset->files->len / 2) return NULL;
  if (text) *text = ruleset->files->pdata[2 * index + 1];
  return ruleset->files->pdata[2 * (gsize)index];
}

const char *pursuit_ruleset_title(const PursuitRuleset *ruleset) {
  return ruleset->title;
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
  return ruleset->has_board;
}

const PursuitParam *pursuit_ruleset_param(const PursuitRuleset *ruleset, guint index) {
  return index < ruleset->param_count ? &ruleset->params[index] : NULL;
}
