/* The driver. It takes the goals in turn, and for each the slices in order. */
#include "solve/ranked/ranked.h"

#include "solve/ranked/checkpoint.h"
#include "solve/ranked/store.h"
#include "tables/board/sieve.h"

#define WHAT "the explicit solver with ranks"
#define ROWS_WORTH_SYMMETRY 20000

/* Padding may add this factor to the rows, or this many. */
#define MOST_PADDING 1.5
#define FREE_PADDING 0x1p24

static gboolean runs_fast_kernels(const Board *board) {
#ifdef __x86_64__
  if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("bmi2")) return FALSE;
#endif
  return board->game->context->widest != VECTORS_PORTABLE;
}

static const RankedKernels *choose_kernels(const Numbering *numbering) {
  const Board *board = numbering->board;
  if (!runs_fast_kernels(board)) return &ranked_general;
  if (numbering->has_team) return &ranked_team;
  if (board->column == NO_PIECE) return board->words == 1 ? &ranked_single : &ranked_general;
  return board->words == 1   ? &ranked_columns1
         : board->words == 2 ? &ranked_columns2
         : board->words == 4 ? &ranked_columns4
                             : &ranked_general;
}

#define EACH_MATERIAL(own, self)                                                                   \
  for (MaterialTables *own = (self)->all; own < (self)->all + (self)->board.materials.count; own++)

/* Materials with the same pieces share their ranks. Returns all their rows, or -1 on failure. */
static double number_rows(RankedStore *self, const BoardGroup *group, int team, GError **error) {
  const Board *board = &self->board;
  Region *memory = &self->store.memory;
  g_auto(Interner) counts = {.memory = region_like(memory)};
  g_autoptr(GPtrArray) ranks = g_ptr_array_new();
  const Field *last = &board->rules->fields[board->rules->piece_count - 1];
  double rows = 0;
  if (!numbering_init(&self->numbering, board, group, team, memory, error)) return -1;
  EACH_MATERIAL (own, self) {
    if (material_is_over(own->material)) continue;
    guint32 number =
        interner_add(&counts, own->material->key.slots, (last->slot + 1) * sizeof(guint32), error);
    if (number == ranks->len)
      g_ptr_array_add(ranks, ranks_new(&self->numbering, own->material, memory, error));
    if (number == NO_NUMBER || !(own->ranks = ranks->pdata[number])) return -1;
    rows += own->ranks->rows;
  }
  return rows;
}

static gboolean team_fits(const RankedStore *self) {
  EACH_MATERIAL (own, self)
    if (own->ranks && own->ranks->team_width > MOST_TEAM_WORDS * WORD_BITS) return FALSE;
  return TRUE;
}

/* Renumbers the `rows` with a column team, if the board has no column piece and a team will do. */
static gboolean number_with_team(RankedStore *self, const BoardGroup *group, double rows,
                                 GError **error) {
  const Board *board = &self->board;
  Numbering plain = self->numbering;
  if (board->column != NO_PIECE || board->words > 1 || board->joint_teams || plain.count < 2 ||
      !runs_fast_kernels(board))
    return TRUE;
  for (guint i = plain.count; i-- > 0;) {
    double padded = number_rows(self, group, plain.order[i], error);
    if (padded < 0) return FALSE;
    if (team_fits(self) && padded <= MOST_PADDING * rows + FREE_PADDING) return TRUE;
  }
  return number_rows(self, group, NO_PIECE, error) >= 0;
}

static gboolean lay_out(RankedStore *self, Tables *tables, GError **error) {
  Board *board = &self->board;
  Region *memory = &self->store.memory;
  if (!(self->all = region_new(memory, MaterialTables, board->materials.count, error)))
    return FALSE;
  for (gsize i = 0; i < board->materials.count; i++)
    self->all[i] = (MaterialTables){&board->materials.items[i], .kept = region_like(memory),
                                    .work = region_like(memory)};
  for (gsize i = 0; i < board->links.count; i++) {
    const Link *link = &board->links.items[i];
    self->all[link->target].last_reader =
        MAX(self->all[link->target].last_reader, board->materials.items[link->source].slice);
  }

  double rows = number_rows(self, NULL, NO_PIECE, error);
  const PursuitContext *context = board->game->context;
  gboolean pays = context->symmetry == PURSUIT_SYMMETRY_AUTO &&
                  context->solver == PURSUIT_SOLVER_AUTO && rows >= ROWS_WORTH_SYMMETRY;
  BoardGroup *group = NULL;
  if (rows < 0 || ((pays || context->symmetry == PURSUIT_SYMMETRY_ON) &&
                   !board_group_find(board, tables, memory, &group, error)))
    return FALSE;
  if (group) rows = number_rows(self, group, NO_PIECE, error);
  return rows >= 0 && number_with_team(self, group, rows, error);
}

/* The most that the tables take at any one time. */
static double peak_bytes(const RankedStore *self, const SliceSolver *solver, guint goals) {
  const Board *board = &self->board;
  g_autofree double *freed_after = g_new0(double, board->slice_count);
  g_autoptr(GHashTable) orbits = g_hash_table_new(NULL, NULL);
  double held = 0, peak = 0;
  for (guint32 slice = 0; slice < board->slice_count; slice++) {
    for (guint32 i = board->slice_first[slice]; i < board->slice_first[slice + 1]; i++) {
      const MaterialTables *own = &self->all[board->by_slice[i]];
      MaterialNeeds needs = material_needs(solver, own);
      held += needs.work + needs.kept * (solver->keeps_all ? goals : 1);
      if (own->ranks && g_hash_table_add(orbits, own->ranks->orbits))
        held += ranks_orbit_bytes(own->ranks);
      freed_after[slice] += needs.work;
      if (!solver->keeps_all) freed_after[MAX(slice, own->last_reader)] += needs.kept;
    }
    peak = MAX(peak, held);
    held -= freed_after[slice];
  }
  return peak;
}

/* Lists the goals that some ending serves. The winner of endless play comes last: what the other
 * cannot win is that player's anyway, so that goal is needed only for its depths. If that is a
 * draw, a player who wins only by leaving the other stuck comes first: few positions are stuck, so
 * that goal is cheap unless it is likely to settle the start. */
static guint list_goals(const Tables *tables, guint goals[GOAL_COUNT]) {
  const Rules *rules = tables->rules;
  Word results = 0;
  for (guint i = 0; i < tables->terminal_count; i++) results |= bit_of(tables->terminals[i].winner);
  guint count = 0, first = rules->endless == PURSUIT_DRAW
                               ? has_bit(&results, 0) && !has_bit(&results, 1)
                               : rules->endless == 0;
  for (guint turn = 0; turn < rules->turn_count; turn++)
    if (tables->turns[turn].if_stuck != GAME_GOES_ON || rules->illegal)
      results |= bit_of(turn_result_without_move(&tables->turns[turn]));
  const guint order[GOAL_COUNT] = {first, GOAL_ESCAPE, 1 - first};
  for (guint i = 0; i < GOAL_COUNT; i++)
    if (order[i] == GOAL_ESCAPE ? goal_exists(rules, GOAL_ESCAPE) : has_bit(&results, order[i]))
      goals[count++] = order[i];
  if (!count) goals[count++] = first; /* one pass must count the positions */
  return count;
}

static guint drop_goals(guint goals[GOAL_COUNT], guint count, guint dropped) {
  guint kept = 0;
  for (guint i = 0; i < count; i++)
    if (!has_field(dropped, goals[i])) goals[kept++] = goals[i];
  return kept;
}

static gboolean solve_goal(RankedStore *self, SliceSolver *solver, Checkpoint *checkpoint,
                           GError **error) {
  const Board *board = &self->board;
  guint goal = solver->task.goal;
  solver->start_depth = NEVER;
  for (guint32 slice = 0;
       slice < board->slice_count && !(solver->stops_at_start && solver->start_depth != NEVER);
       slice++) {
    MaterialTables *own = &self->all[board->by_slice[board->slice_first[slice]]];
    if (own->ranks && !checkpoint_solve(checkpoint, solver, slice, error)) return FALSE;
    if (own->ranks || !goal_includes(board->rules, goal, own->material->result)) continue;
    own->reached[goal] = own->positions;
    if (own == solver->start) solver->start_depth = 0;
  }
  return TRUE;
}

/* Without tables to look it up in afterwards, it follows the start as it goes. */
static gboolean solve_goals(RankedStore *self, SliceSolver *solver, const guint *goals, guint count,
                            const char *digest, GError **error) {
  const Rules *rules = self->board.rules;
  g_auto(Checkpoint) checkpoint;
  checkpoint_init(&checkpoint, solver, digest);
  Depths start = NO_DEPTHS;
  if (!solver->keeps_all) {
    solver->start = &self->all[board_find(&self->board, &rules->start)];
    if (solver->start->ranks)
      ranked_store_find(solver->start, &rules->start, &solver->start_row, &solver->start_column);
  }
  for (const guint *goal = goals; goal < goals + count; goal++) {
    gboolean wants_start = solver->start != NULL;
    if (!wants_start && !solver->keeps_all && (!self->store.is_complete || *goal == rules->endless))
      break;
    solver->task.goal = *goal;
    solver->has_depths = wants_start || solver->keeps_all || rules->limit != NO_LIMIT;
    if (!solve_goal(self, solver, &checkpoint, error)) return FALSE;
    if ((start.of[*goal] = solver->start_depth) != NEVER) solver->start = NULL;
  }
  self->store.has_values = solver->keeps_all;
  self->store.has_start = !solver->keeps_all;
  value_set_from_depths(&self->store.start, rules, &start, 0);
  self->store.placed = rules->start;
  return TRUE;
}

/* A material counts only if its missing pieces can really go off. */
static void count_positions(RankedStore *self, FieldSet known_off) {
  Store *store = &self->store;
  for (store->may_be_off = ~known_off; store->may_be_off != known_off;) {
    store->may_be_off = known_off;
    EACH_MATERIAL (own, self)
      if (!(material_pieces_off(&self->board, own->material) & ~known_off))
        known_off |= own->puts_off;
  }
  EACH_MATERIAL (own, self) {
    if (material_pieces_off(&self->board, own->material) & ~known_off) continue;
    store->is_uncountable |=
        __builtin_add_overflow(store->positions, own->positions, &store->positions) ||
        store->positions == G_MAXUINT64;
    for (guint goal = 0; goal < GOAL_COUNT; goal++) store->reached[goal] += own->reached[goal];
  }
}

static gboolean prepare(RankedStore *self, SliceSolver *solver, GError **error) {
  Board *board = &self->board;
  EACH_MATERIAL (own, self)
    if (own->ranks && !ranks_prepare(own->ranks, &self->store.memory, error)) return FALSE;
  RankedTask *task = &solver->task;
  task->scratch_bytes = self->numbering.has_team ? team_scratch_bytes(&self->numbering)
                        : board->joint_teams     ? joint_scratch_bytes(board)
                                                 : sizeof(Word);
  return numbering_prepare(&self->numbering, &self->store.memory, error) &&
         team_prepare(&self->numbering, &board->moves_memory, error) &&
         sieves_build(board, error) &&
         (task->scratch = region_new0(&board->moves_memory,
                                      (double)task->scratch_bytes * task->pool->size, error));
}

Store *ranked_solve(Tables *tables, const Problem *problem, GError **error) {
  const Rules *rules = tables->rules;
  RankedStore *self = ranked_store_new(tables->game, WHAT);
  g_autoptr(Store) store = &self->store;
  Board *board = &self->board;
  store->is_complete = !problem->root;
  if (!board_lower(board, tables, problem->root, error) || !lay_out(self, tables, error) ||
      !ranked_store_count(self, error))
    return NULL;

  gboolean keeps_all = problem->keeps_depths || placement_next(rules, &rules->start) != ALL_PLACED;
  SliceSolver solver = {
      {board, tables, &tables->workers.pool, .deepest_wanted = MIN(rules->limit, G_MAXINT32)},
      choose_kernels(&self->numbering),
      self->all,
      .keeps_all = keeps_all,
      .known_off = problem->root ? ~(FieldSet)0 : tables->may_be_off,
      .stops_at_start = problem->root && !keeps_all};
  guint goals[GOAL_COUNT], goal_count = list_goals(tables, goals);
  if (solver.stops_at_start) goal_count = drop_goals(goals, goal_count, problem->lost_goals);
  tables->positions = 0;
  EACH_MATERIAL (own, self) tables->positions += (double)own->positions;
  if (!tables_afford(tables, peak_bytes(self, &solver, goal_count), WHAT, error) ||
      !prepare(self, &solver, error) ||
      !solve_goals(self, &solver, goals, goal_count, problem->digest, error))
    return NULL;
  if (store->is_complete) count_positions(self, tables->may_be_off);
  store->board_group = self->numbering.group;
  board_drop_moves(board);
  return g_steal_pointer(&store);
}
