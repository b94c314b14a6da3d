#include "saved/row_list.h"

#include "base/error.h"
#include "base/memory.h"
#include "game/index.h"
#include "game/placement.h"
#include "group/least_image.h"
#include "saved/images.h"

#define WHAT "the list of rows to save"
#define ENTRIES_A_CHARGE 4096
#define CHARGED_COPIES 3 /* the array doubles as it grows, and the sort takes a copy */

typedef struct {
  RowList *list;
  SymmetryGroup *group;
  guint32 *entry;
} Collector;

static const guint32 *entry_at(const RowList *list, guint index) {
  return (const guint32 *)(void *)list->entries->data + (gsize)index * (list->format->length + 1);
}

static gboolean add_entry(const Collector *collector, GError **error) {
  RowList *list = collector->list;
  GArray *entries = list->entries;
  double size = g_array_get_element_size(entries);
  if (entries->len == G_MAXINT32)
    return fail_with(error, PURSUIT_ERROR_LIMIT, WHAT " holds at most %d", G_MAXINT32);
  if (entries->len % ENTRIES_A_CHARGE == ENTRIES_A_CHARGE - 1 &&
      (!context_check(list->game->context, error) ||
       !region_charge(&list->memory, CHARGED_COPIES * size * ENTRIES_A_CHARGE, error) ||
       !memory_probe(size * entries->len, WHAT, error)))
    return FALSE;
  g_array_append_vals(entries, collector->entry, 1);
  return TRUE;
}

static gboolean add_row(const Collector *collector, const State *state, guint32 played,
                        GError **error) {
  key_from_state(collector->list->format, state, played, collector->entry);
  return add_entry(collector, error);
}

/* No order of sets is easy to find the least image in, so each of their images is saved. */
static gboolean add_orbit(const Collector *collector, const SolvedRows *rows, GError **error) {
  const RowFormat *format = collector->list->format;
  const Generators *generators = &collector->group->generators;
  StateIndex orbit;
  state_index_init(&orbit, collector->list->game, lowest_bits(format->rules->field_count),
                   format->rules->turn_count, WHAT);
  gboolean ok = state_index_add(&orbit, &rows->state, error) != NO_NUMBER;
  for (guint32 i = 0; ok && i < orbit.count; i++) {
    State state = {{0}, 0};
    state_index_get(&orbit, i, &state);
    ok = add_row(collector, &state, rows->played, error);
    for (gsize g = 0; ok && g < generators->count; g++) {
      State image = state;
      state_permute(format->rules, &format->row_teams, generators->images.items + g * format->n,
                    &image);
      ok = state_index_add(&orbit, &image, error) != NO_NUMBER;
    }
  }
  state_index_clear(&orbit);
  return ok;
}

static gboolean collect(const SolvedRows *rows, gpointer data, GError **error) {
  const Collector *collector = data;
  const RowFormat *format = collector->list->format;
  const Rules *rules = format->rules;
  State state = rows->state;
  collector->entry[format->length] = rows->is_over;
  if (rows->counts) {
    remove_pieces(rules, ~(FieldSet)0, &state);
    key_from_state(format, &state, 0, collector->entry);
    for (guint piece = 0; piece < rules->piece_count; piece++)
      collector->entry[KEY_COUNTS + piece] = rows->counts[piece];
    return add_entry(collector, error);
  }
  if (format->column != NO_PIECE) remove_all_copies(&rules->fields[format->column], &state);
  if (!placement_allows(rules, &state, ~(FieldSet)0)) return TRUE;
  if (collector->group && rules->sets) return add_orbit(collector, rows, error);
  state = rows->state;
  return (!collector->group ||
          least_image(collector->group, &format->row_teams, MAX_SLOTS, &state, error)) &&
         add_row(collector, &state, rows->played, error);
}

static int compare_entries(gconstpointer a, gconstpointer b, gpointer format) {
  return numbers_compare(a, b, ((const RowFormat *)format)->length);
}

gboolean row_list_init(RowList *list, const Store *store, const PursuitGame *game,
                       const RowFormat *format, GError **error) {
  *list = (RowList){game, format, store->board_group, region_for(game->context, WHAT),
                    g_array_new(FALSE, FALSE, (format->length + 1) * sizeof(guint32))};
  g_autofree guint32 *entry = g_new0(guint32, format->length + 1);
  if (!store->kind->rows->each(store, collect, &(Collector){list, store->group, entry}, error))
    return FALSE;
  g_array_sort_with_data(list->entries, compare_entries, (gpointer)format);
  return TRUE;
}

void row_list_clear(RowList *list) {
  if (list->entries) g_array_unref(list->entries);
  region_clear(&list->memory);
}

typedef struct {
  const Field *column;
  Word vertices; /* of the column piece */
  StateVisitor visit;
  gpointer data;
} PlacementWalk;

static gboolean visit_as_row(const State *state, gpointer data, GError **error) {
  const PlacementWalk *walk = data;
  State row = *state;
  put_copies(walk->column, &row, walk->vertices);
  return walk->visit(&row, walk->data, error);
}

gboolean key_each_placement(const RowFormat *format, const PursuitGame *game, const guint32 *key,
                            gboolean as_rows, StateVisitor visit, gpointer data, GError **error) {
  guint counts[MAX_SLOTS];
  State base;
  key_to_state(format, key, &base);
  for (guint piece = 0; piece < format->rules->piece_count; piece++)
    counts[piece] = key[KEY_COUNTS + piece];
  if (!as_rows || format->column == NO_PIECE)
    return placement_each_with_counts(game, counts, &base, visit, data, error);
  PlacementWalk walk = {&format->rules->fields[format->column], lowest_bits(counts[format->column]),
                        visit, data};
  counts[format->column] = 0;
  return placement_each_with_counts(game, counts, &base, visit_as_row, &walk, error);
}

typedef struct {
  const RowList *list;
  guint32 *key;
  gboolean is_over, has_stopped;
  RowVisitor visit;
  gpointer data;
} RowWalk;

static gboolean visit_placement(const State *state, gpointer data, GError **error) {
  RowWalk *walk = data;
  const RowList *list = walk->list;
  if (!walk->is_over && list->board_group && !row_is_least(list->format, list->board_group, state))
    return TRUE;
  if (!walk->is_over) key_from_state(list->format, state, 0, walk->key);
  if (!walk->visit(state, walk->key, walk->data, error)) return FALSE;
  return !(walk->has_stopped = walk->is_over);
}

gboolean row_list_each(const RowList *list, RowVisitor visit, gpointer data, GError **error) {
  const RowFormat *format = list->format;
  g_autofree guint32 *key = g_new(guint32, format->length);
  for (guint i = 0; i < list->entries->len; i++) {
    const guint32 *entry = entry_at(list, i);
    if (i && numbers_compare(entry, entry_at(list, i - 1), format->length) == 0) continue;
    memcpy(key, entry, format->length * sizeof *key);
    RowWalk walk = {list, key, entry[format->length], FALSE, visit, data};
    State state;
    if (key_is_blank(format, key)
            ? !key_each_placement(format, list->game, entry, !walk.is_over, visit_placement, &walk,
                                  error) &&
                  !walk.has_stopped
            : key_to_state(format, key, &state) && !visit(&state, key, data, error))
      return FALSE;
  }
  return TRUE;
}
