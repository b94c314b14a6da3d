#include "tables/product/off.h"

#include "game/placement.h"
#include "tables/successors.h"

typedef struct {
  const Tables *tables;
  Expander *expander;
  FieldSet found;
  guint64 visited;
} OffSearch;

static gboolean note_move(const Successor *successor, gpointer data, GError **error G_GNUC_UNUSED) {
  OffSearch *search = data;
  search->found =
      pieces_off(search->tables->rules, &successor->state) & ~search->tables->may_be_off;
  return !search->found;
}

static gboolean try_position(const State *state, gpointer data, GError **error) {
  OffSearch *search = data;
  int result;
  return (++search->visited % CHECK_INTERVAL ||
          tables_report(search->tables, (double)search->visited, 0, error)) &&
         expander_play(search->expander, state, &result, note_move, search, error);
}

gboolean find_pieces_taken_off(Tables *tables, FieldSet *found, GError **error) {
  g_autoptr(Expander) expander = expander_new(tables);
  OffSearch search = {tables, expander, 0, 0};
  gboolean finished =
      placement_each_state(tables->game, tables->may_be_off, try_position, &search, error);
  *found = search.found;
  return finished || search.found;
}
