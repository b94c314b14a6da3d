#include "solve/tile/frontier/row_graph.h"

void row_graph_lay_out(RowGraph *graph, Slab *slab, const RowEdges *moves, const Shape *shape) {
  *graph = (RowGraph){.moves = moves, .shape = shape};
  gsize heavy = 0;
  for (Vertex row = 0; row < shape->rows; row++)
    heavy += adjacent(moves->to, row).count > HEAVY_DEGREE;
  graph->from.first = slab_take(slab, guint32, shape->rows + 2);
  graph->from.next = slab_take(slab, Vertex, moves->count);
  graph->sources = slab_take(slab, TileSpan, shape->tiles);
  graph->heavy_rows = slab_take(slab, Word, shape->tiles);
  graph->heavy_index = slab_take(slab, guint32, heavy ? shape->rows : 0);
  graph->resume = slab_take(slab, guint32, heavy * shape->strips);
  graph->first_bundle = slab_take(slab, guint32, heavy + 1);
}

static TileSpan find_sources(const RowGraph *graph, gsize tile) {
  TileSpan span = {G_MAXUINT32, 0};
  for (Vertex row = tile * WORD_BITS; row / WORD_BITS == tile; row++) {
    VertexList sources = adjacent(graph->from, row); /* ascending */
    if (sources.count == 0) continue;
    span.begin = MIN(span.begin, sources.items[0] / WORD_BITS);
    span.end = MAX(span.end, sources.items[sources.count - 1] / WORD_BITS + 1);
  }
  return span;
}

void row_graph_fill(RowGraph *graph) {
  adjacency_reverse(graph->moves->to, graph->shape->rows, graph->from, NULL);
  for (gsize tile = 0; tile < graph->shape->tiles; tile++)
    graph->sources[tile] = find_sources(graph, tile);
  for (Vertex row = 0; row < graph->shape->rows; row++) {
    guint32 degree = adjacent(graph->moves->to, row).count;
    if (degree <= HEAVY_DEGREE) continue;
    set_bit(graph->heavy_rows, row);
    graph->heavy_index[row] = graph->heavy_count++;
    graph->heavy_edges += degree;
  }
}

void row_graph_bundle(RowGraph *graph, Region *memory) {
  gsize tiles = graph->shape->tiles;
  if (graph->bundles || graph->moves->masks || !graph->heavy_count) return;
  guint32 *bundle_of_tile = region_new(memory, guint32, tiles, NULL); /* from 1 */
  if (bundle_of_tile)
    graph->bundles =
        region_new(memory, Bundle, MIN(graph->heavy_edges, graph->heavy_count * tiles), NULL);
  guint32 count = 0;
  for (Vertex row = 0; graph->bundles && row < graph->shape->rows; row++) {
    VertexList next = adjacent(graph->moves->to, row);
    if (next.count <= HEAVY_DEGREE) continue;
    guint32 first = count;
    for (guint32 i = 0; i < next.count; i++) {
      guint32 tile = next.items[i] / WORD_BITS, *number = &bundle_of_tile[tile];
      if (*number <= first) {
        graph->bundles[count].tile = tile;
        *number = ++count;
      }
      graph->bundles[*number - 1].rows |= bit_of(next.items[i]);
    }
    graph->first_bundle[graph->heavy_index[row] + 1] = count;
  }
}
