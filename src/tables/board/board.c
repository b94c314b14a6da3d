/* Finds a game's materials, lowers each, and orders them in slices. */
#include "base/error.h"
#include "base/sparse.h"
#include "game/memo.h"
#include "tables/board/lowering.h"

#define WHAT "the patterns of the moves"
#define MOST_MATERIALS (1 << 16)
#define LEAST_COLUMNS 4

static FieldSet joint_teams(const Tables *tables) {
  FieldSet teams = 0;
  for (guint turn = 0; turn < tables->rules->turn_count; turn++)
    if (tables->turns[turn].together) teams |= tables->turns[turn].steps;
  return teams;
}

static gboolean piece_suits(const Tables *tables, guint piece) {
  const Field *field = &tables->rules->fields[piece];
  const Step *step = &tables->steps[piece];
  if (has_field(joint_teams(tables), piece) &&
      (!step_is_fixed(step) || step->victims || field->is_packed))
    return FALSE;
  return (field->copies == 1 || has_field(field->avoid, piece)) && step->hops == 1 &&
         field->moves != MOVES_TOWARD;
}

gboolean board_suits(const Tables *tables) {
  const Rules *rules = tables->rules;
  for (const Step *step = tables->steps; step < tables->steps + tables->step_count; step++)
    if (step->pieces_seen || (step->piece != NO_PIECE && !piece_suits(tables, step->piece)))
      return FALSE;
  return !rules->has_chance && !rules->hidden && !tables->has_costs && !rules->sets &&
         rules->piece_count > 0 && rules->piece_count <= MOST_BOARD_PIECES &&
         words_for(tables->n) <= MOST_BOARD_WORDS &&
         count_bits(tables->teams) * (tables->n / 8 + 1) + rules->piece_count <= MOST_LOOKUPS;
}

/* The best has plain moves, which go a whole row at a time, and stays on the board. */
int board_column(const Tables *tables) {
  int column = NO_PIECE, best = 0;
  EACH_BIT (piece, lowest_bits(tables->rules->piece_count) & ~(Word)tables->teams) {
    gint64 room = tables->n;
    EACH_BIT (other, tables->excludes[piece] & ~bit_of(piece))
      room -= tables->rules->fields[other].copies;
    int merit = 2 * step_is_fixed(&tables->steps[piece]) + !has_field(tables->may_be_off, piece);
    if (room >= LEAST_COLUMNS && merit >= best) column = (int)piece, best = merit;
  }
  return column;
}

void lowering_give_up(Lowering *lowering) {
  if (!lowering->error)
    fail_with(&lowering->error, PURSUIT_ERROR_LIMIT, "the moves do not fit patterns");
}

static guint32 add_material(Board *board, const State *key, GError **error) {
  guint32 number = interner_add(&board->keys, key, sizeof *key, error);
  if (number != board->materials.count) return number;
  if (number == MOST_MATERIALS) {
    fail_with(error, PURSUIT_ERROR_LIMIT,
              "the variables and the numbers of pieces have over %d values together",
              MOST_MATERIALS);
    return NO_NUMBER;
  }
  if (!list_append(&board->materials, (Material){.key = *key}, &board->memory, error))
    return NO_NUMBER;
  board->may_be_off |= material_pieces_off(board, &board->materials.items[number]);
  return number;
}

guint32 lowering_material(Lowering *lowering, const State *key) {
  return lowering->error ? NO_NUMBER : add_material(lowering->board, key, &lowering->error);
}

static State key_of(const Rules *rules, const State *state) {
  State key = {.turn = state->turn};
  for (const Field *field = rules->fields; field < rules->fields + rules->field_count; field++)
    if (field >= rules->fields + rules->piece_count)
      memcpy(&key.slots[field->slot], &state->slots[field->slot], field->width * sizeof *key.slots);
    else
      key.slots[field->slot] = state->slots[field->slot] == PURSUIT_NO_VERTEX
                                   ? field->copies
                                   : copies_on_board(field, state);
  return key;
}

gboolean material_holds(const Board *board, const Material *material, const State *state) {
  State key = key_of(board->rules, state);
  return state_compare(board->rules, &key, &material->key) == 0;
}

guint32 board_find(const Board *board, const State *state) {
  State key = key_of(board->rules, state);
  return interner_find(&board->keys, &key, sizeof key);
}

static void add_link(Lowering *lowering, guint32 source, guint32 target, MoveSet *moves) {
  Board *board = lowering->board;
  if (!lowering->error && list_append(&board->links, ((Link){source, target, moves}),
                                      &board->moves_memory, &lowering->error))
    lowering->material.link_count++;
}

static void add_joint_hops(Lowering *lowering, const Step *step, guint32 target, MoveItems *items) {
  guint32 n = lowering->board->n;
  if (lowering->error ||
      !list_reserve(items, step->edges.first[n] + (gsize)n, &lowering->scratch, &lowering->error))
    return;
  g_assert(items->items);
  for (Vertex from = 0; from < n; from++) {
    guint64 start = (image_of(lowering, from) + (guint64)1) << 32;
    VertexList next = adjacent(step->edges, from);
    if (tables_forbid(lowering->tables, step->piece, from)) continue;
    if (step->stays) list_push(items, (MoveItem){target, start | image_of(lowering, from)});
    for (guint32 i = 0; i < next.count; i++)
      list_push(items, (MoveItem){target, start | image_of(lowering, next.items[i])});
  }
}

static void add_links(Lowering *lowering, guint32 source) {
  const Board *board = lowering->board;
  const TurnRule *rule = &lowering->tables->turns[lowering->state.turn];
  State unchanged = lowering->material.key;
  unchanged.turn = next_turn(board->rules, unchanged.turn);
  MoveItems items = {0};
  Hops hops = {0};
  EACH_BIT (number, rule->steps) {
    const Step *step = &lowering->tables->steps[number];
    if (rule->together || (step->piece != NO_PIECE && step->piece == board->column))
      hops = (Hops){.piece = step->piece,
                    .blockers = step->blockers | step->victims,
                    .victims = step->victims};
    if (!rule->together)
      patterns_add(lowering, step->piece, FALSE, &items);
    else if (copies_in_play(lowering, step->piece))
      add_joint_hops(lowering, step, lowering_material(lowering, &unchanged), &items);
  }
  move_items_sort(&items);
  for (gsize begin = 0, end = 0; begin < items.count; begin = end) {
    while (end < items.count && items.items[end].target == items.items[begin].target) end++;
    add_link(lowering, source, items.items[begin].target,
             move_set_of(lowering, items.items + begin, end - begin, hops, rule->together));
  }
  if (rule->if_stuck == GAME_GOES_ON)
    add_link(lowering, source, lowering_material(lowering, &unchanged), NULL);
}

/* No ending after one that always holds is lowered, since it might be a fault. */
static void add_terminals(Lowering *lowering) {
  Material *material = &lowering->material;
  const Rules *rules = lowering->board->rules;
  gboolean may_end_sooner = FALSE, has_ended = FALSE;
  material->result = GAME_GOES_ON;
  for (guint i = 0; i < rules->ending_count; i++) {
    material->terminals[i] =
        has_ended ? formula_constant(FALSE) : formula_of(lowering, &rules->endings[i].condition);
    gboolean always = formula_is(material->terminals[i], TRUE);
    if (always && !may_end_sooner) material->result = (int)rules->endings[i].winner;
    has_ended |= always;
    may_end_sooner |= !formula_is(material->terminals[i], FALSE);
  }
}

/* Lowers material number `number` into `lowered`, and appends its links to the board's. */
static gboolean lower_material(Board *board, const Tables *tables, guint32 number,
                               const Point *images, Material *lowered, GError **error) {
  const Rules *rules = board->rules;
  Lowering lowering = {
      board,
      tables,
      images,
      {.key = board->materials.items[number].key, .first_link = board->links.count},
      .options = memo_options(board->game, 0),
      .scratch = region_like(&board->memory)};
  Material *material = &lowering.material;
  lowering.state = material_state(board, material);
  material->illegal =
      rules->illegal ? formula_of(&lowering, rules->illegal) : formula_constant(FALSE);
  if (!lowering.error && (material->terminals = region_new(&board->moves_memory, const Formula *,
                                                           rules->ending_count, &lowering.error))) {
    add_terminals(&lowering);
    if (material->result == GAME_GOES_ON) add_links(&lowering, number);
  }
  region_clear(&lowering.scratch);
  *lowered = *material;
  if (lowering.error) g_propagate_error(error, lowering.error);
  return !lowering.error;
}

typedef struct {
  Board *board;
  FieldSet off;
} MaterialLister;

/* Adds the state's variables with each turn, and each number of copies of the pieces in `off`. */
static gboolean add_every_count(const State *state, gpointer data, GError **error) {
  const MaterialLister *lister = data;
  const Rules *rules = lister->board->rules;
  State key = key_of(rules, state);
  for (gboolean has_more = TRUE; has_more;) {
    for (key.turn = 0; key.turn < rules->turn_count; key.turn++)
      if (add_material(lister->board, &key, error) == NO_NUMBER) return FALSE;
    has_more = FALSE;
    EACH_BIT (piece, lister->off) {
      guint32 *count = &key.slots[rules->fields[piece].slot];
      if ((has_more = *count > 0)) {
        --*count;
        break;
      }
      *count = rules->fields[piece].copies;
    }
  }
  return TRUE;
}

static gboolean add_every_material(Board *board, FieldSet off, GError **error) {
  const Rules *rules = board->rules;
  FieldSet pieces = lowest_bits(rules->piece_count);
  State unplaced = rules->start;
  EACH_BIT (piece, pieces) unplaced.slots[rules->fields[piece].slot] = PURSUIT_NO_VERTEX;
  return placement_each_value(board->game, lowest_bits(rules->field_count) & ~pieces, 0, &unplaced,
                              add_every_count, &(MaterialLister){board, off}, error);
}

static gboolean find_materials(Board *board, const Tables *tables, const State *root,
                               GError **error) {
  State key = root ? key_of(board->rules, root) : (State){{0}, 0};
  FieldSet listed = tables->may_be_off;
  if (root ? add_material(board, &key, error) == NO_NUMBER
           : !add_every_material(board, listed, error))
    return FALSE;
  for (guint32 number = 0; number < board->materials.count; number++) {
    Material lowered;
    if (!lower_material(board, tables, number, NULL, &lowered, error)) return FALSE;
    board->materials.items[number] = lowered;
    if (!root && board->may_be_off & ~listed &&
        !add_every_material(board, listed = board->may_be_off, error))
      return FALSE;
  }
  return TRUE;
}

/* The slices are the strong components of the links, which a block triangular form puts in order.
 */
static gboolean find_slices(Board *board, GError **error) {
  guint32 count = board->materials.count;
  g_auto(Region) scratch = region_like(&board->memory);
  cs_di links = {.nzmax = (int)board->links.count, .m = (int)count, .n = (int)count, .nz = -1};
  if (!(links.p = region_new(&scratch, int, count + 1, error)) ||
      !(links.i = region_new(&scratch, int, board->links.count, error)) ||
      !(board->by_slice = region_new(&board->memory, guint32, count, error)) ||
      !(board->slice_first = region_new(&board->memory, guint32, count + 1, error)))
    return FALSE;
  for (guint32 i = 0; i < count; i++)
    links.p[i + 1] = links.p[i] + (int)board->materials.items[i].link_count;
  for (gsize i = 0; i < board->links.count; i++) links.i[i] = (int)board->links.items[i].target;
  cs_did *form = cs_di_scc(&links);
  if (!form)
    return account_fail_exhausted(board->game->context, count * 4.0 * sizeof(int), WHAT, error);
  board->slice_count = form->nb;
  for (int slice = 0; slice < form->nb; slice++) {
    board->slice_first[slice + 1] = form->r[slice + 1];
    for (int i = form->r[slice]; i < form->r[slice + 1]; i++)
      board->materials.items[board->by_slice[i] = form->p[i]].slice = slice;
  }
  cs_di_dfree(form);
  return TRUE;
}

gboolean board_lower(Board *board, Tables *tables, const State *root, GError **error) {
  const Rules *rules = tables->rules;
  Region empty = region_for(tables->game->context, WHAT);
  gsize words = words_for(tables->n);
  *board = (Board){tables->game,
                   rules,
                   tables->n,
                   words == 3 ? 4 : words,
                   empty,
                   board_column(tables),
                   tables->teams,
                   joint_teams(tables),
                   .keys.memory = empty,
                   .moves_memory = empty,
                   .sets.memory = empty,
                   .formulas.memory = empty,
                   .patterns.memory = empty,
                   .move_keys.memory = empty};
  if (!(board->vertices =
            region_new(&board->memory, Word, (1 + rules->piece_count) * board->words, error)))
    return FALSE;
  board->forbidden = board->vertices + board->words;
  for (Vertex v = 0; v < board->n; v++) set_bit(board->vertices, v);
  for (guint piece = 0; piece < rules->piece_count; piece++) {
    VertexList forbid = rules->fields[piece].forbid;
    for (guint32 i = 0; i < forbid.count; i++)
      set_bit(board->forbidden + piece * board->words, forbid.items[i]);
    board->excludes[piece] = tables->excludes[piece];
  }
  return find_materials(board, tables, root, error) && find_slices(board, error);
}

static gboolean are_alike(const Board *board, const Material *a, const Material *b) {
  gboolean alike = a->illegal == b->illegal && a->link_count == b->link_count;
  for (guint i = 0; i < board->rules->ending_count; i++)
    alike &= a->terminals[i] == b->terminals[i];
  for (guint i = 0; alike && i < a->link_count; i++) {
    Link first = board->links.items[a->first_link + i],
         second = board->links.items[b->first_link + i];
    alike = first.target == second.target && first.moves == second.moves;
  }
  return alike;
}

static gboolean preserves_graph(const Board *board, const Point *images) {
  const PursuitGraph *graph = board->game->graph;
  gboolean preserves = TRUE;
  for (Vertex v = 0; v < board->n; v++) {
    for (guint32 e = graph->out.first[v]; e < graph->out.first[v + 1]; e++)
      preserves &= graph_has_edge(graph, images[v], images[graph->out.next[e]]);
    for (const Word *set = board->forbidden;
         set < board->forbidden + board->rules->piece_count * board->words; set += board->words)
      preserves &= has_bit(set, v) == has_bit(set, images[v]);
  }
  return preserves;
}

/* It lowers the rules again with the vertices renamed. Equal results are the same objects. */
gboolean board_has_symmetry(Board *board, const Tables *tables, const Point *images, gboolean *has,
                            GError **error) {
  gsize links = board->links.count;
  *has = preserves_graph(board, images);
  for (guint32 number = 0; *has && number < board->materials.count; number++) {
    Material renamed;
    if (!lower_material(board, tables, number, images, &renamed, error)) return FALSE;
    *has = are_alike(board, &board->materials.items[number], &renamed);
    board->links.count = links;
  }
  return TRUE;
}

void board_drop_moves(Board *board) {
  interner_clear(&board->sets);
  interner_clear(&board->patterns);
  interner_clear(&board->move_keys);
  region_clear(&board->moves_memory);
}

void board_clear(Board *board) {
  board_drop_moves(board);
  interner_clear(&board->formulas);
  interner_clear(&board->keys);
  region_clear(&board->memory);
}
