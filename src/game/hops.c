/* Tells which copy went where, by finding the move that leads from one position to the next. */
#include "base/error.h"
#include "game/belief.h"

typedef struct {
  MoveFinder *finder;
  const PursuitPosition *after;
  gint64 cost;
  guint least_penalty; /* of the best match so far, or G_MAXUINT */
  Hop hops[MAX_SLOTS];
  guint count;
} MoveSearch;

/* Of the moves with the same result, prefers one with the right cost in which few copies move. */
static gboolean consider(const State *state, gpointer data, GError **error) {
  MoveSearch *search = data;
  const PursuitGame *game = search->after->game;
  State shown = *state;
  if (game->rules->hidden) {
    guint slot = rules_hidden_piece(game->rules)->slot;
    shown.slots[slot] = search->after->state.slots[slot];
  }
  if (state_compare(game->rules, &shown, &search->after->state) != 0) return TRUE;
  Hop hops[MAX_SLOTS];
  guint count = move_finder_hops(search->finder, hops);
  guint penalty = move_finder_cost(search->finder) == search->cost ? 0 : MAX_SLOTS + 1;
  for (guint i = 0; i < count; i++) penalty += hops[i].from != hops[i].to;
  if (penalty < search->least_penalty) {
    search->least_penalty = penalty;
    search->count = count;
    memcpy(search->hops, hops, count * sizeof *hops);
  }
  return context_check(game->context, error);
}

static void append_hop(GArray *list, Hop hop, gboolean is_mover) {
  PursuitHop item = {hop.piece, hop.from < VERTEX_OFF ? hop.from : PURSUIT_NO_VERTEX,
                     hop.to < VERTEX_OFF ? hop.to : PURSUIT_NO_VERTEX, is_mover};
  g_array_append_val(list, item);
}

/* Fills `only` with the piece's vertices in `a` that `b` lacks, and the rest with VERTEX_OFF. */
static void subtract(const Field *piece, const State *a, const State *b, Vertex only[MAX_SLOTS]) {
  const Vertex *mine = &a->slots[piece->slot], *theirs = &b->slots[piece->slot];
  guint count = 0, j = 0;
  for (guint i = 0; i < copies_on_board(piece, a); i++) {
    while (j < piece->width && theirs[j] < mine[i]) j++;
    if (j < piece->width && theirs[j] == mine[i])
      j++;
    else
      only[count++] = mine[i];
  }
  while (count < MAX_SLOTS) only[count++] = VERTEX_OFF;
}

/* Copies are identical, so those that left a vertex are paired in order with those that came. */
static void append_changes(GArray *list, const Rules *rules, guint piece, const State *before,
                           const State *after) {
  Vertex left[MAX_SLOTS], came[MAX_SLOTS];
  subtract(&rules->fields[piece], before, after, left);
  subtract(&rules->fields[piece], after, before, came);
  for (guint i = 0; i < MAX_SLOTS && left[i] != came[i]; i++)
    append_hop(list, (Hop){piece, left[i], came[i]}, FALSE);
}

static gboolean find_move(MoveSearch *search, const PursuitPosition *before, GError **error) {
  g_autoptr(MoveFinder) finder = search->finder = move_finder_new(before->game);
  const Rules *rules = before->game->rules;
  VertexList places =
      rules->hidden ? belief_places(before->game, &before->state) : (VertexList){NULL, 1};
  for (guint32 i = 0; i < places.count && search->least_penalty == G_MAXUINT; i++) {
    State state = before->state;
    if (rules->hidden) state.slots[rules_hidden_piece(rules)->slot] = places.items[i];
    int result;
    if (!move_finder_play(finder, &state, &result, consider, search, error)) return FALSE;
  }
  return search->least_penalty != G_MAXUINT ||
         fail_with(error, PURSUIT_ERROR_USAGE, "no move leads from the one position to the other");
}

GArray *pursuit_position_hops(const PursuitPosition *before, const PursuitPosition *after,
                              GError **error) {
  const Rules *rules = before->game->rules;
  MoveSearch search = {
      .after = after, .cost = after->cost - before->cost, .least_penalty = G_MAXUINT};
  if (belief_takes_ply(before->game, &before->state) && !find_move(&search, before, error))
    return NULL;
  GArray *list = g_array_new(FALSE, FALSE, sizeof(PursuitHop));
  for (guint i = 0; i < search.count; i++)
    if (!has_field(rules->hidden, search.hops[i].piece)) append_hop(list, search.hops[i], TRUE);
  for (guint piece = 0; piece < rules->piece_count; piece++)
    if (!has_field(rules->hidden, piece) && (search.count == 0 || piece != search.hops[0].piece))
      append_changes(list, rules, piece, &before->state, &after->state);
  return list;
}
