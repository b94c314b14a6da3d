#include "solve/tile/moves.h"

#define MASKS_A_TASK 32768

gboolean piece_may_stick(const PursuitGame *game, guint piece) {
  const Field *field = &game->rules->fields[piece];
  if (field->stay) return FALSE;
  if (field->avoid || field->moves == MOVES_TOWARD) return TRUE;
  for (Vertex v = 0; v < game->graph->n; v++)
    if (adjacent(game->steps[piece].table, v).count == 0 && !vertex_list_has(field->forbid, v))
      return TRUE;
  return FALSE;
}

gboolean piece_may_stay(const PursuitGame *game, guint piece, Vertex vertex) {
  const Field *field = &game->rules->fields[piece];
  return field->stay || (field->moves != MOVES_TOWARD &&
                         vertex_list_has(adjacent(game->steps[piece].table, vertex), vertex));
}

void moves_lay_out(Moves *moves, Arena *arena, const PursuitGame *game, guint piece, guint axis,
                   gboolean rests, gboolean renumbered) {
  const Field *field = &game->rules->fields[piece];
  guint32 n = game->graph->n;
  *moves = (Moves){.to = game->steps[piece].table, .stay = field->stay, .piece = piece};
  moves->chases = field->moves == MOVES_TOWARD;
  moves->masked = piece != axis && (moves->chases || has_field(field->avoid, axis));
  moves->rests = rests && !field->stay;
  moves->copied = renumbered || moves->rests;
  moves->capacity = moves->to.first[n] + 1;
  if (moves->copied) {
    moves->stay = FALSE;
    moves->capacity += n;
    moves->to.first = arena_take(arena, guint32, round_up(n, WORD_BITS) + 1);
    moves->to.next = arena_take(arena, Vertex, moves->capacity);
  }
  if (moves->masked) moves->masks = arena_take(arena, Word, words_for(n) * moves->capacity);
  if (moves->chases) moves->graph_edges = arena_take(arena, guint32, game->graph->into.first[n]);
}

/* A step that stays comes last in its list. */
static void copy_lists(Moves *moves, const PursuitGame *game, const Geometry *geometry) {
  guint32 length = 0;
  for (Vertex from = 0; from < geometry->n; from++) {
    Vertex vertex = vertex_at(geometry, from);
    VertexList steps = adjacent(game->steps[moves->piece].table, vertex);
    gboolean stays = game->rules->fields[moves->piece].stay;
    for (guint32 i = 0; i < steps.count; i++)
      if (steps.items[i] != vertex)
        moves->to.next[length++] = index_of(geometry, steps.items[i]);
      else
        stays |= !moves->chases;
    if (stays || (moves->rests && (moves->masked || length == moves->to.first[from])))
      moves->to.next[length++] = from;
    moves->to.first[from + 1] = length;
  }
  for (gsize row = geometry->n; row % WORD_BITS; row++) moves->to.first[row + 1] = length;
}

typedef struct {
  const Moves *moves;
  const PursuitGame *game;
  const Geometry *geometry;
  const FloodSpace *floods;
  gboolean avoids;
} Masking;

static void match_edges(Moves *moves, const PursuitGraph *graph, const Geometry *geometry) {
  for (guint32 e = 0; e < graph->into.first[graph->n]; e++)
    moves->graph_edges[e] = moves->capacity - 1;
  for (Vertex from = 0; from < graph->n; from++)
    for (guint32 e = moves->to.first[from]; e < moves->to.first[from + 1]; e++) {
      if (moves->to.next[e] == from) continue;
      Vertex to = vertex_at(geometry, moves->to.next[e]);
      guint32 place = vertex_list_place(adjacent(graph->into, to), vertex_at(geometry, from));
      moves->graph_edges[graph->into.first[to] + place] = e;
    }
}

/* A step is toward a target if a search backward from the target crossed it. */
static void allow_shortest_paths(const Masking *job, guint worker, guint32 strip, Word *masks) {
  Flood flood = strip_flood_start(job->floods, worker, job->geometry, strip);
  while (flood_step(&flood, job->game->graph->into, masks, job->moves->graph_edges)) continue;
}

static void finish_masks(const Masking *job, guint32 strip, Vertex from, Word *masks) {
  const Moves *moves = job->moves;
  Word movable = 0;
  for (guint32 e = moves->to.first[from]; e < moves->to.first[from + 1]; e++) {
    Vertex to = moves->to.next[e];
    if (!moves->chases) masks[e] = ALL_BITS;
    if (to != from)
      movable |= masks[e] &= ~(all_if(job->avoids) & bit_in_word(to, strip));
    else if (piece_may_stay(job->game, moves->piece, vertex_at(job->geometry, from)))
      masks[e] = ALL_BITS;
    else
      masks[e] = all_if(moves->rests) & ~movable;
  }
}

static void mask_strips(gpointer data, guint worker, gsize begin, gsize end) {
  const Masking *job = data;
  for (gsize strip = begin; strip < end; strip++) {
    Word *masks = job->moves->masks + strip * job->moves->capacity;
    if (job->moves->chases) allow_shortest_paths(job, worker, strip, masks);
    for (Vertex from = 0; from < job->geometry->n; from++) finish_masks(job, strip, from, masks);
  }
}

void moves_fill(Moves *moves, const PursuitGame *game, const Geometry *geometry, guint axis,
                const FloodSpace *floods, Pool *pool) {
  if (moves->copied) copy_lists(moves, game, geometry);
  if (!moves->masked) return;
  if (moves->chases) match_edges(moves, game->graph, geometry);
  gboolean avoids = has_field(game->rules->fields[moves->piece].avoid, axis);
  Masking job = {moves, game, geometry, floods, avoids};
  pool_run(pool, mask_strips, &job, geometry->strips, MASKS_A_TASK / moves->capacity + 1, TRUE);
}
