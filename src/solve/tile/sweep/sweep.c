#include "solve/tile/sweep/sweep.h"

#define TILES_A_TASK 128

/* Measured costs in nanoseconds: of sweeping a word, and for the frontier method of a word that
 * gains, of an edge between rows, and of judging a word. */
#define SWEEP_WORD 3.5
#define SWEEP_EDGE 0.4
#define GAIN_WORD 10.0
#define GAIN_EDGE 3.0
#define BUILD_EDGE 60.0
#define SEED_WORD 10.0

/* Stages alternate between two buffers, each as large as the largest that it takes. */
static void lay_out_stages(Sweeper *sweeper, Slab *slab) {
  const Layout *layout = &sweeper->run.layout;
  guint32 n = layout->multisets.n;
  double words[2] = {0, 0};
  for (const Digit *digit = layout->digits; digit < layout->digits + layout->digit_count; digit++)
    for (guint moved = 1; layout->shapes->strips &&
                          has_field(sweeper->moves_together, digit->piece) && moved < digit->copies;
         moved++) {
      double others = (double)layout->shapes->rows / multiset_estimate(n, digit->copies);
      double splits = multiset_estimate(n, moved) * multiset_estimate(n, digit->copies - moved);
      words[moved % 2] =
          MAX(words[moved % 2], others * splits * layout->shapes->bytes / WHOLE_WORD + LANES + 1);
    }
  for (guint i = 0; i < 2; i++) sweeper->stages[i] = slab_take_bytes(slab, words[i] * sizeof(Word));
}

static Word *take_table_if(gboolean needed, const TileRun *run, Slab *slab) {
  return needed ? slab_take(slab, Word, run->layout.shapes->words) : NULL;
}

static void lay_out_scratch_tables(Sweeper *sweeper, Slab *slab) {
  const TileRun *run = &sweeper->run;
  FieldSet moving = sweeper->moves_alone | sweeper->moves_together, victims = 0;
  guint column_piece = run->layout.column_piece;
  const Step *step = &run->tables->steps[column_piece];
  gboolean blocked = has_field(moving, column_piece) && (step->blockers || step->hops > 1);
  for (guint i = 0; i < 2; i++) sweeper->results[i] = take_table_if(TRUE, run, slab);
  sweeper->spare = take_table_if(
      (blocked && step->hops > 1) || has_field(sweeper->moves_together, column_piece), run, slab);
  sweeper->on_blocker = take_table_if(blocked, run, slab);
  sweeper->returns = take_table_if(blocked && step->hops > 1 && !step->stays, run, slab);
  EACH_BIT (piece, moving) {
    FieldSet own = run->tables->steps[piece].victims;
    sweeper->on_captor[piece] = take_table_if(own && piece != column_piece, run, slab);
    victims |= own;
  }
  sweeper->resolved = take_table_if(victims != 0, run, slab);
  sweeper->off_rows =
      slab_take(slab, Word, has_field(victims, column_piece) ? run->layout.shapes->tiles : 0);
}

static void lay_out(TileRun *run, Slab *slab) {
  Sweeper *sweeper = (Sweeper *)run;
  Layout *layout = &run->layout;
  for (guint turn = 0; turn < run->rules->turn_count; turn++) {
    for (guint track = 0; track < run->most_tracks; track++)
      sweeper->wanted[track][turn] = take_table_if(TRUE, run, slab);
    sweeper->closed[turn] = slab_take(slab, guint8, layout->shapes->tiles);
  }
  sweeper->due = slab_take(slab, Word, MAX_TRACKS);

  sweeper->scratch = slab_take(slab, char, 0);
  EACH_BIT (turn, sweeper->passing) sweeper->stuck[turn] = take_table_if(TRUE, run, slab);
  layout->multisets.tails = slab_take(slab, gsize, multisets_table_length(&layout->multisets));
  EACH_BIT (piece, sweeper->moves_alone)
    move_lists_lay_out(&sweeper->alone[piece], slab, run, piece, FALSE);
  EACH_BIT (piece, sweeper->moves_together)
    move_lists_lay_out(&sweeper->together[piece], slab, run, piece,
                       piece_may_stick(run->tables, piece));
  lay_out_scratch_tables(sweeper, slab);
  if (layout_is_narrow(layout))
    sweeper->column_successors = slab_take(slab, Word, 2 * layout->columns);
  lay_out_stages(sweeper, slab);
  band_lay_out(&sweeper->band, layout, slab);
  sweeper->fibres = slab_take(slab, Word, fibres_words(layout));
  sweeper->lanes = slab_take(slab, Word, 2 * run->workers * lane_words(layout));
  sweeper->ranks = slab_take(slab, gsize, (gsize)run->workers * layout->multisets.n);
}

/* The positions where the column piece shares its vertex with a copy of these pieces. */
static void find_meetings(const TileRun *run, FieldSet pieces, Word *table) {
  const Layout *layout = &run->layout;
  guint32 buffer[MAX_SLOTS][WORD_BITS];
  Block block;
  for (gsize tile = 0; tile < layout->shapes->tiles; tile++) {
    layout_show_rows(layout, 0, tile, &block, buffer);
    EACH_BIT (slot, tables_slots(run->tables, pieces))
      for (guint r = 0; r < block.rows; r++) {
        Vertex v = block.at[slot][r];
        gsize strip;
        if (v < layout->n && layout_find_strip(layout, v, &strip))
          segment_add(table + cell_of(layout->shapes, strip, tile), r, layout->shapes->bytes,
                      bit_of(layout_bit(layout, v)));
      }
  }
}

static void fill_moves(Sweeper *sweeper, MoveLists *moves, gboolean together) {
  TileRun *run = &sweeper->run;
  const Layout *layout = &run->layout;
  move_lists_fill(moves, run);
  if (sweeper->on_captor[moves->piece])
    find_meetings(run, bit_of(moves->piece), sweeper->on_captor[moves->piece]);
  if (moves->piece != layout->column_piece || !layout_is_narrow(layout)) return;
  for (Vertex v = 0; v < layout->columns; v++) {
    Word successors = (Word)moves->stay << v;
    VertexList next = adjacent(moves->to, v);
    for (guint32 i = 0; i < next.count; i++) successors |= bit_of(next.items[i]);
    sweeper->column_successors[together * layout->columns + v] = successors;
  }
}

void sweeper_fill_moves(Sweeper *sweeper) {
  EACH_BIT (piece, sweeper->moves_alone) fill_moves(sweeper, &sweeper->alone[piece], FALSE);
  EACH_BIT (piece, sweeper->moves_together) fill_moves(sweeper, &sweeper->together[piece], TRUE);
}

/* Every hop can be retraced, so the piece can return from anywhere that it can leave. */
static void find_returns(Sweeper *sweeper) {
  const Layout *layout = &sweeper->run.layout;
  memset(sweeper->spare, 0xff, layout->shapes->words * sizeof(Word));
  sweep_columns(sweeper, &sweeper->alone[layout->column_piece], sweeper->spare, sweeper->on_blocker,
                sweeper->returns);
}

/* The positions at which the turn's player has a move. */
static void sweep_movable(Sweeper *sweeper, guint turn, Word *movable) {
  memset(sweeper->results[0], 0xff, sweeper->run.layout.shapes->words * sizeof(Word));
  sweep_one_copy(sweeper, sweeper->run.tables->turns[turn].steps, sweeper->results[0], movable);
}

static void prepare(TileRun *run) {
  Sweeper *sweeper = (Sweeper *)run;
  sweeper->turn = ALL_RESULTS;
  multisets_fill(&run->layout.multisets);
  sweeper_fill_moves(sweeper);
  if (sweeper->on_blocker)
    find_meetings(run, run->tables->steps[run->layout.column_piece].blockers, sweeper->on_blocker);
  if (sweeper->returns) find_returns(sweeper);
  EACH_BIT (turn, sweeper->passing) {
    Word *stuck = sweeper->stuck[turn];
    sweep_movable(sweeper, turn, stuck);
    for (gsize i = 0; i < run->layout.shapes->words; i++) stuck[i] = ~stuck[i];
  }
}

/* Until it is seeded, the table of open positions holds the movable ones. */
static void begin_pass(TileRun *run, gboolean again) {
  Sweeper *sweeper = (Sweeper *)run;
  const Shape *shape = run->layout.shapes;
  sweeper->turn = ALL_RESULTS;
  for (guint turn = 0; again && turn < run->rules->turn_count; turn++)
    memset(sweeper->closed[turn], FALSE, shape->tiles);
  EACH_BIT (turn, run->may_stick) {
    sweep_movable(sweeper, turn, run->open[turn]);
    for (gsize strip = 0; strip < shape->strips; strip++)
      memset((char *)(run->open[turn] + cell_of(shape, strip, 0)) + shape->rows * shape->bytes, 0,
             shape->stride * sizeof(Word) - shape->rows * shape->bytes);
  }
  for (guint track = 0; track < run->track_count; track++) {
    sweeper->due[track] = 0;
    for (guint turn = 0; turn < run->rules->turn_count; turn++) {
      gboolean defends = !track_chooses(run, track, turn);
      if (again || defends)
        memset(sweeper->wanted[track][turn], defends ? 0xff : 0, shape->words * sizeof(Word));
    }
  }
}

static void find_movable(const TileRun *run, guint turn, gsize strip, gsize tile, Word *movable) {
  const Shape *shape = run->layout.shapes;
  gsize rows = round_up(MIN(WORD_BITS, shape->rows - tile * WORD_BITS), LANES);
  segments_add_to_words(layout_place(&run->layout, strip),
                        run->open[turn] + cell_of(shape, strip, tile), rows,
                        memset(movable, 0, rows * sizeof(Word)));
}

static void seed(TileRun *run, Gain *gain) {
  Word segments[WORD_BITS];
  Gain packed = *gain;
  if (layout_is_slim(&run->layout)) {
    segments_from_words(layout_place(&run->layout, gain->strip), gain->words, WORD_BITS, segments);
    packed.words = segments;
    packed.rows = lowest_bits(shape_words(run->layout.shapes, WORD_BITS));
  }
  run->kernels->seed_sweeper(run, &packed);
}

static void take_gains(Sweeper *sweeper, guint track, guint turn) {
  TileRun *run = &sweeper->run;
  const Shape *shape = run->layout.shapes;
  GainJob job = {sweeper, track, turn, sweeper->results[turn > 0], 0};
  run_task(run, run->kernels->take_gains, &job, shape->tiles,
           TILES_A_TASK / MAX(shape->strips, 1) + 1, TRUE);
  if (!sweeper->may_abandon) return;
  /* Starting again would repeat these gains, so they count twice. */
  sweeper->credit +=
      2 * sweeper->gain_cost[turn] * (double)job.gaining_rows - sweeper->sweep_cost[turn];
  run->abandoned = sweeper->credit < 0;
}

/* The first turn feeds the last, so its gains wait until the last has moved. */
static gboolean advance(TileRun *run, guint track) {
  Sweeper *sweeper = (Sweeper *)run;
  Word due = sweeper->due[track];
  sweeper->due[track] = 0;
  run_meet(run, MEET_FOR_PLY, &due);
  EACH_BIT (turn, due) {
    sweeper->turn = (int)turn;
    sweep_turn(sweeper, turn, sweeper->wanted[track][turn], sweeper->results[turn > 0]);
    if (turn > 0) take_gains(sweeper, track, turn);
  }
  if (due & 1) take_gains(sweeper, track, 0);
  due = sweeper->due[track];
  run_meet(run, MEET_FOR_PLY, &due);
  return due != 0;
}

static guint64 count(TileRun *run, guint track) {
  guint64 total = 0;
  for (guint turn = 0; turn < run->rules->turn_count; turn++)
    total += run_count(run, turn, ((Sweeper *)run)->wanted[track][turn],
                       all_if(!track_chooses(run, track, turn)));
  return total;
}

/* Returns the number of rows, which may be beyond counting. */
static double arrange_digits(Layout *layout, const Tables *tables, const SweepPlan *plan) {
  const Rules *rules = tables->rules;
  guint column_piece = layout->column_piece = plan->column_piece;
  layout->rules = rules;
  layout->deal = tables->game->context->deal;
  layout->second_shape = 0;
  layout->space = NULL;
  layout->n = tables->n;
  layout->columns = tables->n + has_field(tables->may_be_off, column_piece);
  layout->column_slot = rules->fields[column_piece].slot + rules->fields[column_piece].width - 1;
  layout->multisets =
      (Multisets){tables->n + ((tables->may_be_off & ~bit_of(column_piece)) != 0), 1, NULL};
  layout->digit_count = 0;
  for (guint i = 0; i < rules->piece_count; i++) {
    guint piece = plan->order[i], copies = rules->fields[piece].width - (piece == column_piece);
    if (copies)
      layout->digits[layout->digit_count++] = (Digit){piece, rules->fields[piece].slot, copies, 0};
    layout->multisets.most = MAX(layout->multisets.most, copies);
  }
  double rows = 1;
  for (Digit *digit = layout->digits + layout->digit_count; digit-- > layout->digits;) {
    digit->weight = (gsize)MIN(rows + 0.5, SLAB_MAX_BYTES);
    rows *= multiset_estimate(layout->multisets.n, digit->copies);
  }
  return rows;
}

/* Works out which lists of moves the turns need. */
static void sort_turns(Sweeper *sweeper) {
  TileRun *run = &sweeper->run;
  const Tables *tables = run->tables;
  run->may_stick = sweeper->moves_alone = sweeper->moves_together = sweeper->passing = 0;
  for (guint turn = 0; turn < run->rules->turn_count; turn++) {
    const TurnRule *rule = &tables->turns[turn];
    gboolean may_stick = TRUE;
    EACH_BIT (piece, rule->steps) may_stick &= piece_may_stick(tables, piece);
    if (may_stick && tables_mind_sticking(tables, turn)) run->may_stick |= bit_of(turn);
    if (rule->together) sweeper->moves_together |= rule->steps;
    if (!rule->together || run->may_stick >> turn & 1) sweeper->moves_alone |= rule->steps;
    if (!rule->together && may_stick && rule->if_stuck == GAME_GOES_ON)
      sweeper->passing |= bit_of(turn);
  }
}

static void estimate_costs(Sweeper *sweeper) {
  const Tables *tables = sweeper->run.tables;
  const Shape *shape = sweeper->run.layout.shapes;
  sweeper->credit = 0;
  for (guint turn = 0; turn < tables->rules->turn_count; turn++) {
    double single = 0, joint = 1; /* the moves of one copy, and of all at once */
    EACH_BIT (piece, tables->turns[turn].steps) {
      const Step *step = &tables->steps[piece];
      double degree = (double)step->edges.first[tables->n] / tables->n + step->stays;
      for (guint copy = 0; copy < tables->rules->fields[piece].width; copy++)
        single += degree, joint *= degree;
    }
    double edges = tables->turns[turn].together ? joint : single;
    sweeper->sweep_cost[turn] = (double)shape->words * (SWEEP_WORD + SWEEP_EDGE * single);
    sweeper->gain_cost[turn] = GAIN_WORD + GAIN_EDGE * edges;
    sweeper->credit += (double)shape->words * SEED_WORD + (double)shape->rows * edges * BUILD_EDGE;
  }
}

/* Each peer should have a strip. If a team moves in stages, whose memory goes by the strip, two. */
static guint choose_segment_bytes(const Sweeper *sweeper) {
  const Layout *layout = &sweeper->run.layout;
  gsize strips = layout->deal.count;
  for (const Digit *digit = layout->digits; digit < layout->digits + layout->digit_count; digit++)
    if (digit->copies > 1 && has_field(sweeper->moves_together, digit->piece))
      strips = 2 * (gsize)layout->deal.count;
  guint bytes = WHOLE_WORD;
  while (layout->deal.count > 1 && bytes > 1 &&
         words_for(layout->columns * WHOLE_WORD / bytes) < strips)
    bytes /= 2;
  return bytes;
}

gboolean sweeper_init(Sweeper *sweeper, Tables *tables, const SweepPlan *plan, gboolean may_abandon,
                      GError **error) {
  static const Method method = {lay_out, prepare, begin_pass, find_movable,
                                seed,    advance, count,      NULL};
  TileRun *run = &sweeper->run;
  Layout *layout = &run->layout;
  run->tables = tables;
  run->rules = tables->rules;
  run->method = &method;
  run->product = NULL;
  double rows = arrange_digits(layout, tables, plan);
  double least =
      rows * (double)words_for(layout->columns) * sizeof(Word) * 2 * run->rules->turn_count;
  if (least >= SLAB_MAX_BYTES) return tables_afford(tables, least, TILE_SOLVER, error);

  gsize row_count = (gsize)(rows + 0.5);
  sort_turns(sweeper);
  layout->shapes[0] = table_is_narrow(layout->columns, row_count)
                          ? shape_new(layout->deal, row_count, layout->columns, LANES, WHOLE_WORD)
                          : shape_new(layout->deal, row_count, layout->columns, BLOCK_ROWS,
                                      choose_segment_bytes(sweeper));
  if ((sweeper->may_abandon = may_abandon)) estimate_costs(sweeper);
  return TRUE;
}
