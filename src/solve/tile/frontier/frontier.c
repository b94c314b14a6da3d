#include "solve/tile/frontier/frontier.h"

#define ROWS_A_TASK 2048
#define PLIES_BEFORE_BUNDLES 32

static GainBuffer take_buffers(Slab *slab, const Shape *shape, gsize count) {
  Word *words = slab_take(slab, Word, count * shape->stride);
  return (GainBuffer){words, slab_take(slab, Word, count * round_up(shape->tiles, LANES))};
}

static void attractor_lay_out(Attractor *attractor, Slab *slab, const Shape *shape) {
  attractor->reached = slab_take(slab, Word, shape->words);
  attractor->rows = slab_take(slab, Word, shape->strips * shape->tiles);
  attractor->tiles = slab_take(slab, Word, shape->strips * words_for(shape->tiles));
  attractor->strips = slab_take(slab, Word, words_for(shape->strips));
  attractor->columns = slab_take(slab, Word, shape->strips);
  attractor->row_count = 0;
  attractor->shape = *shape;
}

/* A pass that stops at the limit leaves a frontier too. */
static void attractor_clear(Attractor *attractor) {
  Word *end = attractor->columns + attractor->shape.strips;
  memset(attractor->reached, 0, (end - attractor->reached) * sizeof(Word));
  attractor->row_count = 0;
}

static gboolean has_own_graph(const TileRun *run, guint turn) {
  return product_first_like(run->tables, turn) == turn;
}

static void lay_out(TileRun *run, Slab *slab) {
  Frontier *frontier = (Frontier *)run;
  const Shape *first = &run->layout.shapes[0];
  for (guint turn = 0; turn < run->rules->turn_count; turn++) {
    const Shape *shape = layout_shape(&run->layout, turn);
    const RowEdges *moves = &run->product->relations[turn]->moves;
    if (has_own_graph(run, turn)) row_graph_lay_out(&frontier->graphs[turn], slab, moves, shape);
    for (guint track = 0; track < run->most_tracks; track++)
      attractor_lay_out(&frontier->backsteps[track][turn].next, slab, shape);
  }
  for (guint list = 0; list < 2; list++)
    frontier->strip_lists[list] = slab_take(slab, guint32, frontier->largest.strips);
  frontier->column_scratch = slab_take(slab, Word, run->workers * frontier->largest.rows);
  frontier->buffers = take_buffers(slab, &frontier->largest, run->workers);
  frontier->held_spans = slab_take(slab, TileSpan, first->strips);
  frontier->held = take_buffers(slab, first, first->strips);
  if (run->peers) mail_lay_out(&frontier->mail, run, slab);
}

static void prepare(TileRun *run) {
  for (guint turn = 0; turn < run->rules->turn_count; turn++)
    if (has_own_graph(run, turn)) row_graph_fill(&((Frontier *)run)->graphs[turn]);
}

static void begin_pass(TileRun *run, gboolean again) {
  Frontier *frontier = (Frontier *)run;
  const Layout *layout = &run->layout;
  for (guint track = 0; track < run->track_count; track++)
    for (guint turn = 0; turn < run->rules->turn_count; turn++) {
      Backstep *backstep = &frontier->backsteps[track][turn];
      guint before = turn_before(run->rules, turn);
      if (again) attractor_clear(&backstep->next);
      *backstep = (Backstep){.frontier = frontier,
                             .track = track,
                             .turn = turn,
                             .graph = &frontier->graphs[product_first_like(run->tables, turn)],
                             .open = run->open[turn],
                             .flip = all_if(track_chooses(run, track, turn)),
                             .next = backstep->next,
                             .target = &frontier->backsteps[track][before].next,
                             .transposes = layout_side(layout, turn) != layout_side(layout, before),
                             .layer_tiles = space_tiles(layout->space, layout_side(layout, turn)),
                             .strips = frontier->strip_lists[turn > 0]};
    }
}

static void find_movable(const TileRun *run, guint turn, gsize strip, gsize tile, Word *movable) {
  relation_find_movable(run->product->relations[turn], strip, tile, movable);
}

static void seed(TileRun *run, Gain *gain) {
  run->kernels->seed_frontier(run, gain);
}

/* Lists the strips that have grown, and returns how many of them make a task. */
static gsize list_strips(Backstep *backstep) {
  gsize count = 0, rows = backstep->next.row_count;
  for (gsize word = 0; word < words_for(backstep->next.shape.strips); word++) {
    EACH_BIT (bit, backstep->next.strips[word]) backstep->strips[count++] = word * WORD_BITS + bit;
    backstep->next.strips[word] = 0;
  }
  backstep->next.row_count = 0;
  backstep->strip_count = count;
  return rows <= ROWS_A_TASK ? count : count * ROWS_A_TASK / rows + 1;
}

static void run_seeding(TileRun *run, const StripTask *task) {
  mail_run_task(&((Frontier *)run)->mail, run, task, run->most_tracks * run->rules->turn_count);
}

static void run_on_strips(TileRun *run, PoolTask kernel, Backstep *backstep, gsize grain,
                          gboolean publishes) {
  if (run->peers && publishes && backstep->transposes)
    mail_run_task(&backstep->frontier->mail, run,
                  &(StripTask){kernel, backstep, backstep->strip_count, 1, grain, TRUE}, 1);
  else
    run_task(run, kernel, backstep, backstep->strip_count, grain, TRUE);
}

/* Returns the grain of its tasks. */
static gsize go_back(TileRun *run, Backstep *backstep) {
  gsize grain = list_strips(backstep);
  run_on_strips(run, run->kernels->step_strips, backstep, grain, !backstep->holds_back);
  return grain;
}

/* The turns whose frontier is not empty, at some peer. */
static Word find_due(TileRun *run, const Backstep *first) {
  Word due = 0;
  for (guint turn = 0; turn < run->rules->turn_count; turn++)
    due |= (Word)(first[turn].next.row_count > 0) << turn;
  run_meet(run, MEET_FOR_PLY, &due);
  return due;
}

/* Once only the counts are left to find, depths do not matter, and a gain may be used at once. The
 * gains of all turns then travel together, in fewer and fuller steps. */
static gboolean advance_a_round(TileRun *run, Backstep *first) {
  gboolean stepped = first->holds_back = FALSE;
  for (guint turn = run->rules->turn_count; turn-- > 0;) {
    if (!(find_due(run, first) >> turn & 1)) continue;
    go_back(run, first + turn);
    stepped = TRUE;
  }
  return stepped;
}

/* Each turn feeds the one before it, which has already been stepped in this ply. But the first turn
 * feeds the last, so its gains wait until the last has been stepped. */
static gboolean advance(TileRun *run, guint track) {
  Frontier *frontier = (Frontier *)run;
  for (guint turn = 0; run->depth == PLIES_BEFORE_BUNDLES && turn < run->rules->turn_count; turn++)
    if (has_own_graph(run, turn)) row_graph_bundle(&frontier->graphs[turn], &run->memory);

  Backstep *first = frontier->backsteps[track];
  if (!run->planes && run->opening.decided && run->rules->limit == NO_LIMIT)
    return advance_a_round(run, first);
  Word due = find_due(run, first);
  guint last = run->rules->turn_count - 1;
  first->holds_back = last > 0 && due & 1 && due >> last;
  gsize first_grain = 0;
  EACH_BIT (turn, due) {
    gsize grain = go_back(run, first + turn);
    if (turn == 0) first_grain = grain;
  }
  if (first->holds_back) run_on_strips(run, run->kernels->release_strips, first, first_grain, TRUE);
  return due != 0;
}

static guint64 count(TileRun *run, guint track) {
  guint64 total = 0;
  for (guint turn = 0; turn < run->rules->turn_count; turn++)
    total += run_count(run, turn, ((Frontier *)run)->backsteps[track][turn].next.reached, 0);
  return total;
}

void frontier_init(Frontier *frontier, Tables *tables, Product *product) {
  static const Method method = {lay_out, prepare, begin_pass, find_movable,
                                seed,    advance, count,      run_seeding};
  TileRun *run = &frontier->run;
  const Space *space = &product->space;
  run->tables = tables;
  run->rules = tables->rules;
  run->method = &method;
  run->product = product;
  run->layout = (Layout){.rules = tables->rules,
                         .deal = tables->game->context->deal,
                         .second_shape = space->second_side,
                         .space = space};
  gsize rows = 0, columns = 0;
  for (guint turn = 0; turn < tables->rules->turn_count; turn++) {
    guint side = space_side(space, turn);
    run->layout.shapes[side] = shape_new(run->layout.deal, space_rows(space, side),
                                         space->sides[1 - side].index.count, WORD_BITS, WHOLE_WORD);
    rows = MAX(rows, space_rows(space, side));
    columns = MAX(columns, space->sides[1 - side].index.count);
    if (product->relations[turn]->may_stick && tables_mind_sticking(tables, turn))
      run->may_stick |= bit_of(turn);
  }
  frontier->largest = shape_new(run->layout.deal, rows, columns, WORD_BITS, WHOLE_WORD);
}
