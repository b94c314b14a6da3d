/* Each read_ function takes its value from the top of the stack, and leaves it there. */
#include "rules/step_reader.h"

#include "game/placement.h"
#include "rules/flags.h"
#include "rules/values.h"

/* A key's number is that of a field, or one of these. */
enum { KEY_TO = MAX_SLOTS, KEY_COST, KEY_WEIGHT };

#define MOST_WEIGHT 1e100

typedef struct {
  Vertex to;
  FieldSet written;
  guint32 slots[MAX_SLOTS];
  gint64 cost;
  double weight;
} ParsedStep;

static void add_key(lua_State *lua, const char *name, guint number) {
  lua_pushinteger(lua, number);
  lua_setfield(lua, -2, name);
}

void step_reader_push_keys(lua_State *lua, const Rules *rules) {
  lua_newtable(lua);
  add_key(lua, "to", KEY_TO);
  add_key(lua, "cost", KEY_COST);
  add_key(lua, "weight", KEY_WEIGHT);
  for (guint i = 0; i < rules->field_count; i++) add_key(lua, rules->fields[i].about.name, i);
}

G_NORETURN static void reject(lua_State *lua, const StepReader *reader, const char *cause) {
  const char *subject = "the changes of P.act";
  if (reader->mover) {
    push_vertex(lua, reader->graph->graph, reader->from);
    subject = lua_pushfstring(lua, "the moves of %s from %s", reader->mover->about.name,
                              lua_tostring(lua, -1));
  }
  vm_raise(lua, g_error_new(PURSUIT_ERROR, PURSUIT_ERROR_INPUT, "%s: %s: %s", reader->where,
                            subject, cause));
}

/* A vertex or P.off. `piece` is NULL for a destination. */
static Vertex read_place(lua_State *lua, const StepReader *reader, const Field *piece) {
  Vertex vertex = graph_object_vertex(lua, reader->graph, -1);
  if (vertex != PURSUIT_NO_VERTEX) return vertex;
  if (lua_islightuserdata(lua, -1)) return VERTEX_OFF;
  const char *cause = push_why_no_vertex(lua, -1, reader->graph->graph);
  reject(lua, reader, piece ? lua_pushfstring(lua, "%s: %s", piece->about.name, cause) : cause);
}

/* Whether such a step is allowed would depend on where the hidden piece is. */
static void check_seeker_sets(lua_State *lua, const StepReader *reader, const Field *piece) {
  const Rules *rules = reader->rules;
  const Field *hidden = rules_hidden_piece(rules);
  if (piece == hidden || pieces_exclude(rules, piece - rules->fields, hidden - rules->fields))
    reject(lua, reader,
           lua_pushfstring(lua, "%s is hidden, so the other player cannot set %s",
                           hidden->about.name, piece == hidden ? "it" : "a piece that avoids it"));
}

static void read_piece(lua_State *lua, const StepReader *reader, const Field *piece,
                       Vertex *copies) {
  const char *name = piece->about.name;
  if (piece == reader->mover)
    reject(lua, reader, lua_pushfstring(lua, "a step cannot set %s itself; use `to`", name));
  if (reader->rules->hidden && reader->player == rules_seeker(reader->rules))
    check_seeker_sets(lua, reader, piece);
  guint count = 0;
  if (piece->about.kind == PURSUIT_FIELD_PIECE || !lua_istable(lua, -1))
    copies[count++] = read_place(lua, reader, piece);
  else
    for (lua_pushnil(lua); lua_next(lua, -2); lua_pop(lua, 1)) {
      if (!lua_toboolean(lua, -1)) continue;
      if (!lua_isinteger(lua, -2) || count == piece->width)
        reject(lua, reader,
               lua_pushfstring(lua, "%s must be a list of at most %d vertices", name,
                               (int)piece->width));
      copies[count++] = read_place(lua, reader, piece);
    }
  while (count < piece->width) copies[count++] = VERTEX_OFF;
  sort_copies(copies, count);
}

static lua_Integer read_integer(lua_State *lua, const StepReader *reader, const char *name,
                                lua_Integer min, lua_Integer max) {
  int is_integer = FALSE;
  lua_Integer value = lua_tointegerx(lua, -1, &is_integer);
  if (is_integer && value >= min && value <= max) return value;
  reject(lua, reader,
         lua_pushfstring(lua, "%s must be an integer from %I to %I, not %s", name, min, max,
                         luaL_tolstring(lua, -1, NULL)));
}

static void read_field(lua_State *lua, const StepReader *reader, const Field *field,
                       guint32 *slots) {
  const char *name = field->about.name;
  if (field->about.kind == PURSUIT_FIELD_VARIABLE)
    *slots =
        read_integer(lua, reader, name, field->min, field->min + (field->size - 1)) - field->min;
  else if (field->about.kind != PURSUIT_FIELD_FLAGS)
    read_piece(lua, reader, field, slots);
  else if (!flags_read(lua, -1, field, slots))
    reject(lua, reader,
           lua_pushfstring(lua, "%s must be flags such as state.%s:with(1), or a list from 1 to %d",
                           name, name, (int)field->size));
}

static double read_weight(lua_State *lua, const StepReader *reader) {
  if (!reader->mover || !reader->mover->wanders)
    reject(lua, reader, "a weight needs a piece that moves in a turn of P.random");
  double weight = lua_type(lua, -1) == LUA_TNUMBER ? lua_tonumber(lua, -1) : -1;
  if (weight == 0 || (weight >= 1 / MOST_WEIGHT && weight <= MOST_WEIGHT)) return weight;
  const char *given = lua_type(lua, -1) == LUA_TSTRING ? "the text " : "";
  reject(lua, reader,
         lua_pushfstring(lua, "weight must be 0, or a number from 1e-100 to 1e100, not %s%s", given,
                         weight != weight ? "NaN" : luaL_tolstring(lua, -1, NULL)));
}

static void read_entry(lua_State *lua, const StepReader *reader, guint key, ParsedStep *step) {
  if (!lua_toboolean(lua, -1)) return;
  if (key == KEY_TO) {
    if (!reader->mover) reject(lua, reader, "a change has no `to`; set a piece by its name");
    step->to = read_place(lua, reader, NULL);
  } else if (key == KEY_COST) {
    if (reader->rules->score != SCORE_COST)
      reject(lua, reader, "a cost needs score = \"cost\" in the rules");
    step->cost = read_integer(lua, reader, "cost", 0, LUA_MAXINTEGER);
  } else if (key == KEY_WEIGHT) {
    step->weight = read_weight(lua, reader);
  } else {
    const Field *field = &reader->rules->fields[key];
    read_field(lua, reader, field, &step->slots[field->slot]);
    step->written |= (FieldSet)1 << key;
  }
}

G_NORETURN static void reject_key(lua_State *lua, const StepReader *reader, int key) {
  const Rules *rules = reader->rules;
  const char *separator = reader->mover ? ", " : "";
  lua_pushfstring(lua, "unknown key '%s' in a %s", luaL_tolstring(lua, key, NULL),
                  reader->mover ? "move; choose from to" : "change; choose from ");
  for (const Field *field = rules->fields; field < rules->fields + rules->field_count; field++) {
    if (field == reader->mover) continue;
    lua_pushfstring(lua, "%s%s", separator, field->about.name);
    lua_concat(lua, 2);
    separator = ", ";
  }
  lua_pushstring(lua, rules->score == SCORE_COST ? ", cost" : "");
  lua_pushstring(lua, reader->mover && reader->mover->wanders ? ", weight" : "");
  lua_concat(lua, 3);
  reject(lua, reader, lua_tostring(lua, -1));
}

/* The entries of a step that has a metatable, which may supply more than the step holds. */
static void read_inherited(lua_State *lua, const StepReader *reader, int table, ParsedStep *step) {
  for (lua_pushnil(lua); lua_next(lua, reader->keys); lua_pop(lua, 2)) {
    lua_pushvalue(lua, -2);
    lua_gettable(lua, table);
    read_entry(lua, reader, lua_tointeger(lua, -2), step);
  }
}

/* A longer string may be a copy of the one in the table of keys, and be collected. */
#define LONGEST_INTERNED 40

/* The number of the key at `index`. */
static guint find_key(lua_State *lua, const StepReader *reader, int index) {
  const void *string = lua_topointer(lua, index);
  KnownKey *known = reader->known;
  for (; known < reader->known + KNOWN_KEYS && known->string; known++)
    if (known->string == string) return known->key;
  lua_pushvalue(lua, index);
  if (lua_rawget(lua, reader->keys) == LUA_TNIL) reject_key(lua, reader, index);
  guint key = lua_tointeger(lua, -1);
  lua_pop(lua, 1);
  if (known < reader->known + KNOWN_KEYS && lua_rawlen(lua, index) <= LONGEST_INTERNED)
    *known = (KnownKey){string, key};
  return key;
}

/* The commonest entries, a destination and a variable, take one call of Lua when they are right. */
static gboolean read_common_entry(lua_State *lua, const StepReader *reader, guint key,
                                  ParsedStep *step) {
  if (key == KEY_TO)
    return reader->mover &&
           (step->to = graph_object_vertex(lua, reader->graph, -1)) != PURSUIT_NO_VERTEX;
  if (key > KEY_TO || reader->rules->fields[key].about.kind != PURSUIT_FIELD_VARIABLE) return FALSE;
  const Field *variable = &reader->rules->fields[key];
  int is_integer = FALSE;
  guint64 offset = (guint64)lua_tointegerx(lua, -1, &is_integer) - (guint64)variable->min;
  if (!is_integer || offset >= variable->size) return FALSE;
  step->slots[variable->slot] = offset;
  step->written |= (FieldSet)1 << key;
  return TRUE;
}

static void read_table(lua_State *lua, const StepReader *reader, int table, ParsedStep *step) {
  for (lua_pushnil(lua); lua_next(lua, table); lua_settop(lua, table + 1)) {
    guint key = find_key(lua, reader, table + 1);
    if (!read_common_entry(lua, reader, key, step)) read_entry(lua, reader, key, step);
  }
  if (lua_getmetatable(lua, table)) {
    read_inherited(lua, reader, table, step);
    lua_settop(lua, table);
  }
  if (reader->mover && step->to == PURSUIT_NO_VERTEX)
    reject(lua, reader, "expected a vertex, not a nil value, in `to`");
}

#define MAX_STEP_WORDS (2 + 2 * MAX_STEP_PAIRS)

/* Returns the number of words written. */
static guint encode_step(const StepReader *reader, const ParsedStep *step, guint32 *words) {
  guint length = 2;
  for (FieldSet rest = step->written; rest; rest &= rest - 1) {
    const Field *field = &reader->rules->fields[__builtin_ctz(rest)];
    for (guint s = field->slot; s < field->slot + field->width; s++) {
      words[length++] = s;
      words[length++] = step->slots[s];
    }
  }
  for (guint half = 0; step->cost && half < 2; half++) {
    words[length++] = SLOT_COST_LOW + half;
    words[length++] = (guint32)(step->cost >> 32 * half);
  }
  guint64 weight;
  memcpy(&weight, &step->weight, sizeof weight);
  for (guint half = 0; step->weight != 1 && half < 2; half++) {
    words[length++] = SLOT_WEIGHT_LOW + half;
    words[length++] = (guint32)(weight >> 32 * half);
  }
  words[0] = step->to;
  words[1] = length / 2 - 1;
  return length;
}

static const char *expected_list(const StepReader *reader) {
  return reader->mover ? "expected a list, as in { { to = w }, ... }"
                       : "expected a list of tables, as in { { clock = 1 }, ... }";
}

/* Encodes the step at `index`, the top of the stack, and returns the number of words written. */
static guint read_step(lua_State *lua, const StepReader *reader, int index, guint32 *words) {
  int type = lua_type(lua, index);
  if (type == LUA_TBOOLEAN && !lua_toboolean(lua, index)) return 0;
  if (type != LUA_TTABLE) {
    if (!reader->mover) reject(lua, reader, expected_list(reader));
    words[0] = read_place(lua, reader, NULL);
    words[1] = 0;
    return 2;
  }
  ParsedStep step;
  step.to = PURSUIT_NO_VERTEX;
  step.written = 0;
  step.cost = 0;
  step.weight = 1;
  read_table(lua, reader, index, &step);
  return step.weight > 0 ? encode_step(reader, &step, words) : 0;
}

/* A nil or false in the list is no move, as from a graph.step() into a wall. */
void step_reader_read(lua_State *lua, const StepReader *reader) {
  int list = lua_gettop(lua);
  if (!lua_istable(lua, list))
    reject(lua, reader,
           lua_pushfstring(lua, "expected a list, not a %s value", luaL_typename(lua, list)));
  guint32 words[4 * MAX_STEP_WORDS];
  guint length = 0;
  for (lua_pushnil(lua); lua_next(lua, list); lua_settop(lua, list + 1)) {
    if (!lua_isinteger(lua, list + 1)) reject(lua, reader, expected_list(reader));
    length += read_step(lua, reader, list + 2, words + length);
    if (length + MAX_STEP_WORDS <= G_N_ELEMENTS(words)) continue;
    g_array_append_vals(reader->out, words, length);
    length = 0;
  }
  g_array_append_vals(reader->out, words, length);
}
