#include "solve/ranked/slice.h"

#include "base/memory.h"

#define ROWS_A_TASK 8192
#define FRESH_ROWS_FOR_THREADS 1024
/* Unmaking a joint move costs as much as trying this many rows. */
#define ROWS_AN_UNMADE_JOINT 32

static guint shift_of(const Board *board, const Ranks *ranks) {
  return ranks->team_width ? 0 : unit_shift(board->column != NO_PIECE, board->words);
}

static double unit_rows(const Board *board, const Ranks *ranks) {
  return (double)(MAX(ranks->team_width, 1) << shift_of(board, ranks));
}

static double count_units(const Board *board, const Ranks *ranks) {
  return ranks->rows / unit_rows(board, ranks) + 1;
}

double table_bit_bytes(const Board *board, const Ranks *ranks) {
  double rows = count_units(board, ranks) * unit_rows(board, ranks);
  return board->column == NO_PIECE ? rows / 8 : rows * (double)(board->words * sizeof(Word));
}

static gboolean is_read_later(const SliceSolver *solver, const MaterialTables *own) {
  return solver->keeps_all || own->last_reader > own->material->slice;
}

static gboolean may_pass(const SliceSolver *solver, const MaterialTables *own) {
  return solver->task.tables->turns[own->material->key.turn].if_stuck == GAME_GOES_ON;
}

MaterialNeeds material_needs(const SliceSolver *solver, const MaterialTables *own) {
  const Board *board = solver->task.board;
  if (material_is_over(own->material)) return (MaterialNeeds){0, 0};
  double bits = table_footprint(table_bit_bytes(board, own->ranks));
  gboolean is_read = is_read_later(solver, own), has_dues = FALSE;
  EACH_LINK (link, board, own->material) {
    const Material *target = &board->materials.items[link->target];
    has_dues |= target->slice != own->material->slice && target->result == GAME_GOES_ON;
  }
  double depths = (is_read && own->material->link_count) || has_dues
                      ? table_footprint(table_depth_bytes(board, own->ranks))
                      : 0;
  double unit_bytes = own->ranks->team_width ? 2 + sizeof(Word) : 2;
  return (MaterialNeeds){(4 + may_pass(solver, own)) * bits +
                             unit_bytes * count_units(board, own->ranks),
                         (is_read + !formula_is(own->material->illegal, FALSE)) * bits + depths};
}

static gpointer new_table(Region *memory, double bytes, GError **error) {
  gpointer table = region_table(memory, bytes, error);
  if (table) table_use_huge_pages(table, (gsize)bytes);
  return table;
}

/* Adds the bytes that a depth this large needs. */
static gboolean make_room_for(const SliceSolver *solver, MaterialTables *own, guint32 depth,
                              GError **error) {
  for (guint8 **bytes = own->depths[solver->task.goal]; depth; depth >>= 8, bytes++)
    if (!*bytes &&
        !(*bytes = new_table(&own->kept, table_depth_bytes(solver->task.board, own->ranks), error)))
      return FALSE;
  return TRUE;
}

static void add_routes(const SliceSolver *solver, MaterialTables *own, gboolean are_inner) {
  const Board *board = solver->task.board;
  FieldSet known = solver->known_off | material_pieces_off(board, own->material);
  EACH_LINK (link, board, own->material) {
    MaterialTables *target = &solver->all[link->target];
    if ((target->material->slice == own->material->slice) != are_inner) continue;
    own->routes[own->route_count++] =
        (Route){link->moves, target, .news = material_pieces_off(board, target->material) & ~known};
  }
}

static gboolean find_routes(const SliceSolver *solver, guint32 slice, GError **error) {
  const Board *board = solver->task.board;
  EACH_IN_SLICE (own, solver, slice) own->source_count = own->route_count = 0;
  EACH_IN_SLICE (own, solver, slice)
    EACH_LINK (link, board, own->material)
      if (board->materials.items[link->target].slice == slice)
        solver->all[link->target].source_count++;
  EACH_IN_SLICE (own, solver, slice) {
    if (!(own->routes =
              region_new(&own->work, Route, own->material->link_count + own->source_count, error)))
      return FALSE;
    add_routes(solver, own, TRUE);
    own->inner_count = own->route_count;
    add_routes(solver, own, FALSE);
    own->source_count = 0;
  }
  EACH_IN_SLICE (own, solver, slice)
    for (const Route *route = own->routes; route < own->routes + own->inner_count; route++)
      route->other->routes[route->other->route_count + route->other->source_count++] =
          (Route){route->moves, own, .news = 0};
  return TRUE;
}

/* Returns the bytes of its RunNotes. */
static gsize prepare_landings(Route *route, gboolean looks_back, const Ranks *ranks) {
  guint last = ranks->numbering->last;
  const Sieve *sieve = route->sieve = &route->moves->sieves[looks_back];
  const Lookup *lookup = sieve->lookups, *end = lookup + sieve->count;
  while (lookup < end && lookup->piece != last) lookup++;
  route->last_lookups = lookup;
  while (lookup < end && lookup->piece == last) lookup++;
  route->last_lookups_end = lookup;
  route->striding = route->other->ranks == ranks
                        ? (ranks->simple & ~ranks->numbering->board->teams) | SHIFTS_NOTHING
                        : 0;
  route->last_flip = route->other->ranks ? route->other->ranks->digits[last].flip : 0;
  return sizeof(RunNotes) + 2 * sieve->words * sizeof(Word) + route->moves->count * sizeof(Landing);
}

/* One material is worked on at a time, so they all share the workers' notes. */
static gboolean make_notes(SliceSolver *solver, guint32 slice, GError **error) {
  RankedTask *task = &solver->task;
  Region *memory = NULL;
  task->notes_bytes = 0;
  EACH_IN_SLICE (own, solver, slice) {
    gsize bytes = 0;
    for (guint i = 0; i < own->route_count + own->source_count; i++) {
      Route *route = &own->routes[i];
      route->notes_at = bytes;
      if (route->moves && route->moves->count)
        bytes += prepare_landings(route, i >= own->route_count, own->ranks);
    }
    task->notes_bytes = MAX(task->notes_bytes, round_up(bytes, CACHE_LINE));
    memory = &own->work;
  }
  return (task->notes = region_new(memory, char, task->notes_bytes * task->pool->size, error)) !=
         NULL;
}

static gboolean make_tables(const SliceSolver *solver, MaterialTables *own, GError **error) {
  const Board *board = solver->task.board;
  guint goal = solver->task.goal;
  double bits = table_bit_bytes(board, own->ranks), units = count_units(board, own->ranks);
  guint32 latest_exit = 0;
  for (guint i = own->inner_count; i < own->route_count; i++)
    if (own->routes[i].other->depths[goal][0])
      latest_exit = MAX(latest_exit, own->routes[i].other->deepest[goal] + 1);
  const MoveSet *moves = own->route_count == 1 && own->inner_count ? own->routes->moves : NULL;
  own->tries_rows =
      moves && !moves->count && moves->hops && moves->hops->sources &&
      solver->task.tables->turns[own->material->key.turn].player != goal_player(board->rules, goal);
  own->keeps_depths = solver->has_depths && is_read_later(solver, own);
  own->has_closed = own->has_passes = own->has_next = own->tries_all = FALSE;
  own->positions = own->fresh_rows = own->latest_due = own->deepest[goal] = 0;
  memset(own->dues, 0, sizeof own->dues);
  return (own->safe = new_table(&own->work, bits, error)) &&
         (own->closed = new_table(&own->work, bits, error)) &&
         (own->fresh = new_table(&own->work, bits, error)) &&
         (own->next = new_table(&own->work, bits, error)) &&
         (!may_pass(solver, own) || (own->passes = region_table(&own->work, bits, error))) &&
         (own->fresh_units = region_new(&own->work, guint8, units, error)) &&
         (own->next_units = region_new(&own->work, guint8, units, error)) &&
         (!own->ranks->team_width ||
          (own->row_dues = region_new(&own->work, Word, units, error))) &&
         (!is_read_later(solver, own) || (own->won[goal] = new_table(&own->kept, bits, error))) &&
         make_room_for(solver, own, latest_exit, error);
}

static gboolean run(SliceSolver *solver, PoolTask kernel, MaterialTables *own,
                    gboolean is_worth_threads, GError **error) {
  RankedTask *task = &solver->task;
  guint shift = shift_of(task->board, own->ranks);
  gsize row_words = MAX(own->ranks->team_width / WORD_BITS, task->board->words);
  task->own = own;
  pool_run(task->pool, kernel, task, (ranks_count_rows(own->ranks) + (1 << shift) - 1) >> shift,
           MAX(ROWS_A_TASK / row_words >> shift, 1), is_worth_threads && !task->board->asks);
  return pool_succeeded(task->pool, error) && context_check(task->pool->context, error);
}

static void take_aim(const RankedTask *task, Route *route, gboolean is_inner) {
  const MaterialTables *other = route->other;
  const Word *won = other->won[task->goal];
  route->any = (Aim){NULL, 0, other->legal};
  route->wins = is_inner ? (Aim){other->safe, ALL_BITS, other->legal} : (Aim){won, 0, NULL};
  route->escapes = is_inner ? (Aim){other->safe, 0, NULL} : (Aim){won, ALL_BITS, other->legal};
  gboolean is_over = material_is_over(other->material);
  route->may_win = is_over ? goal_includes(task->board->rules, task->goal, other->material->result)
                           : is_inner || won;
  route->may_escape = !is_over || !route->may_win;
}

static gboolean seed(SliceSolver *solver, guint32 slice, GError **error) {
  const Board *board = solver->task.board;
  solver->task.is_final = TRUE;
  EACH_IN_SLICE (own, solver, slice) {
    if (!make_tables(solver, own, error)) return FALSE;
    solver->task.is_final &= !own->inner_count && own->depths[solver->task.goal][0];
    if (own->legal || formula_is(own->material->illegal, FALSE)) continue;
    if (!(own->legal = new_table(&own->kept, table_bit_bytes(board, own->ranks), error)) ||
        !run(solver, solver->kernels->find_legal, own, TRUE, error))
      return FALSE;
  }
  EACH_IN_SLICE (own, solver, slice) {
    for (guint i = 0; i < own->route_count; i++)
      take_aim(&solver->task, &own->routes[i], i < own->inner_count);
    if (!run(solver, solver->kernels->seed, own, TRUE, error)) return FALSE;
  }
  return TRUE;
}

static void look_at_start(SliceSolver *solver, guint32 slice) {
  const MaterialTables *start = solver->start;
  const Board *board = solver->task.board;
  if (!start || start->material->slice != slice ||
      !position_bit(board, start->fresh, solver->start_row, solver->start_column))
    return;
  solver->start_depth =
      solver->task.is_final
          ? depth_at(start->depths[solver->task.goal],
                     solver->start_row * board_width(board) + solver->start_column)
          : solver->task.depth;
}

/* Sets `most_fresh` to the most fresh rows that a material had. */
static gboolean push(SliceSolver *solver, guint32 slice, guint64 *most_fresh, GError **error) {
  RankedTask *task = &solver->task;
  EACH_IN_SLICE (own, solver, slice) {
    *most_fresh = MAX(*most_fresh, own->fresh_rows);
    own->tries_all =
        is_joint(own) &&
        (double)own->routes->other->fresh_rows * ROWS_AN_UNMADE_JOINT > own->ranks->rows;
  }
  EACH_IN_SLICE (own, solver, slice) {
    if (!own->fresh_rows) continue;
    own->deepest[task->goal] = task->is_final ? own->latest_due : task->depth;
    if ((own->keeps_depths && !make_room_for(solver, own, task->depth, error)) ||
        !run(solver, solver->kernels->push, own, own->fresh_rows >= FRESH_ROWS_FOR_THREADS, error))
      return FALSE;
    for (guint i = 0; i < own->source_count; i++)
      own->routes[own->route_count + i].other->has_next = TRUE;
    own->fresh_rows = 0;
  }
  return TRUE;
}

/* Sets `goes_on` if anything is won at this depth, or may be later. */
static gboolean settle(SliceSolver *solver, guint32 slice, gboolean is_worth_threads,
                       gboolean *goes_on, GError **error) {
  guint32 depth = solver->task.depth;
  EACH_IN_SLICE (own, solver, slice) {
    gboolean has_dues = depth <= own->latest_due && has_bit(own->dues, depth % 256);
    if ((has_dues && !run(solver, solver->kernels->mark_due, own, TRUE, error)) ||
        ((has_dues || own->has_next) &&
         !run(solver, solver->kernels->settle, own, is_worth_threads || has_dues, error)))
      return FALSE;
    Word *spare = own->fresh;
    guint8 *spare_units = own->fresh_units;
    own->fresh = own->next, own->fresh_units = own->next_units;
    own->next = spare, own->next_units = spare_units;
    own->has_next = FALSE;
    *goes_on |= own->fresh_rows || depth < own->latest_due;
  }
  return TRUE;
}

static gboolean go_back(SliceSolver *solver, guint32 slice, GError **error) {
  RankedTask *task = &solver->task;
  for (gboolean goes_on = TRUE; goes_on;) {
    look_at_start(solver, slice);
    if (solver->stops_at_start && solver->start_depth != NEVER) return TRUE;
    task->goes_deeper = task->depth < task->deepest_wanted && !task->is_final;
    guint64 most_fresh = 0;
    if (!push(solver, slice, &most_fresh, error)) return FALSE;
    if (!task->goes_deeper) break;
    task->depth++;
    goes_on = FALSE;
    if (!settle(solver, slice, most_fresh >= FRESH_ROWS_FOR_THREADS || task->depth == 1, &goes_on,
                error))
      return FALSE;
    context_progress(task->pool->context, "solving the slices", slice, task->board->slice_count);
  }
  return TRUE;
}

void material_forget(MaterialTables *own) {
  region_clear(&own->kept);
  own->legal = NULL;
  memset(own->won, 0, sizeof own->won);
  memset(own->depths, 0, sizeof own->depths);
}

/* Frees what later slices do not need. */
static void tidy(const SliceSolver *solver, guint32 slice) {
  guint goal = solver->task.goal;
  EACH_IN_SLICE (own, solver, slice) {
    for (guint i = 0; !solver->keeps_all && i < own->route_count; i++)
      if (own->routes[i].other->last_reader <= slice) material_forget(own->routes[i].other);
    region_clear(&own->work);
    if (!is_read_later(solver, own)) material_forget(own);
    if (!own->reached[goal]) region_release(&own->kept, g_steal_pointer(&own->won[goal]));
    for (guint i = 0; i < DEPTH_BYTES && !own->deepest[goal]; i++)
      region_release(&own->kept, g_steal_pointer(&own->depths[goal][i]));
  }
}

gboolean slice_solve(SliceSolver *solver, guint32 slice, GError **error) {
  solver->task.depth = 0;
  if (!find_routes(solver, slice, error) || !make_notes(solver, slice, error) ||
      !seed(solver, slice, error) || !go_back(solver, slice, error))
    return FALSE;
  tidy(solver, slice);
  return TRUE;
}
