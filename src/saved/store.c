#include "saved/store.h"

#include "group/canonical.h"
#include "group/least_image.h"
#include "saved/block.h"
#include "saved/columns.h"
#include "saved/file.h"
#include "saved/images.h"
#include "saved/row_list.h"
#include "saved/summary.h"
#include "solve/verify.h"

#define WHAT "the saved solution"
#define CACHE_SHARE 4 /* the blocks that were read may keep one part in so many of the memory */

typedef struct {
  Store store;
  const PursuitGame *game;
  RowFormat format;
  guint32 block_count, *entries; /* of the index */
  guint64 *offsets;              /* by block */

  pthread_mutex_t lock; /* for the rest */
  Region cache;
  double cache_limit;
  SavedBlock **cached; /* by block */
  guint32 *key;
  GError *failure; /* why a lookup failed, unless the position is just not there */
} SavedStore;

static const guint32 *entry_of(const SavedStore *self, guint32 block) {
  return self->entries + (gsize)block * (self->format.length + ENTRY_NUMBERS);
}

static SavedBlock *read_block(const SavedStore *self, guint32 number, Region *memory,
                              GError **error) {
  const SavedFile *saved = self->game->saved;
  const guint32 *entry = entry_of(self, number);
  guint length = self->format.length;
  Packet packet;
  GError *failure = NULL;
  SavedBlock *block = region_new(memory, SavedBlock, 1, &failure);
  if (block && packet_read(&saved->packets, self->offsets[number], memory, &packet, &failure) &&
      packet.head.crc == entry[length + ENTRY_CRC] &&
      block_parse(block, &self->format, self->store.has_values,
                  (Bytes){packet.bytes, packet.bytes + packet.size}, memory, &failure) &&
      numbers_compare(block->keys, entry, length) == 0)
    return block;
  saved_file_blame(saved, "a block", failure, error);
  return NULL;
}

/* How many of the keys, which lie `gap` numbers apart, are not beyond the one in hand. */
static gsize count_up_to(const SavedStore *self, const guint32 *keys, gsize count, gsize gap) {
  gsize low = 0, high = count;
  while (low < high) {
    gsize middle = (low + high) / 2;
    if (numbers_compare(keys + middle * gap, self->key, self->format.length) <= 0)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

/* The block that has the state under the key in hand, or NULL. */
static const SavedBlock *find_in_row(SavedStore *self, const State *state, gsize *cell) {
  guint length = self->format.length;
  gsize number = count_up_to(self, self->entries, self->block_count, length + ENTRY_NUMBERS);
  if (!number--) return NULL;
  if (!self->cached[number] && self->cache.bytes > self->cache_limit) {
    region_clear(&self->cache);
    memset(self->cached, 0, self->block_count * sizeof(gpointer));
  }
  if (!self->cached[number])
    self->cached[number] = read_block(self, number, &self->cache, &self->failure);
  const SavedBlock *block = self->cached[number];
  if (!block) return NULL;
  gsize row = count_up_to(self, block->keys, block->rows, length) - 1;
  if (numbers_compare(block->keys + row * length, self->key, length) != 0) return NULL;
  RowColumns columns = row_columns(&self->format, self->key, state);
  gsize column = row_columns_find(&self->format, &columns, state);
  *cell = block->first_cells[row] + column;
  return column < columns.width && block_has(block, PLANE_SOLVED, *cell) ? block : NULL;
}

/* Call it with the lock. */
static const SavedBlock *find_cell(SavedStore *self, const State *position, guint32 clock,
                                   gsize *cell) {
  const RowFormat *format = &self->format;
  const BoardGroup *small = self->store.board_group;
  State state = state_image(format->rules, small,
                            small ? row_least_element(format, small, position) : 0, position);
  if (self->failure ||
      (self->store.group && !least_image(self->store.group, &format->row_teams, format->column_slot,
                                         &state, &self->failure)))
    return NULL;
  key_from_state(format, &state, clock, self->key);
  const SavedBlock *block = find_in_row(self, &state, cell);
  key_blank(format, self->key);
  return block || self->failure || !key_is_blank(format, self->key)
             ? block
             : find_in_row(self, &state, cell);
}

/* Passes on why a lookup failed. Returns FALSE. */
static gboolean report(SavedStore *self, GError **error) {
  if (self->failure) g_propagate_error(error, g_steal_pointer(&self->failure));
  return FALSE;
}

static gboolean lookup(const Store *store, const State *state, gint64 left, Depths *depths) {
  SavedStore *self = (SavedStore *)store;
  gsize cell = 0;
  pthread_mutex_lock(&self->lock);
  const SavedBlock *block = find_cell(self, state, CLAMP(left, 0, store->horizon), &cell);
  if (block) *depths = block_depths(block, cell);
  pthread_mutex_unlock(&self->lock);
  return block != NULL;
}

static gboolean probe_depths(Store *store, const PursuitGame *game, const State *state,
                             gint64 played, Value *value, GError **error) {
  return store_probe_depths(store, game, state, played, value, error) ||
         report((SavedStore *)store, error);
}

static gboolean probe_odds(Store *store, const PursuitGame *game, const State *state, gint64 played,
                           Value *value, GError **error) {
  SavedStore *self = (SavedStore *)store;
  gsize cell = 0;
  pthread_mutex_lock(&self->lock);
  const SavedBlock *block =
      find_cell(self, state, game->rules->limit == NO_LIMIT ? 0 : played, &cell);
  if (block) *value = block_odds(block, cell);
  pthread_mutex_unlock(&self->lock);
  return block || report(self, error);
}

static gboolean verify(Store *store, PursuitGame *game, GError **error) {
  SavedStore *self = (SavedStore *)store;
  GError *failure = NULL;
  if (store_verify_depths(store, game, &failure)) return TRUE;
  g_propagate_error(self->failure ? NULL : error, failure);
  return report(self, error);
}

static gboolean visit_images(const SavedStore *self, const State *state, Word elements,
                             StateVisitor visit, gpointer data, GError **error) {
  EACH_BIT (element, elements) {
    State image = state_image(self->game->rules, self->store.board_group, element, state);
    if (!visit(&image, data, error)) return FALSE;
  }
  return TRUE;
}

typedef struct {
  StateVisitor visit;
  gpointer data;
  gboolean is_sampled; /* the first cell of each row in label order will do */
  guint32 clock;       /* of the row in hand */
} CellWalk;

static gboolean visit_cells(const SavedStore *self, const SavedBlock *block, const guint8 *plane,
                            CellWalk *walk, GError **error) {
  const RowFormat *format = &self->format;
  const BoardGroup *small = self->store.board_group;
  for (gsize row = 0; row < block->rows; row++) {
    const guint32 *key = block->keys + row * format->length;
    State state;
    if (!key_to_state(format, key, &state))
      return saved_file_blame(self->game->saved, "a key", NULL, error);
    walk->clock = key[KEY_CLOCK];
    gboolean is_blank = key_is_blank(format, key);
    RowColumns columns = row_columns(format, key, &state);
    Word elements = small ? row_distinct_images(format, small, &state) : bit_of(0);
    EACH_CELL (at, format, &columns) {
      gsize cell = block->first_cells[row] + at.column;
      if (!(plane[cell / 8] >> cell % 8 & 1)) continue;
      row_columns_place(format, &columns, &at, &state);
      if (!(is_blank
                ? key_each_placement(format, self->game, key, FALSE, walk->visit, walk->data, error)
                : visit_images(self, &state, elements, walk->visit, walk->data, error)))
        return FALSE;
      if (walk->is_sampled && !small && !has_column_team(format)) break;
    }
  }
  return TRUE;
}

/* A block has rows of one clock only. */
static gboolean has_all_plies_left(const SavedStore *self, guint32 block) {
  return entry_of(self, block)[KEY_CLOCK] == self->store.horizon;
}

static gboolean walk_solved(const SavedStore *self, CellWalk *walk, GError **error) {
  for (guint32 number = 0; number < self->block_count; number++) {
    if (self->store.horizon && !has_all_plies_left(self, number)) continue;
    g_auto(Region) memory = region_like(&self->store.memory);
    const SavedBlock *block = read_block(self, number, &memory, error);
    if (!block || !visit_cells(self, block, block->flags, walk, error)) return FALSE;
  }
  return TRUE;
}

static gboolean each_solved(const Store *store, StateVisitor visit, gpointer data, GError **error) {
  return walk_solved((const SavedStore *)store, &(CellWalk){visit, data, FALSE, 0}, error);
}

typedef struct {
  CellWalk cells;
  Store *store;
  ValueVisitor visit;
  gpointer data;
  guint visited;
} ValueWalk;

static gboolean visit_value(const State *state, gpointer data, GError **error) {
  ValueWalk *walk = data;
  const PursuitGame *game = ((SavedStore *)walk->store)->game;
  gint64 played = game->rules->has_chance ? walk->cells.clock : 0;
  GError *failure = NULL;
  Value value;
  if (!context_poll(game->context, &walk->visited, error)) return FALSE;
  return walk->store->kind->probe(walk->store, game, state, played, &value, &failure)
             ? walk->visit(state, played, &value, walk->data, error)
             : saved_file_blame(game->saved, "a key", failure, error);
}

gboolean saved_store_each_value(Store *store, ValueVisitor visit, gpointer data, GError **error) {
  ValueWalk walk = {{visit_value, &walk, FALSE, 0}, store, visit, data, 0};
  return walk_solved((SavedStore *)store, &walk.cells, error);
}

static gboolean each_deepest(const Store *store, StateVisitor visit, gpointer data,
                             GError **error) {
  const SavedStore *self = (const SavedStore *)store;
  guint32 longest = 0, at = self->format.length + ENTRY_LONGEST;
  for (guint32 number = 0; number < self->block_count; number++)
    if (has_all_plies_left(self, number)) longest = MAX(longest, entry_of(self, number)[at]);
  for (guint32 number = 0; longest && number < self->block_count; number++) {
    if (!has_all_plies_left(self, number) || entry_of(self, number)[at] != longest) continue;
    g_auto(Region) memory = region_like(&store->memory);
    const SavedBlock *block = read_block(self, number, &memory, error);
    guint8 *won = block ? region_new0(&memory, (double)block->plane_bytes, error) : NULL;
    if (!won) return FALSE;
    const guint8 *first = block->flags + PLANE_WON * block->plane_bytes;
    for (gsize i = 0; i < block->plane_bytes; i++)
      won[i] = first[i] | first[block->plane_bytes + i];
    planes_keep_greatest(won, block->plane_bytes, block->numbers[NUMBER_PLIES],
                         block->bits[NUMBER_PLIES], block->plane_bytes);
    if (!visit_cells(self, block, won, &(CellWalk){visit, data, TRUE, 0}, error)) return FALSE;
  }
  return TRUE;
}

static guint64 stands_for(const Store *store, const State *state) {
  State row = *state;
  Path path;
  return canonical_form(store->group, &((const SavedStore *)store)->format.row_teams, &row, &path,
                        NULL)
             ? path.orbit_size
             : 0;
}

static void clear(Store *store) {
  SavedStore *self = (SavedStore *)store;
  region_clear(&self->cache);
  g_clear_error(&self->failure);
  pthread_mutex_destroy(&self->lock);
}

/* FALSE without an error if it is malformed. */
static gboolean read_index(SavedStore *self, GError **error) {
  const SavedFile *saved = self->game->saved;
  Region *memory = &self->store.memory;
  g_auto(Region) scratch = region_like(memory);
  guint length = self->format.length;
  Packet packet;
  if (!packet_read(&saved->packets, saved->index_offset, &scratch, &packet, error)) return FALSE;
  Bytes bytes = {packet.bytes, packet.bytes + packet.size};
  gsize count = varint_take(&bytes, &self->block_count) ? self->block_count : G_MAXSIZE;
  if (count > packet.size ||
      !(self->entries = region_new(memory, guint32, count * (length + ENTRY_NUMBERS), error)) ||
      !(self->offsets = region_new(memory, guint64, count, error)) ||
      !(self->cached = region_new(memory, SavedBlock *, count, error)) ||
      !(self->key = region_new(memory, guint32, length, error)) ||
      !keys_take(&bytes, count, length + ENTRY_NUMBERS, self->entries))
    return FALSE;
  guint64 offset = saved->blocks_offset;
  for (guint32 number = 0; number < count; number++) {
    self->offsets[number] = offset;
    offset += PACKET_HEAD + (guint64)entry_of(self, number)[length + ENTRY_LENGTH];
  }
  return offset + PACKET_HEAD == saved->index_offset;
}

Store *saved_store_new(const PursuitGame *game, SolverChoice *choice, GError **error) {
  static const StoreKind of_depths = {.probe = probe_depths,
                                      .verify = verify,
                                      .lookup = lookup,
                                      .each_solved = each_solved,
                                      .each_deepest = each_deepest,
                                      .stands_for = stands_for,
                                      .clear = clear,
                                      .is_saved = TRUE};
  /* The file has the values of a game of chance, but not the bounds that prove them. */
  static const StoreKind of_odds = {
      .probe = probe_odds, .each_deepest = each_deepest, .clear = clear, .is_saved = TRUE};
  SavedStore *self = g_new0(SavedStore, 1);
  g_autoptr(Store) store = &self->store;
  *store = (Store){.kind = game->rules->has_chance ? &of_odds : &of_depths,
                   .memory = region_for(game->context, WHAT)};
  self->game = game;
  pthread_mutex_init(&self->lock, NULL);
  self->cache = region_like(&store->memory);
  self->cache_limit = (double)pursuit_context_memory_left(game->context) / CACHE_SHARE;
  GError *failure = NULL;
  int column;
  const char *part = "the statement";
  if (summary_read(game, store, &column, choice, &failure)) {
    self->format = row_format(game, column);
    part = "the index";
    if (read_index(self, &failure)) return g_steal_pointer(&store);
  }
  saved_file_blame(game->saved, part, failure, error);
  return NULL;
}
