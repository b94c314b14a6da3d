/* Calls lua/compiler.lua, and copies the checked tables that it returns into a Rules. Each read_
 * function takes its table from the top of the stack. */
#include "rules/compiled.h"

#include "base/bits.h"
#include "game/members.h"
#include "rules/host.h"
#include "rules/values.h"

#include <string.h>

#define GUARD_CHUNK 16384

/* Guards are many and small, and all go at once, so they are cut from chunks. */
static gpointer allocate_for_guard(lua_State *lua, Compiled *compiled, gsize bytes) {
  GuardSpace *space = &compiled->guard_space;
  bytes = round_up(MAX(bytes, 1), sizeof(gint64));
  if (bytes > space->left) {
    GError *error = NULL;
    gboolean is_large = bytes > GUARD_CHUNK / 4;
    char *block = region_new0(&compiled->guard_memory, is_large ? bytes : GUARD_CHUNK, &error);
    if (!block) vm_raise(lua, error);
    if (is_large) return block;
    space->chunk = block;
    space->left = GUARD_CHUNK;
  }
  return space->chunk + (space->left -= bytes);
}

static gpointer allocate(lua_State *lua, Compiled *compiled, gsize count, gsize size) {
  if (compiled->is_compiled) return allocate_for_guard(lua, compiled, count * size);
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

/* Takes a result of host.vertices() off the stack. A guard and its opposite share one list. */
static VertexList pop_guard_vertices(lua_State *lua, Compiled *compiled, gsize bytes) {
  VertexList *latest = &compiled->guard_space.latest_list;
  gconstpointer items = lua_touserdata(lua, -1);
  if (!latest->items || bytes != latest->count * sizeof(Vertex) ||
      memcmp(latest->items, items, bytes) != 0)
    *latest = (VertexList){memcpy(allocate(lua, compiled, bytes, 1), items, bytes),
                           bytes / sizeof(Vertex)};
  lua_pop(lua, 1);
  return *latest;
}

static VertexList read_vertices(lua_State *lua, Compiled *compiled, const char *key) {
  gsize count = push_list(lua, key);
  if (lua_type(lua, -1) == LUA_TUSERDATA) return pop_guard_vertices(lua, compiled, count);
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

static void read_edge(lua_State *lua, Compiled *compiled G_GNUC_UNUSED, gpointer item) {
  *(Edge *)item = (Edge){item_at(lua, 0), item_at(lua, 1)};
}

static void read_field(lua_State *lua, Compiled *compiled, gpointer item) {
  static const char *const kinds[] = {"piece",    "team",  "variable", "flags",
                                      "vertices", "edges", NULL};
  static const char *const moves[] = {"edges", "toward", "script", NULL};
  Field *field = item;
  field->about.name = keep_entry(lua, compiled, "name");
  field->about.kind = get_option(lua, "kind", kinds);
  field->about.player = get_integer(lua, "player");
  field->has_player = get_boolean(lua, "player");
  field->where = keep_entry(lua, compiled, "where");
  field->about.hidden = get_boolean(lua, "hidden");
  field->slot = get_integer(lua, "slot");
  field->width = get_integer(lua, "width");
  field->copies = get_integer(lua, "copies");
  field->is_packed = get_boolean(lua, "is_packed");
  field->chosen = get_boolean(lua, "chosen");
  field->scattered = get_boolean(lua, "scattered");
  field->restricted = get_boolean(lua, "choices");
  field->choices = read_vertices(lua, compiled, "choices");
  field->forbid = read_vertices(lua, compiled, "forbid");
  field->stay = get_boolean(lua, "stay");
  field->wanders = get_boolean(lua, "wanders");
  field->speed = get_integer(lua, "speed");
  field->avoid = get_integer(lua, "avoid");
  field->bars = get_integer(lua, "bars");
  field->takes = get_integer(lua, "takes");
  field->labels =
      read_each(lua, compiled, "labels", read_label, sizeof(char *), &field->label_count);
  field->moves = get_option(lua, "moves", moves);
  field->toward = get_integer(lua, "toward");
  field->function = get_integer(lua, "fn");
  field->sees = get_integer(lua, "sees");
  field->min = get_integer(lua, "min");
  field->size = get_integer(lua, "size");
  field->edges = read_each(lua, compiled, "edges", read_edge, sizeof(Edge), &(guint){0});
  field->is_directed = get_boolean(lua, "is_directed");
}

static void read_condition(lua_State *lua, Compiled *compiled, gpointer item) {
  static const char *const kinds[] = {"at",    "meet",  "within", "any",     "all",
                                      "none",  "every", "test",   "turn",    "stuck",
                                      "fewer", "empty", "has",    "attacks", NULL};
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
  static const char *const kinds[] = {"all", "one", NULL};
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
  for (guint i = 0; i < rules->field_count; i++) {
    rules->packed |= (FieldSet)rules->fields[i].is_packed << i;
    rules->sets |= (FieldSet)field_is_set(&rules->fields[i]) << i;
  }
  rules->slot_count = push_list(lua, "start");
  for (guint i = 0; i < rules->slot_count; i++) rules->start.slots[i] = item_at(lua, i);
  lua_pop(lua, 1);
  const Turn *turns =
      read_each(lua, compiled, "turns", read_turn, sizeof(Turn), &rules->turn_count);
  for (guint i = 0; i < rules->turn_count; i++) rules->turns[i] = turns[i];
  rules->endings =
      read_each(lua, compiled, "endings", read_ending, sizeof(Ending), &rules->ending_count);
  rules->stuck = get_option(lua, "stuck", stuck);
  rules->score = get_option(lua, "score", scores);
  rules->has_chance = get_boolean(lua, "chance");
  rules->hidden = get_integer(lua, "hidden");
  guint count;
  rules->seen = read_each(lua, compiled, "seen", read_condition, sizeof(Condition), &count);
  rules->signal = read_each(lua, compiled, "signal", read_condition, sizeof(Condition), &count);
  rules->illegal = read_each(lua, compiled, "illegal", read_condition, sizeof(Condition), &count);
  rules->illegal_where = keep_entry(lua, compiled, "illegal_where");
  rules->marks = get_integer(lua, "marks");
  rules->endless = get_integer(lua, "endless");
  rules->limit = get_integer(lua, "limit");
}

static void describe_test(Compiled *compiled, const Condition *condition) {
  if (condition->kind == CONDITION_TEST) {
    compiled_callee(compiled, condition->function)->names = condition->names;
    if (compiled->is_compiled)
      compiled_callee(compiled, condition->function)->where = condition->where;
  }
  for (guint i = 0; i < condition->part_count; i++) describe_test(compiled, &condition->parts[i]);
}

static void describe_callees(Compiled *compiled) {
  const Rules *rules = &compiled->rules;
  for (const Field *piece = rules->fields; piece < rules->fields + rules->piece_count; piece++) {
    if (piece->moves != MOVES_SCRIPT) continue;
    compiled->callees[piece->function - 1].names = piece->sees;
    compiled->callees[piece->function - 1].mover = piece;
  }
  for (const Turn *turn = rules->turns; turn < rules->turns + rules->turn_count; turn++) {
    if (!turn->function) continue;
    compiled->callees[turn->function - 1].names = turn->sees;
    compiled->callees[turn->function - 1].action = turn;
  }
  for (guint i = 0; i < rules->ending_count; i++)
    describe_test(compiled, &rules->endings[i].condition);
  if (rules->illegal) describe_test(compiled, rules->illegal);
  if (rules->seen) describe_test(compiled, rules->seen);
  if (rules->signal) describe_test(compiled, rules->signal);
  if (rules->marks)
    compiled->callees[rules->marks - 1].names = (FieldSet)lowest_bits(rules->field_count);
}

/* It leaves out the numbers of functions, which depend on the order of the questions. */
static guint32 hash_condition(const Condition *condition) {
  guint32 hash = 0;
  const guint32 members[] = {condition->kind,      condition->a,        condition->b,
                             condition->names,     condition->distance, condition->count,
                             condition->part_count};
  for (guint i = 0; i < G_N_ELEMENTS(members); i++) hash = (hash + members[i]) * 0x9e3779b1u;
  for (guint i = 0; i < condition->vertices.count; i++) { /* no product waits for another */
    guint32 mixed = condition->vertices.items[i] * 0x9e3779b1u;
    hash += (mixed ^ mixed >> 15) * 0x85ebca6bu + 1;
  }
  for (guint i = 0; i < condition->part_count; i++)
    hash = (hash + hash_condition(&condition->parts[i])) * 0x9e3779b1u;
  return hash;
}

/* Makes a Callee for each P.test that guards have added to the list of functions. */
static void add_guard_tests(lua_State *lua, Compiled *compiled) {
  lua_rawgeti(lua, LUA_REGISTRYINDEX, compiled->functions);
  while (compiled->rules.function_count + compiled->guard_tests.count < lua_rawlen(lua, -1)) {
    GError *error = NULL;
    Callee *callee = allocate(lua, compiled, 1, sizeof *callee);
    if (!list_append(&compiled->guard_tests, callee, &compiled->guard_memory, &error))
      vm_raise(lua, error);
    compiled->has_changed = TRUE;
  }
  lua_pop(lua, 1);
}

guint32 compiled_add_guard(lua_State *lua, Compiled *compiled, const char *where, int mover) {
  luaL_checkstack(lua, LUA_MINSTACK, NULL);
  host_push_function(lua, "condition_compiler", "compile_guard");
  lua_rawgeti(lua, LUA_REGISTRYINDEX, compiled->scope);
  lua_pushstring(lua, where);
  lua_pushvalue(lua, -4);
  lua_pushinteger(lua, mover);
  lua_call(lua, 4, 1);
  Guard *guard = allocate(lua, compiled, 1, sizeof *guard);
  read_condition(lua, compiled, &guard->condition);
  lua_pop(lua, 1);
  add_guard_tests(lua, compiled);
  describe_test(compiled, &guard->condition);
  guard->hash = hash_condition(&guard->condition);
  GError *error = NULL;
  if (!list_append(&compiled->guards, guard, &compiled->guard_memory, &error)) vm_raise(lua, error);
  return compiled->guards.count - 1;
}

static void forget_closure(const Compiled *compiled, const Callee *callee) {
  if (callee->closure) luaL_unref(compiled->instance->vm.lua, LUA_REGISTRYINDEX, callee->closure);
}

void compiled_forget_guards(Compiled *compiled) {
  for (gsize i = 0; i < compiled->guard_tests.count; i++)
    forget_closure(compiled, compiled->guard_tests.items[i]);
  list_release(&compiled->guards, &compiled->guard_memory);
  list_release(&compiled->guard_tests, &compiled->guard_memory);
  region_clear(&compiled->guard_memory);
  compiled->guard_space = (GuardSpace){0};
  compiled->findings = (Findings){0};
}

typedef struct {
  Compiled *compiled;
  PursuitGraph *graph;
} Compilation;

static void compile(lua_State *lua, gpointer data) {
  const Compilation *compilation = data;
  Compiled *compiled = compilation->compiled;
  host_push_function(lua, "compiler", "compile");
  lua_rawgeti(lua, LUA_REGISTRYINDEX, compiled->instance->definition);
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
  read_rules(lua, compiled);
  compiled->params =
      read_each(lua, compiled, "params", read_param, sizeof(char *), &compiled->param_count);
  compiled->mentions = read_each(lua, compiled, "mentions", read_mention, sizeof(UsedLabel),
                                 &compiled->mention_count);
  compiled->callees = read_each(lua, compiled, "functions", read_callee, sizeof(Callee),
                                &compiled->rules.function_count);
  describe_callees(compiled);
  compiled->portable = !graph->was_read;
  compiled->directed = graph->graph->directed;
  compiled->any_size = !graph->size_was_read;
  compiled->size = graph->graph->n;
  if (!compilation->graph) compiled->board = pursuit_graph_ref(graph->graph);
  compiled->is_compiled = TRUE;
  if (compiled->rules.function_count == 0) {
    graph_object_close(graph);
    return;
  }
  lua_getfield(lua, -1, "scope");
  compiled->scope = luaL_ref(lua, LUA_REGISTRYINDEX);
  push_list(lua, "functions");
  lua_pushvalue(lua, 1);
  lua_setfield(lua, -2, "graph");
  compiled->functions = luaL_ref(lua, LUA_REGISTRYINDEX);
  compiled->graph = graph;
  compiled->as_compiled = fingerprint_take(lua, compiled->functions);
}

static void release_instance(Compiled *compiled) {
  if (!compiled->instance) return;
  if (compiled->graph) graph_object_close(g_steal_pointer(&compiled->graph));
  compiled_forget_guards(compiled);
  luaL_unref(compiled->instance->vm.lua, LUA_REGISTRYINDEX, compiled->functions);
  luaL_unref(compiled->instance->vm.lua, LUA_REGISTRYINDEX, compiled->scope);
  for (guint i = 0; compiled->callees && i < compiled->rules.function_count; i++)
    forget_closure(compiled, &compiled->callees[i]);
  instance_return(compiled->ruleset, g_steal_pointer(&compiled->instance));
}

static Compiled *compile_in(Instance *instance, PursuitRuleset *ruleset, Compiled *original,
                            PursuitGraph *graph, const char *const *settings, GError **error) {
  if (!instance) return NULL;
  Compiled *compiled = g_new(Compiled, 1);
  *compiled = (Compiled){.references = 1,
                         .ruleset = ruleset,
                         .blocks = g_ptr_array_new_with_free_func(g_free),
                         .instance = instance,
                         .functions = LUA_NOREF,
                         .scope = LUA_NOREF,
                         .changes = g_array_new(FALSE, FALSE, sizeof(Write)),
                         .guard_memory = region_for(ruleset->context, "the guards of the steps"),
                         .original = original,
                         .settings = g_strdupv((char **)settings)};
  if (!vm_run(&instance->vm, compile, &(Compilation){compiled, graph}, error)) {
    compiled_unref(compiled);
    return NULL;
  }
  if (compiled->rules.function_count == 0) release_instance(compiled);
  return compiled;
}

Compiled *compiled_new(PursuitRuleset *ruleset, PursuitGraph *graph, const char *const *settings,
                       GError **error) {
  return compile_in(instance_borrow(ruleset, TRUE, error), ruleset, NULL, graph, settings, error);
}

/* A fresh instance does the same on every run, so the functions get the same numbers. */
Compiled *compiled_copy(Compiled *original, GError **error) {
  return compile_in(instance_borrow(original->ruleset, FALSE, error), original->ruleset, original,
                    original->board ? NULL : original->graph->graph,
                    (const char *const *)original->settings, error);
}

void compiled_unref(Compiled *compiled) {
  if (--compiled->references > 0) return;
  if (compiled->solver.data) compiled->solver.free(compiled->solver.data);
  release_instance(compiled);
  answer_log_clear(&compiled->log);
  g_clear_pointer(&compiled->board, pursuit_graph_unref);
  g_ptr_array_unref(compiled->blocks);
  g_array_unref(compiled->changes);
  g_strfreev(compiled->settings);
  g_free(compiled);
}

gboolean compiled_is_unchanged(Compiled *compiled) {
  if (!compiled->has_changed && compiled->calls != compiled->calls_when_looked)
    compiled->has_changed =
        !fingerprint_holds(&compiled->instance->vm, compiled->functions, compiled->as_compiled);
  compiled->calls_when_looked = compiled->calls;
  return !compiled->has_changed;
}
