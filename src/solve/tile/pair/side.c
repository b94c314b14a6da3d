#include "solve/tile/pair/side.h"

void side_lay_out(Side *side, Arena *arena, const Run *run, guint piece) {
  const Geometry *geometry = &run->geometry;
  gsize rows = round_up(geometry->n, WORD_BITS), heavy = 0, bundles = 0;
  for (Vertex v = 0; v < geometry->n; v++) {
    gsize most_moves = adjacent(run->game->steps[piece].table, v).count + 1; /* it may stay */
    heavy += most_moves > HEAVY_DEGREE;
    bundles += most_moves > HEAVY_DEGREE ? MIN(most_moves, geometry->strips) : 0;
  }
  *side = (Side){0};
  moves_lay_out(&side->moves, arena, run->game, piece, 1 - piece, run->rules->stuck == STUCK_PASS,
                TRUE);
  side->from.first = arena_take(arena, guint32, rows + 2);
  side->from.next = arena_take(arena, Vertex, side->moves.capacity);
  side->sources = arena_take(arena, Span, geometry->strips);
  side->heavy_index = arena_take(arena, guint32, rows);
  side->resume = arena_take(arena, guint32, heavy * geometry->strips);
  side->first_bundle = arena_take(arena, guint32, heavy + 1);
  side->bundles = arena_take(arena, Bundle, bundles);
  side->bundle_of_tile = arena_take(arena, guint32, geometry->strips);
}

static void reverse_moves(Side *side, gsize rows) {
  Adjacency to = side->moves.to, from = side->from;
  for (guint32 e = 0; e < to.first[rows]; e++) from.first[to.next[e] + 2]++;
  for (gsize row = 0; row < rows; row++) from.first[row + 2] += from.first[row + 1];
  for (Vertex row = 0; row < rows; row++)
    for (guint32 e = to.first[row]; e < to.first[row + 1]; e++)
      from.next[from.first[to.next[e] + 1]++] = row;
}

static Span find_sources(const Side *side, gsize tile) {
  Span span = {G_MAXUINT32, 0};
  for (Vertex row = tile * WORD_BITS; row / WORD_BITS == tile; row++) {
    VertexList sources = adjacent(side->from, row); /* ascending */
    if (sources.count == 0) continue;
    span.begin = MIN(span.begin, sources.items[0] / WORD_BITS);
    span.end = MAX(span.end, sources.items[sources.count - 1] / WORD_BITS + 1);
  }
  return span;
}

void side_fill(Side *side, Run *run) {
  const Geometry *geometry = &run->geometry;
  moves_fill(&side->moves, run->game, geometry, 1 - side->moves.piece, &run->floods, &run->pool);
  reverse_moves(side, round_up(geometry->n, WORD_BITS));
  for (gsize tile = 0; tile < geometry->strips; tile++)
    side->sources[tile] = find_sources(side, tile);
  for (Vertex row = 0; row < geometry->n; row++) {
    guint32 degree = adjacent(side->moves.to, row).count;
    if (degree <= HEAVY_DEGREE) continue;
    side->heavy_index[row] = side->heavy_count++;
    side->heavy_edges += degree;
  }
}

void side_bundle(Side *side, guint32 n) {
  if (side->bundled || side->moves.masked) return;
  guint32 count = 0;
  for (Vertex row = 0; row < n; row++) {
    VertexList next = adjacent(side->moves.to, row);
    if (next.count <= HEAVY_DEGREE) continue;
    guint32 first = count;
    for (guint32 i = 0; i < next.count; i++) {
      guint32 tile = next.items[i] / WORD_BITS, *number = &side->bundle_of_tile[tile]; /* from 1 */
      if (*number <= first) {
        side->bundles[count].tile = tile;
        *number = ++count;
      }
      side->bundles[*number - 1].rows |= bit_of(next.items[i]);
    }
    side->first_bundle[side->heavy_index[row] + 1] = count;
  }
  side->bundled = TRUE;
}
