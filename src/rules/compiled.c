/* Calls lua/compiler.lua, and copies the checked tables that it returns into a Rules. Each read_
 * function takes its table from the top of the stack. */
#include "rules/compiled.h"

#include "rules/host.h"
#include "rules/values.h"

#include <string.h>

static gpointer allocate(lua_State *lua, Compiled *compiled, gsize count, gsize size) {
  gpointer block = g_try_malloc0_n(MAX(count, 1), size);
  if (!block) vm_fail(lua, PURSUIT_ERROR_LIMIT, "the rules ran out of memory");
  g_ptr_array_add(compiled->blocks, block);
  return block;
}

static const char *keep(lua_State *lua, Compiled *compiled, const char *text) {
  gsize size = strlen(text) + 1;
  return memcpy(allocate(lua, compiled, size, 1), text, size);
}

static const char *keep_entry(lua_State *lua, Compiled *compiled, const char *key) {
  const char *text = get_string(lua, key);
  return text ? keep(lua, compiled, text) : NULL;
}

static guint32 item_at(lua_State *lua, guint index) {
  lua_rawgeti(lua, -1, index + 1);
  guint32 item = lua_tointeger(lua, -1);
  lua_pop(lua, 1);
  return item;
}

static VertexList read_vertices(lua_State *lua, Compiled *compiled, const char *key) {
  guint count = push_list(lua, key);
  VertexList list = {count ? allocate(lua, compiled, count, sizeof(Vertex)) : NULL, 0};
  for (guint i = 0; i < count; i++) {
    Vertex vertex = item_at(lua, i);
    if (!list.count || list.items[list.count - 1] != vertex) list.items[list.count++] = vertex;
  }
  lua_pop(lua, 1);
  return list;
}

typedef void (*ReadFunc)(lua_State *lua, Compiled *compiled, gpointer item);

/* Reads the list of tables under `key` into a new array. */
static gpointer read_each(lua_State *lua, Compiled *compiled, const char *key, ReadFunc read,
                          gsize size, guint *count) {
  luaL_checkstack(lua, LUA_MINSTACK, NULL);
  *count = push_list(lua, key);
  char *items = *count ? allocate(lua, compiled, *count, size) : NULL;
  for (guint i = 0; i < *count; i++, lua_pop(lua, 1)) {
    lua_rawgeti(lua, -1, i + 1);
    read(lua, compiled, items + i * size);
  }
  lua_pop(lua, 1);
  return items;
}

static void read_label(lua_State *lua, Compiled *compiled, gpointer item) {
  *(const char **)item = keep(lua, compiled, lua_tostring(lua, -1));
}

static void read_field(lua_State *lua, Compiled *compiled, gpointer item) {
  static const char *const kinds[] = {"piece", "team", "variable", "flags", NULL};
  static const char *const moves[] = {"edges", "toward", "script", NULL};
  Field *field = item;
  field->about.name = keep_entry(lua, compiled, "name");
  field->about.kind = get_option(lua, "kind", kinds);
  field->about.player = get_integer(lua, "player");
  field->where = keep_entry(lua, compiled, "where");
  field->about.hidden = get_boolean(lua, "hidden");
  field->slot = get_integer(lua, "slot");
  field->width = get_integer(lua, "width");
  field->chosen = get_boolean(lua, "chosen");
  field->scattered = get_boolean(lua, "scattered");
  field->restricted = get_boolean(lua, "choices");
  field->choices = read_vertices(lua, compiled, "choices");
  field->forbid = read_vertices(lua, compiled, "forbid");
  field->stay = get_boolean(lua, "stay");
  field->wanders = get_boolean(lua, "wanders");
  field->speed = get_integer(lua, "speed");
  field->avoid = get_integer(lua, "avoid");
  field->takes = get_integer(lua, "takes");
  field->labels =
      read_each(lua, compiled, "labels", read_label, sizeof(char *), &field->label_count);
  field->moves = get_option(lua, "moves", moves);
  field->toward = get_integer(lua, "toward");
  field->function = get_integer(lua, "fn");
  field->sees = get_integer(lua, "sees");
  field->min = get_integer(lua, "min");
  field->size = get_integer(lua, "size");
}

static void read_condition(lua_State *lua, Compiled *compiled, gpointer item) {
  static const char *const kinds[] = {"at",    "meet", "within", "any",   "all",   "none",
                                      "every", "test", "turn",   "stuck", "fewer", NULL};
  Condition *condition = item;
  condition->kind = get_option(lua, "kind", kinds);
  condition->a = get_integer(lua, "a");
  condition->b = get_integer(lua, "b");
  condition->player = get_integer(lua, "player");
  condition->count = get_integer(lua, "count");
  condition->where = keep_entry(lua, compiled, "where");
  condition->distance = get_integer(lua, "distance");
  condition->vertices = read_vertices(lua, compiled, "vertices");
  condition->parts =
      read_each(lua, compiled, "parts", read_condition, sizeof(Condition), &condition->part_count);
  condition->function = get_integer(lua, "fn");
  condition->names = get_integer(lua, "names");
  condition->test_index = get_integer(lua, "test_index");
}

static void read_ending(lua_State *lua, Compiled *compiled, gpointer item) {
  Ending *ending = item;
  ending->winner = get_integer(lua, "winner");
  ending->words = keep_entry(lua, compiled, "words");
  ending->where = keep_entry(lua, compiled, "where");
  lua_getfield(lua, -1, "condition");
  read_condition(lua, compiled, &ending->condition);
  lua_pop(lua, 1);
}

static void read_turn(lua_State *lua, Compiled *compiled, gpointer item) {
  static const char *const kinds[] = {"all", "one", "act", NULL};
  Turn *turn = item;
  turn->kind = get_option(lua, "kind", kinds);
  turn->player = get_integer(lua, "player");
  turn->movers = get_integer(lua, "movers");
  turn->is_random = get_boolean(lua, "is_random");
  turn->function = get_integer(lua, "fn");
  turn->sees = get_integer(lua, "sees");
  turn->where = keep_entry(lua, compiled, "where");
}

static void read_callee(lua_State *lua, Compiled *compiled, gpointer item) {
  ((Callee *)item)->where = keep_entry(lua, compiled, "where");
}

static void read_param(lua_State *lua, Compiled *compiled, gpointer item) {
  *(const char **)item = keep_entry(lua, compiled, "text");
}

static void read_mention(lua_State *lua, Compiled *compiled, gpointer item) {
  const char *name = get_string(lua, "label");
  *(UsedLabel *)item = (UsedLabel){.label = {.name = name ? keep(lua, compiled, name) : NULL,
                                             .number = get_integer(lua, "label")},
                                   .vertex = get_integer(lua, "vertex")};
}

static void read_rules(lua_State *lua, Compiled *compiled) {
  static const char *const stuck[] = {"lose", "draw", "pass", NULL};
  static const char *const scores[] = {"plies", "rounds", "cost", NULL};
  Rules *rules = &compiled->rules;
  memcpy(rules->players, compiled->ruleset->winner_names, sizeof rules->players);
  rules->fields =
      read_each(lua, compiled, "fields", read_field, sizeof(Field), &rules->field_count);
  rules->piece_count = get_integer(lua, "piece_count");
  rules->slot_count = push_list(lua, "start");
  for (guint i = 0; i < rules->slot_count; i++) rules->start.slots[i] = item_at(lua, i);
  lua_pop(lua, 1);
  const Turn *turns =
      read_each(lua, compiled, "turns", read_turn, sizeof(Turn), &rules->turn_count);
  for (guint i = 0; i < rules->turn_count; i++) rules->turns[i] = turns[i];
  rules->endings =
      read_each(lua, compiled, "endings", read_ending, sizeof(Ending), &rules->ending_count);
  rules->test_count = get_integer(lua, "test_count");
  rules->stuck = get_option(lua, "stuck", stuck);
  rules->score = get_option(lua, "score", scores);
  rules->has_chance = get_boolean(lua, "chance");
  rules->hidden = get_integer(lua, "hidden");
  guint count;
  rules->seen = read_each(lua, compiled, "seen", read_condition, sizeof(Condition), &count);
  rules->signal = read_each(lua, compiled, "signal", read_condition, sizeof(Condition), &count);
  rules->mentions_off = get_boolean(lua, "mentions_off");
  rules->marks = get_integer(lua, "marks");
  rules->endless = get_integer(lua, "endless");
  rules->limit = get_integer(lua, "limit");
}

/* Of the list of functions on top of the stack. */
static gboolean take_snapshot(lua_State *lua) {
  host_push_function(lua, "snapshot", "take");
  lua_pushvalue(lua, -2);
  lua_call(lua, 1, 1);
  lua_setfield(lua, -2, "unchanged");
  return get_boolean(lua, "unchanged");
}

typedef struct {
  Compiled *compiled;
  PursuitGraph *graph;
} Compilation;

static void compile(lua_State *lua, gpointer data) {
  const Compilation *compilation = data;
  Compiled *compiled = compilation->compiled;
  host_push_function(lua, "compiler", "compile");
  lua_rawgeti(lua, LUA_REGISTRYINDEX, compiled->ruleset->definition);
  if (compilation->graph)
    graph_object_open(graph_object_push(lua), compilation->graph);
  else
    lua_pushnil(lua);
  lua_newtable(lua);
  for (guint i = 0; compiled->settings[i]; i++) {
    lua_pushstring(lua, compiled->settings[i]);
    lua_rawseti(lua, -2, i + 1);
  }
  lua_call(lua, 3, 2);

  GraphObject *graph = lua_touserdata(lua, 1);
  ruleset_note_files(lua, compiled->ruleset);
  read_rules(lua, compiled);
  compiled->params =
      read_each(lua, compiled, "params", read_param, sizeof(char *), &compiled->param_count);
  compiled->mentions = read_each(lua, compiled, "mentions", read_mention, sizeof(UsedLabel),
                                 &compiled->mention_count);
  compiled->callees = read_each(lua, compiled, "functions", read_callee, sizeof(Callee),
                                &compiled->rules.function_count);
  compiled->scripted = push_list(lua, "functions") > 0;
  compiled->portable = !graph->was_read && (!compiled->scripted || take_snapshot(lua));
  compiled->directed = graph->graph->directed;
  compiled->any_size = !graph->size_was_read;
  compiled->size = graph->graph->n;
  lua_pushvalue(lua, 1);
  lua_setfield(lua, -2, "graph");
  compiled->functions = luaL_ref(lua, LUA_REGISTRYINDEX);
  compiled->graph = graph;
}

Compiled *compiled_new(PursuitRuleset *ruleset, PursuitGraph *graph, const char *const *settings,
                       GError **error) {
  Compiled *compiled = g_new(Compiled, 1);
  *compiled = (Compiled){.references = 1,
                         .ruleset = ruleset,
                         .blocks = g_ptr_array_new_with_free_func(g_free),
                         .functions = LUA_NOREF,
                         .own_board = !graph,
                         .settings = g_strdupv((char **)settings)};
  if (vm_run(&ruleset->vm, compile, &(Compilation){compiled, graph}, error)) return compiled;
  compiled_unref(compiled);
  return NULL;
}

void compiled_unref(Compiled *compiled) {
  if (--compiled->references > 0) return;
  if (compiled->graph) graph_object_close(compiled->graph);
  luaL_unref(compiled->ruleset->vm.lua, LUA_REGISTRYINDEX, compiled->functions);
  for (guint i = 0; compiled->callees && i < compiled->rules.function_count; i++)
    if (compiled->callees[i].closure)
      luaL_unref(compiled->ruleset->vm.lua, LUA_REGISTRYINDEX, compiled->callees[i].closure);
  g_ptr_array_unref(compiled->blocks);
  g_strfreev(compiled->settings);
  g_free(compiled);
}

typedef struct {
  int functions;
  gboolean unchanged;
} Inspection;

static void inspect(lua_State *lua, gpointer data) {
  Inspection *inspection = data;
  lua_rawgeti(lua, LUA_REGISTRYINDEX, inspection->functions);
  lua_getfield(lua, -1, "unchanged");
  lua_call(lua, 0, 1);
  inspection->unchanged = lua_toboolean(lua, -1);
}

gboolean compiled_is_fresh(const Compiled *compiled) {
  if (!compiled->scripted) return TRUE;
  Inspection inspection = {compiled->functions, FALSE};
  vm_run(&compiled->ruleset->vm, inspect, &inspection, NULL);
  return inspection.unchanged;
}
