/* Lowers the rules to tables. The predicates are written twice: once to measure them, and then into
 * one block of memory, so that a tiny game costs one allocation. */
#define READS_KEYWORDS /* see tables.h */
#include "base/error.h"
#include "game/ending.h"
#include "game/memo.h"
#include "game/placement.h"
#include "tables/block.h"
#include "tables/multiset.h"

#define MOST_NODES 1000000
#define SLOW_QUESTIONS 1000000
/* Few values of a variable are usually reached, so a table that names one is kept shorter. */
#define DENSE_BITS 30
#define DENSE_BITS_WITH_VARIABLE 28

typedef struct {
  Tables *tables;
  Word *sets; /* NULL while measuring */
  gsize set_words;
  SlotSet in_view[MAX_SLOTS]; /* by piece: its slots, or the one that P.every is looking at */
} Lowering;

/* Returns the node's number. */
static gsize add_node(Lowering *lowering, Predicate node) {
  Tables *tables = lowering->tables;
  node.size = 1;
  node.scratch = tables->scratch_words;
  tables->scratch_words += block_node_words(&node, tables->n);
  tables->kinds |= 1u << node.kind;
  tables->floods |= node.distance > 0;
  if (tables->nodes) tables->nodes[tables->node_count] = node;
  return tables->node_count++;
}

/* Makes the nodes that were added since `parent` its subtree. */
static void close_node(Lowering *lowering, gsize parent) {
  Tables *tables = lowering->tables;
  if (tables->nodes) tables->nodes[parent].size = tables->node_count - parent;
}

static void add_in(Lowering *lowering, SlotSet slots, VertexList members) {
  Word *set = lowering->sets ? lowering->sets + lowering->set_words : NULL;
  for (guint32 i = 0; set && i < members.count; i++) set_bit(set, members.items[i]);
  lowering->set_words += words_for(lowering->tables->n + (gsize)1);
  add_node(lowering,
           (Predicate){.kind = PREDICATE_IN,
                       .slots = slots,
                       .set = set,
                       .only = members.count == 1 ? members.items[0] : PURSUIT_NO_VERTEX});
}

static TurnSet turns_of(const Rules *rules, guint player) {
  TurnSet turns = 0;
  for (guint turn = 0; turn < rules->turn_count; turn++)
    turns |= (TurnSet)(rules->turns[turn].player == player) << turn;
  return turns;
}

/* Copies that are off the board come last in their team. */
static void add_fewer(Lowering *lowering, const Field *piece, guint32 count) {
  Vertex off = lowering->tables->n;
  if (count == 0 || count > piece->width)
    add_node(lowering, (Predicate){.kind = count ? PREDICATE_ALL : PREDICATE_ANY});
  else
    add_in(lowering, bit_of(piece->slot + count - 1), (VertexList){&off, 1});
}

static void add_empty(Lowering *lowering, VertexList vertices) {
  gsize parent = add_node(lowering, (Predicate){.kind = PREDICATE_ANY, .negated = TRUE});
  for (guint piece = 0; piece < lowering->tables->rules->piece_count; piece++)
    add_in(lowering, tables_slots(lowering->tables, bit_of(piece)), vertices);
  close_node(lowering, parent);
}

static void add_condition(Lowering *lowering, const Condition *condition);

static void add_every(Lowering *lowering, const Condition *every) {
  gsize parent = add_node(lowering, (Predicate){.kind = PREDICATE_ALL});
  SlotSet outer = lowering->in_view[every->a];
  EACH_BIT (slot, tables_slots(lowering->tables, bit_of(every->a))) {
    lowering->in_view[every->a] = bit_of(slot);
    if (lowering->tables->node_count <= MOST_NODES) add_condition(lowering, &every->parts[0]);
  }
  lowering->in_view[every->a] = outer;
  close_node(lowering, parent);
}

static void add_combination(Lowering *lowering, const Condition *condition) {
  Predicate node = {.kind = condition->kind == CONDITION_ALL ? PREDICATE_ALL : PREDICATE_ANY,
                    .negated = condition->kind == CONDITION_NONE};
  gsize parent = add_node(lowering, node);
  for (guint i = 0; i < condition->part_count; i++) add_condition(lowering, &condition->parts[i]);
  close_node(lowering, parent);
}

/* A copy that P.every is looking at is compared with all its teammates. */
static void add_near(Lowering *lowering, guint a, guint b, guint32 distance) {
  SlotSet others = a == b ? tables_slots(lowering->tables, bit_of(b)) : lowering->in_view[b];
  add_node(lowering, (Predicate){.kind = PREDICATE_NEAR,
                                 .slots = lowering->in_view[a],
                                 .others = others,
                                 .distance = distance});
}

static void add_test(Lowering *lowering, const Condition *test) {
  Tables *tables = lowering->tables;
  gboolean calls_lua = test->kind == CONDITION_TEST;
  gsize number = calls_lua ? (gsize)test->function - 1 : tables->truth_table_count++;
  TruthTable *table = tables->nodes ? &tables->truth_tables[number] : NULL;
  if (table) table->test = test, table->calls_lua = calls_lua;
  if (calls_lua && tables_count_values(tables, test->names) > SLOW_QUESTIONS)
    tables->slow_test = test->where;
  tables->has_attacks |= test->kind == CONDITION_ATTACKS;
  add_node(lowering, (Predicate){.kind = PREDICATE_TABLE,
                                 .slots = tables_slots(tables, test->names),
                                 .table = table});
}

static void add_condition(Lowering *lowering, const Condition *condition) {
  const Rules *rules = lowering->tables->rules;
  switch (condition->kind) {
  case CONDITION_AT:
    add_in(lowering, lowering->in_view[condition->a], condition->vertices);
    break;
  case CONDITION_MEET:
    add_near(lowering, condition->a, condition->b, 0);
    break;
  case CONDITION_WITHIN:
    add_near(lowering, condition->a, condition->b, condition->distance);
    break;
  case CONDITION_ANY:
  case CONDITION_ALL:
  case CONDITION_NONE:
    add_combination(lowering, condition);
    break;
  case CONDITION_EVERY:
    add_every(lowering, condition);
    break;
  case CONDITION_EMPTY:
    add_empty(lowering, condition->vertices);
    break;
  case CONDITION_HAS:
  case CONDITION_ATTACKS:
  case CONDITION_TEST:
    add_test(lowering, condition);
    break;
  case CONDITION_TURN:
  case CONDITION_STUCK:
    add_node(lowering, (Predicate){.kind = condition->kind == CONDITION_TURN ? PREDICATE_TURN
                                                                             : PREDICATE_STUCK,
                                   .turns = turns_of(rules, condition->player)});
    break;
  case CONDITION_FEWER:
    if (condition->a < rules->piece_count)
      add_fewer(lowering, &rules->fields[condition->a], condition->count);
    else
      add_test(lowering, condition);
    break;
  }
}

static void add_illegal(Lowering *lowering) {
  Tables *tables = lowering->tables;
  gsize parent = add_node(lowering, (Predicate){.kind = PREDICATE_ANY});
  for (guint piece = 0; piece < tables->rules->piece_count; piece++) {
    VertexList forbid = tables->rules->fields[piece].forbid;
    if (forbid.count) add_in(lowering, lowering->in_view[piece], forbid);
    EACH_BIT (other, tables->excludes[piece] & ~lowest_bits(piece))
      add_near(lowering, piece, other, 0);
  }
  close_node(lowering, parent);
}

static void add_predicates(Lowering *lowering) {
  Tables *tables = lowering->tables;
  tables->node_count = tables->scratch_words = lowering->set_words = 0;
  tables->truth_table_count = tables->rules->function_count;
  tables->illegal = tables->nodes;
  add_illegal(lowering);
  if (tables->rules->illegal)
    add_condition(lowering, tables->rules->illegal); /* for symmetries to preserve */
  for (guint i = 0; i < tables->terminal_count; i++) {
    const Ending *ending = &tables->rules->endings[i];
    if (tables->nodes)
      tables->terminals[i] = (Terminal){ending->winner, tables->nodes + tables->node_count};
    add_condition(lowering, &ending->condition);
  }
  if (!tables->rules->seen) return;
  if (tables->nodes) tables->seen = tables->nodes + tables->node_count;
  add_condition(lowering, tables->rules->seen);
}

static gboolean lower_truth_table(Tables *tables, TruthTable *table, GError **error) {
  if (!table->test) return TRUE;
  key_format_init(&table->format, tables->game, table->test->names, 1);
  if (!table->calls_lua) return TRUE;
  gboolean names_variable = (Word)table->test->names >> tables->rules->piece_count != 0;
  if (table->format.bits > (names_variable ? DENSE_BITS_WITH_VARIABLE : DENSE_BITS)) return TRUE;
  gsize bytes = truth_bytes(&table->format);
  return bytes > tables->game->context->memory / 4 ||
         (table->answers = region_new(&tables->memory, guint8, bytes, error));
}

static gboolean is_reversible(const PursuitGame *game, guint piece) {
  Adjacency edges = game->steps[piece].table;
  for (Vertex from = 0; edges.first && from < game->graph->n; from++)
    for (guint32 e = edges.first[from]; e < edges.first[from + 1]; e++)
      if (!vertex_list_has(adjacent(edges, edges.next[e]), from) &&
          !vertex_list_has(game->rules->fields[piece].forbid, from))
        return FALSE;
  return TRUE;
}

/* The part of a piece's step that depends on the graph. */
static void lower_moves(Step *step, const PursuitGame *game) {
  guint piece = step->piece;
  const Field *field = &game->rules->fields[piece];
  step->edges = game->steps[piece].table;
  step->hops = game->steps[piece].speed;
  step->reads = field->sees | field->bars | game_guard_reads(game, piece) |
                (step->hops > 1 ? step->blockers : 0);
  step->is_reversible = step->hops > 1 && is_reversible(game, piece);
  if (field->bars) step->edges = (Adjacency){NULL, NULL};
  if (field->moves != MOVES_TOWARD) return;

  step->reads |= bit_of(field->toward);
  if (step->edges.first && field->toward != piece && game->rules->fields[field->toward].width == 1)
    step->target = (int)field->toward;
  else
    step->edges = (Adjacency){NULL, NULL};
}

static Step lower_piece(const PursuitGame *game, guint piece) {
  const Field *field = &game->rules->fields[piece];
  Step step = {.name = field->about.name,
               .where = field->where,
               .piece = (int)piece,
               .pieces_seen = field->sees & lowest_bits(game->rules->piece_count),
               .blockers = field->copies == 1 ? field->avoid & ~bit_of(piece) : field->avoid,
               .victims = field->takes,
               .priced = game->rules->score == SCORE_COST || field->wanders,
               .target = NO_PIECE,
               .stays = field->stay,
               .watched = NO_PIECE};
  lower_moves(&step, game);
  return step;
}

static Step lower_action(const PursuitGame *game, guint turn) {
  const Rules *rules = game->rules;
  return (Step){.name = "an action",
                .where = rules->turns[turn].where,
                .piece = NO_PIECE,
                .turn = turn,
                .reads = rules->turns[turn].sees | game_guard_reads(game, ACTION_SOURCE(turn)),
                .pieces_seen = rules->turns[turn].sees & lowest_bits(rules->piece_count),
                .priced = rules->score == SCORE_COST,
                .hops = 1,
                .target = NO_PIECE,
                .watched = NO_PIECE};
}

static void lower_turns(Tables *tables) {
  const Rules *rules = tables->rules;
  for (; tables->step_count < rules->piece_count; tables->step_count++)
    tables->steps[tables->step_count] = lower_piece(tables->game, tables->step_count);
  for (guint t = 0; t < rules->turn_count; t++) {
    const Turn *turn = &rules->turns[t];
    TurnRule *rule = &tables->turns[t];
    *rule = (TurnRule){
        turn->player, turn->movers, turn->kind == TURN_ALL && turn->movers & tables->teams,
        rules->stuck == STUCK_PASS ? GAME_GOES_ON : (int)stuck_winner(rules, turn->player),
        turn->is_random};
    if (!turn->function) continue;
    rule->steps |= bit_of(tables->step_count);
    tables->steps[tables->step_count++] = lower_action(tables->game, t);
  }
}

static void lower_pieces(Tables *tables, Lowering *lowering) {
  const Rules *rules = tables->rules;
  for (guint piece = 0; piece < rules->piece_count; piece++) {
    tables->piece_slots |= lowering->in_view[piece] = tables_slots(tables, bit_of(piece));
    tables->teams |= (FieldSet)(rules->fields[piece].copies > 1) << piece;
    EACH_BIT (other, rules->fields[piece].avoid)
      tables->excludes[piece] |= (FieldSet)pieces_exclude(rules, piece, other) << other;
  }
  tables->may_be_off = rules_may_be_off(rules);
}

static gboolean allocate(Tables *tables, Lowering *lowering, GError **error) {
  const Rules *rules = tables->rules;
  if (tables->node_count > MOST_NODES)
    return fail_with(error, PURSUIT_ERROR_LIMIT,
                     "the endings have over %d conditions, counting each copy of a P.every",
                     MOST_NODES);
  gsize steps = rules->piece_count;
  for (guint t = 0; t < rules->turn_count; t++) steps += rules->turns[t].function != 0;
  gsize bytes = steps * sizeof(Step) + tables->node_count * sizeof(Predicate) +
                rules->ending_count * sizeof(Terminal) +
                tables->truth_table_count * sizeof(TruthTable) + lowering->set_words * sizeof(Word);
  if (!(tables->steps = region_new0(&tables->memory, (double)bytes, error))) return FALSE;
  tables->nodes = (Predicate *)(tables->steps + steps);
  tables->terminals = (Terminal *)(tables->nodes + tables->node_count);
  tables->truth_tables = (TruthTable *)(tables->terminals + rules->ending_count);
  lowering->sets = (Word *)(tables->truth_tables + tables->truth_table_count);
  return TRUE;
}

static gboolean is_slow(const Tables *tables, const Step *step) {
  const Rules *rules = tables->rules;
  FieldSet seen =
      step->piece == NO_PIECE ? rules->turns[step->turn].sees : rules->fields[step->piece].sees;
  return tables_count_values(tables, seen) > SLOW_QUESTIONS;
}

gboolean tables_lower(Tables *tables, PursuitGame *game, GError **error) {
  const Rules *rules = game->rules;
  *tables =
      (Tables){.game = game,
               .rules = rules,
               .n = game->graph->n,
               .has_costs = rules->score == SCORE_COST,
               .is_guarded = game_findings(game) > 0,
               .needs_interpreter = rules->illegal || rules->packed || game_needs_interpreter(game),
               .terminal_count = rules->ending_count,
               .hidden = rules->hidden,
               .signal = rules->signal,
               .memory = region_for(game->context, "the table of moves"),
               .activity = "listing the positions"};
  workers_init(&tables->workers, game);
  Lowering lowering = {.tables = tables};
  lower_pieces(tables, &lowering);
  add_predicates(&lowering);
  if (!allocate(tables, &lowering, error)) return FALSE;
  add_predicates(&lowering);
  lower_turns(tables);
  for (guint i = 0; i < tables->step_count; i++) {
    tables->steps[i].entries.memory = region_like(&tables->memory);
    tables->steps[i].is_slow = is_slow(tables, &tables->steps[i]);
    tables->steps[i].findings = game_findings(game);
  }
  for (gsize i = 0; i < tables->truth_table_count; i++)
    if (!lower_truth_table(tables, &tables->truth_tables[i], error)) return FALSE;
  return TRUE;
}

void tables_change_game(Tables *tables, PursuitGame *game) {
  tables->game = tables->workers.game = game;
  for (guint piece = 0; piece < tables->rules->piece_count; piece++)
    lower_moves(&tables->steps[piece], game);
}

void tables_drop_entries(Tables *tables) {
  for (guint i = 0; i < tables->step_count; i++) step_clear(&tables->steps[i]);
}

void tables_clear(Tables *tables) {
  workers_clear(&tables->workers);
  tables_drop_entries(tables);
  region_clear(&tables->memory);
  g_clear_error(&tables->least_refusal);
}

gboolean tables_afford(Tables *tables, double bytes, const char *what, GError **error) {
  GError *refusal = NULL;
  if (context_afford(tables->game->context, bytes, what, &refusal)) {
    if (!tables->only_estimates) return TRUE;
    fail_with(&refusal, PURSUIT_ERROR_CANCELLED, "only an estimate was wanted");
  } else {
    bytes += (double)account_read(tables->game->context).held; /* as the refusal counts them */
  }
  if (!tables->least_refusal || bytes < tables->least_need) {
    g_clear_error(&tables->least_refusal);
    tables->least_refusal = g_error_copy(refusal);
    tables->least_need = bytes;
    tables->least_method = what;
  }
  g_propagate_error(error, refusal);
  return FALSE;
}

gboolean tables_give_up(Tables *tables, GError **error) {
  tables->gave_up = TRUE;
  return fail_with(error, PURSUIT_ERROR_LIMIT, "the solver gave up");
}

static double count_placements(const Tables *tables, guint piece) {
  guint copies = tables->rules->fields[piece].copies;
  gboolean may_be_off = has_field(tables->may_be_off, piece);
  if (!has_field(tables->excludes[piece], piece))
    return multiset_estimate(tables->n + may_be_off, copies);
  double count = 0;
  for (guint on = may_be_off ? 0 : copies; on <= copies; on++)
    count += subset_estimate(tables->n, on);
  return count;
}

double tables_count_values(const Tables *tables, FieldSet fields) {
  double count = 1;
  EACH_BIT (f, fields) {
    const Field *field = &tables->rules->fields[f];
    if (f < tables->rules->piece_count)
      count *= count_placements(tables, f);
    else if (field->about.kind == PURSUIT_FIELD_VARIABLE)
      count *= field->size;
    else
      for (guint flag = 0; flag < field->size; flag++) count *= 2;
  }
  return count;
}

gboolean tables_start_anywhere(const Tables *tables, guint piece) {
  const Field *field = &tables->rules->fields[piece];
  return field->chosen && !field->restricted && field->forbid.count == 0;
}

Word tables_may_start(const Tables *tables, guint slot, const guint32 *values, guint count) {
  const Field *field = &tables->rules->fields[field_of_slot(tables->rules, slot)];
  guint32 start = tables->rules->start.slots[slot];
  if (tables->piece_slots >> slot & 1) start = MIN(start, tables->n);
  Word found = 0;
  for (guint i = 0; i < count; i++) {
    gboolean may = !field->chosen
                       ? values[i] == start
                       : values[i] < tables->n && !vertex_list_has(field->forbid, values[i]) &&
                             (!field->restricted || vertex_list_has(field->choices, values[i]));
    found |= (Word)may << i;
  }
  return found;
}
