/* Finds and lists the positions of an arena that is unfolded. */
#include "arena/arena.h"

void arena_clear(Arena *arena) {
  if (arena->game) state_index_clear(&arena->rows);
  interner_clear(&arena->guard_sets);
  region_clear(&arena->memory);
  *arena = (Arena){0};
}

void arena_drop_arcs(Arena *arena) {
  list_release(&arena->kinds, &arena->memory);
  list_release(&arena->first, &arena->memory);
  list_release(&arena->targets, &arena->memory);
  list_release(&arena->costs, &arena->memory);
  list_release(&arena->guards, &arena->memory);
  list_release(&arena->paths, &arena->memory);
  list_release(&arena->probabilities, &arena->memory);
}

void arena_renew_serial(Arena *arena) {
  static gsize latest;
  arena->serial = __atomic_add_fetch(&latest, 1, __ATOMIC_RELAXED);
}

gboolean arena_keep_rows(Arena *arena, guint32 count, GError **error) {
  arena_renew_serial(arena);
  arena->rows.count = arena->positions_end = count;
  return state_index_restore_table(&arena->rows, error);
}

/* Queries often ask about one row many times running, so each thread remembers its latest. */
typedef struct {
  gsize serial; /* of the arena, or 0 */
  State asked, form;
  Path path;
  guint32 tag, row; /* of the latest search for the form; the tag is NO_NUMBER before one */
} LatestForm;

/* NULL on failure. */
static LatestForm *find_form(const Arena *arena, const State *row) {
  static _Thread_local LatestForm latest;
  SymmetryGroup *group = arena->shape.group;
  if (latest.serial == arena->serial &&
      !memcmp(row->slots, latest.asked.slots, arena->game->rules->slot_count * sizeof *row->slots))
    return &latest;
  latest.asked = latest.form = *row;
  latest.tag = NO_NUMBER;
  latest.path.orbit_size = 1;
  gboolean found =
      !group || canonical_form(group, &group->pieces, &latest.form, &latest.path, NULL);
  latest.serial = found ? arena->serial : 0;
  return found ? &latest : NULL;
}

static gboolean find_latest(const Arena *arena, const State *row, ArenaNode *node) {
  LatestForm *latest = find_form(arena, row);
  if (!latest) return FALSE;
  if (latest->tag != row->turn) {
    latest->tag = latest->form.turn = row->turn;
    latest->row = state_index_find(&arena->rows, &latest->form);
  }
  node->row = latest->row;
  node->orbit_size = latest->path.orbit_size;
  if (arena->shape.group && arena->shape.column != NO_PIECE)
    node->column = path_apply(arena->shape.group, &latest->path, node->column);
  return TRUE;
}

gboolean arena_find(const Arena *arena, const State *state, gint64 played, ArenaNode *node) {
  const ArenaShape *shape = &arena->shape;
  State row = *state;
  *node = (ArenaNode){.orbit_size = 1};
  if (shape->has_clock) row.turn = arena_tag(arena, (Moment){state->turn, 0, played});
  if (shape->column != NO_PIECE) {
    Vertex *vertex = &row.slots[arena->game->rules->fields[shape->column].slot];
    if ((node->column = *vertex) >= arena->width) return FALSE;
    *vertex = VERTEX_OFF;
  }
  if (!shape->group && shape->column == NO_PIECE)
    node->row = state_index_find(&arena->rows, &row);
  else if (!find_latest(arena, &row, node))
    return FALSE;
  return node->row != NO_NUMBER &&
         (shape->column == NO_PIECE ||
          arena_legal(arena, node->row, node->column / WORD_BITS) & bit_of(node->column));
}

guint64 arena_orbit_size(const Arena *arena, guint32 row, State *state) {
  arena_row_state(arena, row, state);
  if (!arena->shape.group) return 1;
  const LatestForm *found = find_form(arena, state);
  return found ? found->path.orbit_size : 0;
}

gboolean arena_each_position(const Arena *arena, NodeVisitor visit, gpointer data, GError **error) {
  int piece = arena->shape.column;
  State state = {{0}, 0};
  for (guint32 row = 0; row < arena->positions_end; row++) {
    Moment moment = arena_moment(arena, row);
    if (moment.moved) continue;
    if (!context_check_at(arena->game->context, piece == NO_PIECE ? row : 0, error)) return FALSE;
    ArenaNode node = {row, 0, arena_orbit_size(arena, row, &state)};
    if (piece == NO_PIECE && !visit(&state, moment.played, node, data, error)) return FALSE;
    for (gsize word = 0; piece != NO_PIECE && word < arena->words; word++)
      EACH_BIT (bit, arena_legal(arena, row, word)) {
        state.slots[arena->game->rules->fields[piece].slot] = node.column = word * WORD_BITS + bit;
        if (!visit(&state, moment.played, node, data, error)) return FALSE;
      }
  }
  return TRUE;
}
