#include "game/options.h"

#include "base/error.h"
#include "base/memory.h"
#include "game/memo.h"
#include "game/state.h"

typedef struct {
  Options *options;
  PursuitGame *game;
  const State *state;
  guint piece;
  const Field *field;
  Vertex origin;
  gboolean walking;                     /* several steps: list each vertex once */
  const guint32 *to_targets[MAX_SLOTS]; /* for P.toward: the distances to each copy chased */
  guint target_count;
} Search;

void options_init(Options *options) {
  *options = (Options){.list = g_array_new(FALSE, FALSE, sizeof(Option)),
                       .writes = g_array_new(FALSE, FALSE, sizeof(Write))};
}

void options_clear(Options *options) {
  g_array_unref(options->list);
  g_array_unref(options->writes);
  g_free(options->listed);
}

static gboolean is_blocked(const Search *search, Vertex vertex) {
  if (vertex == search->origin) return FALSE;
  for (FieldSet rest = search->field->avoid; rest; rest &= rest - 1) {
    const Field *other = &search->game->rules->fields[__builtin_ctz(rest)];
    for (guint s = other->slot; s < other->slot + other->width; s++)
      if (search->state->slots[s] == vertex) return TRUE;
  }
  return FALSE;
}

static guint32 distance_to_target(const Search *search, Vertex vertex) {
  guint32 least = GRAPH_UNREACHABLE;
  for (guint i = 0; i < search->target_count; i++)
    least = MIN(least, search->to_targets[i][vertex]);
  return least;
}

static void add_step(Search *search, Vertex to, const guint32 *writes, guint32 write_count) {
  Options *options = search->options;
  if (is_blocked(search, to) || (search->walking && options->listed[to])) return;
  if (search->walking) options->listed[to] = TRUE;
  Option option = {to, options->writes->len, write_count};
  g_array_append_val(options->list, option);
  if (write_count) g_array_append_vals(options->writes, writes, write_count);
}

static gboolean add_scripted_steps(Search *search, Vertex from, GError **error) {
  const guint32 *moves;
  guint length;
  if (!memo_moves(search->game, search->piece, from, search->state, &moves, &length, error))
    return FALSE;
  for (guint i = 0; i < length; i += 2 + 2 * moves[i + 1]) {
    if (moves[i + 1] && search->walking)
      return fail_with(error, PURSUIT_ERROR_INPUT,
                       "%s: %s has a speed above 1, so its moves cannot set variables",
                       search->field->where, search->field->about.name);
    if (!vertex_list_has(search->field->forbid, moves[i]))
      add_step(search, moves[i], &moves[i + 2], moves[i + 1]);
  }
  return TRUE;
}

static gboolean add_steps(Search *search, Vertex from, GError **error) {
  Adjacency table = search->game->steps[search->piece].table;
  if (!table.first) return add_scripted_steps(search, from, error);
  guint32 distance = distance_to_target(search, from);
  for (guint32 e = table.first[from]; e < table.first[from + 1]; e++)
    if (search->field->moves != MOVES_TOWARD ||
        distance_to_target(search, table.next[e]) < distance)
      add_step(search, table.next[e], NULL, 0);
  return TRUE;
}

/* A breadth-first search whose queue is the list of options. */
static gboolean add_walks(Search *search, guint32 speed, GError **error) {
  Options *options = search->options;
  if (!options->listed &&
      !(options->listed = memory_new0(search->game->graph->n, "a search for moves", error)))
    return FALSE;
  search->walking = TRUE;
  guint begin = options->list->len, head = begin;
  gboolean ok = add_steps(search, search->origin, error);
  for (guint32 taken = 1; ok && taken < speed && head < options->list->len; taken++)
    for (guint end = options->list->len; ok && head < end; head++)
      ok = add_steps(search, g_array_index(options->list, Option, head).to, error);
  for (guint i = begin; i < options->list->len; i++)
    options->listed[g_array_index(options->list, Option, i).to] = FALSE;
  search->walking = FALSE;
  return ok;
}

static gboolean find_targets(Search *search, GError **error) {
  const Field *target = &search->game->rules->fields[search->field->toward];
  for (guint s = target->slot; s < target->slot + target->width; s++) {
    const guint32 *distances = memo_distances(search->game, search->state->slots[s], TRUE, error);
    if (!distances) return FALSE;
    search->to_targets[search->target_count++] = distances;
  }
  return TRUE;
}

gboolean options_add(Options *options, PursuitGame *game, const State *state, guint piece,
                     Vertex from, GError **error) {
  Search search;
  search.options = options;
  search.game = game;
  search.state = state;
  search.piece = piece;
  search.field = &game->rules->fields[piece];
  search.origin = from;
  search.walking = FALSE;
  search.target_count = 0;
  if (search.field->moves == MOVES_TOWARD && !find_targets(&search, error)) return FALSE;
  if (search.field->stay) add_step(&search, from, NULL, 0);
  guint32 speed = game->steps[piece].speed;
  return speed == 1 ? add_steps(&search, from, error) : add_walks(&search, speed, error);
}
