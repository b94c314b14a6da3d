/* The checker's C part, as a Lua module. It unpacks a saved solution, and feeds it to the pass. */
#include <lauxlib.h>
#include <string.h>
#include <sys/mman.h>
#include <zlib.h>
#include <zstd.h>

#include "pass.h"

#define LARGEST_CONTENT (1u << 31)
#define HUGE_PAGE ((size_t)2 << 20)

/* The arguments of check(), and a table of its own. */
enum { TABLES = 1, NEXT_BLOCK, MEMORY };

void *allocate(const Game *game, size_t bytes) {
  char *memory = lua_newuserdatauv(game->lua, bytes, 0);
  luaL_ref(game->lua, MEMORY);
#ifdef MADV_HUGEPAGE /* it only saves time */
  size_t unaligned = -(uintptr_t)memory % HUGE_PAGE;
  if (bytes > unaligned + HUGE_PAGE) madvise(memory + unaligned, bytes - unaligned, MADV_HUGEPAGE);
#endif
  return memset(memory, 0, bytes);
}

/* unpack(frame, crc) gives what a packet holds. */
static int unpack(lua_State *lua) {
  size_t length;
  const char *frame = luaL_checklstring(lua, 1, &length);
  if ((lua_Integer)crc32_z(0, (const Bytef *)frame, length) != luaL_checkinteger(lua, 2)) return 0;
  unsigned long long size = length ? ZSTD_getFrameContentSize(frame, length) : 0;
  if (size > LARGEST_CONTENT) return 0;
  luaL_Buffer content;
  if (ZSTD_decompress(luaL_buffinitsize(lua, &content, size), size, frame, length) != size)
    return 0;
  luaL_pushresultsize(&content, size);
  return 1;
}

static Number take_varint(lua_State *lua, const char **at, const char *end) {
  Number number = 0;
  for (int shift = 0; shift < 32 && *at < end; shift += 7) {
    number |= (Number)(**at & 0x7f) << shift;
    if (!(*(*at)++ & 0x80)) return number;
  }
  return luaL_error(lua, "a block is malformed");
}

/* keys(block, length) gives the block's keys as a string of Numbers, and how many bytes they took.
 */
static int keys(lua_State *lua) {
  size_t size, length = luaL_checkinteger(lua, 2);
  const char *block = luaL_checklstring(lua, 1, &size), *at = block;
  Number key[length];
  memset(key, 0, sizeof key);
  luaL_Buffer all;
  luaL_buffinit(lua, &all);
  for (Number rows = take_varint(lua, &at, block + size); rows > 0; rows--) {
    for (size_t shared = take_varint(lua, &at, block + size), i = shared; i < length; i++)
      key[i] = take_varint(lua, &at, block + size) + (i == shared ? key[i] : 0);
    luaL_addlstring(&all, (const char *)key, sizeof key);
  }
  luaL_pushresult(&all);
  lua_pushinteger(lua, at - block);
  return 2;
}

/* flags(coded, row_bytes) gives the four planes that a block's flags stand for. */
static int flags(lua_State *lua) {
  size_t size, row = luaL_checkinteger(lua, 2);
  const char *coded = luaL_checklstring(lua, 1, &size);
  size_t bytes = size / 4;
  luaL_argcheck(lua, size % 4 == 1, 1, "a block is malformed");
  char *planes = memcpy(lua_newuserdatauv(lua, size, 0), coded + 1, size - 1);
  for (size_t i = row; row && i < bytes; i++) planes[i] = (char)(planes[i] ^ planes[i - row]);
  for (size_t plane = 0; plane < 4; plane++) {
    for (size_t i = 0; plane && *coded >> (plane - 1) & 1 && i < bytes; i++)
      planes[plane * bytes + i] = (char)(planes[plane * bytes + i] ^ planes[i]);
    lua_pushlstring(lua, planes + plane * bytes, bytes);
  }
  return 4;
}

/* ones(plane) gives how many of its bits are set. */
static int ones(lua_State *lua) {
  size_t size;
  const char *plane = luaL_checklstring(lua, 1, &size);
  lua_Integer count = 0;
  for (size_t i = 0; i < size; i++) count += __builtin_popcount((unsigned char)plane[i]);
  lua_pushinteger(lua, count);
  return 1;
}

static lua_Integer integer_field(lua_State *lua, const char *name) {
  lua_getfield(lua, TABLES, name);
  return lua_tointeger(lua, -1);
}

static const void *string_field(lua_State *lua, const char *name) {
  lua_getfield(lua, TABLES, name);
  return lua_tostring(lua, -1);
}

static bool has_cell(const char *plane, size_t cell) {
  return plane[cell / 8] >> cell % 8 & 1;
}

/* Takes a block's keys and the three strings of planes that follow them on the stack: solved, won,
 * and the plies. Returns the new end of the list of rows, or NULL if a key does not suit the
 * tables. */
static Node **add_block(Pass *pass, size_t length, size_t stride, Node **end) {
  const Game *game = &pass->game;
  size_t key_bytes, plane_bytes, plies_bytes;
  const Number *key = (const Number *)(const void *)lua_tolstring(game->lua, -4, &key_bytes);
  const char *solved = lua_tolstring(game->lua, -3, &plane_bytes),
             *won = lua_tostring(game->lua, -2);
  const char *plies = lua_tolstring(game->lua, -1, &plies_bytes);
  for (size_t index = 0; index < key_bytes / sizeof(Number) / length; index++, key += length) {
    if (stride == 1 && !has_cell(solved, index)) continue;
    Row row = {.phase = key[1]};
    for (Number slot = 0; slot < game->slots; slot++)
      if ((row.at[slot] = key[length - game->slots + slot]) >= game->n) return NULL;
    if (row.phase >= game->turns) return NULL;
    uint64_t *planes = planes_of(pass, *end = pass_add(pass, &row));
    end = &(*end)->later;
    for (size_t column = 0, cell = index * stride; column < game->width; column++, cell++) {
      uint64_t *word = planes + column / 64, is_won = has_cell(won, cell);
      for (size_t at = 0, bit = 0; at < plies_bytes; at += plane_bytes, bit++)
        word[bit * pass->words] |= (is_won & has_cell(plies + at, cell)) << column % 64;
      word[pass->bits * pass->words] |= (is_won ^ 1) << column % 64;
      word[(pass->bits + 1) * pass->words] |= (uint64_t)!has_cell(solved, cell) << column % 64;
    }
  }
  return end;
}

static int push_fault(const Game *game, const char *fault, const Row *row, Number column) {
  lua_pushboolean(game->lua, false);
  lua_pushstring(game->lua, fault);
  lua_pushinteger(game->lua, row->phase);
  lua_pushinteger(game->lua, column);
  lua_pushlstring(game->lua, (const char *)row->at, game->slots * sizeof(Number));
  return 5;
}

#define INTEGER(name) .name = integer_field(lua, #name)
#define STRING(name) .name = string_field(lua, #name)

/* check(tables, next_block) checks one goal. It gives the plies in which the start forces it, which
 * are -1 for never; or false, a fault, and its phase, column and slots; or nothing if the rows do
 * not suit the tables. */
static int check(lua_State *lua) {
  lua_settop(lua, NEXT_BLOCK);
  lua_newtable(lua);
  luaL_checkstack(lua, 64, NULL);
  Pass pass = {{lua, INTEGER(n), INTEGER(slots), INTEGER(piece_count), INTEGER(turns),
                INTEGER(column), INTEGER(width), INTEGER(test_count), INTEGER(symmetry_count),
                STRING(pieces), STRING(phases), STRING(tests), STRING(pool), STRING(symmetries)},
               INTEGER(bits),
               INTEGER(limit)};
  size_t length = integer_field(lua, "key_length"), stride = integer_field(lua, "stride");
  Row row = {0}, start = {0};
  pass_begin(&pass);
  memcpy(&start, string_field(lua, "start"), pass.row_bytes);
  Node *first = NULL;
  for (Node **end = &first;; lua_pop(lua, 4)) {
    lua_pushvalue(lua, NEXT_BLOCK);
    lua_call(lua, 0, 4);
    if (lua_isnil(lua, -4)) break;
    if (!(end = add_block(&pass, length, stride, end))) return 0;
  }
  for (const Node *node = first; node; node = node->later) {
    Number column;
    const char *fault = pass_check(&pass, node, &row, &column);
    if (fault) return push_fault(&pass.game, fault, &row, column);
  }
  uint64_t value = pass_value(&pass, start, integer_field(lua, "start_column"));
  if (value >= pass.missing) return luaL_error(lua, "the start is missing");
  lua_pushinteger(lua, value >= pass.never ? -1 : (lua_Integer)value);
  return 1;
}

int luaopen_check_native(lua_State *lua);
int luaopen_check_native(lua_State *lua) {
  static const luaL_Reg functions[] = {{"unpack", unpack}, {"keys", keys},   {"flags", flags},
                                       {"ones", ones},     {"check", check}, {0}};
  luaL_newlib(lua, functions);
  return 1;
}
