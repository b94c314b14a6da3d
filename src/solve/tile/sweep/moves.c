#include "solve/tile/sweep/moves.h"

#include "tables/guards.h"

#define MASKS_A_TASK 32768

gboolean piece_may_stick(const Tables *tables, guint piece) {
  const Step *step = &tables->steps[piece];
  if (has_field(tables->may_be_off, piece)) return TRUE;
  if (step->stays) return FALSE;
  if (step->blockers || step->target != NO_PIECE) return TRUE;
  for (Vertex v = 0; v < tables->n; v++)
    if (adjacent(step->edges, v).count == 0) return TRUE;
  return FALSE;
}

static gsize scratch_words(const Step *step, guint32 n) {
  return flood_words(n) + step->edges.first[n] + 1;
}

void move_lists_lay_out(MoveLists *moves, Slab *slab, const TileRun *run, guint piece,
                        gboolean rests) {
  const Layout *layout = &run->layout;
  const Step *step = &run->tables->steps[piece];
  guint32 n = layout->n;
  *moves = (MoveLists){.stay = step->stays, .piece = piece};
  moves->places = piece == layout->column_piece ? layout->columns : layout->multisets.n;
  moves->masked = piece != layout->column_piece &&
                  has_field(step->reads | step->blockers, layout->column_piece);
  moves->rests = rests;
  moves->copied = rests || moves->masked || moves->places > n;
  moves->capacity = step->edges.first[n] + (gsize)n + 2;
  if (moves->copied) {
    moves->stay = FALSE;
    moves->to.first = slab_take(slab, guint32, n + 2);
    moves->to.next = slab_take(slab, Vertex, moves->capacity);
  }
  if (step->blockers || step->hops > 1) moves->loops = slab_take(slab, Word, words_for(n + 1));
  if (moves->masked) moves->masks = slab_take(slab, Word, layout->shapes->strips * moves->capacity);
  if (step->target == NO_PIECE) return;
  moves->matched = slab_take(slab, guint32, run->tables->game->graph->into.first[n]);
  moves->scratch = slab_take(slab, Word, scratch_words(step, n) * run->workers);
}

/* Each list has the step's own edges, and then perhaps one that stays or rests. */
static void copy_lists(MoveLists *moves, const Step *step, guint32 n) {
  guint32 length = 0;
  for (Vertex from = 0; from < moves->places; from++) {
    VertexList next = from < n ? adjacent(step->edges, from) : (VertexList){NULL, 0};
    for (guint32 i = 0; i < next.count; i++) moves->to.next[length++] = next.items[i];
    if ((step->stays && from < n) || (moves->rests && (moves->masked || next.count == 0)))
      moves->to.next[length++] = from;
    moves->to.first[from + 1] = length;
  }
}

typedef struct {
  const MoveLists *moves;
  const TileRun *run;
} ListMasking;

/* `guards` are those of the step's edges, or NULL. */
static void mask_list(const ListMasking *job, gsize strip, Vertex from, const Word *guards) {
  const MoveLists *moves = job->moves;
  const Layout *layout = &job->run->layout;
  const Step *step = &job->run->tables->steps[moves->piece];
  Word *masks = moves->masks + strip * moves->capacity, movable = 0;
  Word blocks = all_if(has_field(step->blockers, layout->column_piece));
  StripPlace place = layout_place(layout, strip);
  guint32 edge = moves->to.first[from];
  for (guint32 arc = from < layout->n ? step->edges.first[from] : 0;
       from < layout->n && arc < step->edges.first[from + 1]; arc++) {
    Vertex to = step->edges.next[arc];
    Word blocked = to == from ? 0 : blocks & bit_in_word(to, place.word);
    movable |= masks[edge++] = place_repeat(place, (guards ? guards[arc] : ALL_BITS) & ~blocked);
  }
  if (edge < moves->to.first[from + 1]) masks[edge] = step->stays ? ALL_BITS : ~movable;
}

static void mask_strips(gpointer data, guint worker, gsize begin, gsize end) {
  const ListMasking *job = data;
  const Layout *layout = &job->run->layout;
  const Step *step = &job->run->tables->steps[job->moves->piece];
  for (gsize strip = begin; strip < end; strip++) {
    Word *guards = NULL;
    if (step->target != NO_PIECE) {
      Word *scratch = job->moves->scratch + worker * scratch_words(step, layout->n);
      guint32 buffer[MAX_SLOTS][WORD_BITS];
      Block block;
      layout_show_columns(layout, 0, layout_place(layout, strip).word, &block, buffer);
      guards = scratch + flood_words(layout->n);
      guards_of_chase(step, job->run->tables->game->graph, job->moves->matched, scratch,
                      block.at[layout->column_slot], block.columns, guards);
    }
    for (Vertex from = 0; from < job->moves->places; from++) mask_list(job, strip, from, guards);
  }
}

void move_lists_fill(MoveLists *moves, TileRun *run) {
  const Step *step = &run->tables->steps[moves->piece];
  g_assert(!moves->copied || step->edges.first[run->layout.n] < moves->capacity);
  if (moves->copied)
    copy_lists(moves, step, run->layout.n);
  else
    moves->to = step->edges;
  for (Vertex v = 0; moves->loops && v < run->layout.n; v++)
    if (step->stays || (step->target == NO_PIECE && vertex_list_has(adjacent(step->edges, v), v)))
      set_bit(moves->loops, v);
  if (!moves->masked) return;
  if (step->target != NO_PIECE) guards_match_edges(step, run->tables->game->graph, moves->matched);
  run_task(run, mask_strips, &(ListMasking){moves, run}, run->layout.shapes->strips,
           MASKS_A_TASK / moves->capacity + 1, TRUE);
}
