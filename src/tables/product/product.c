/* Finds the local states of the two sides, and then builds the relations.
 *
 * What a Lua function writes is known only once it has been asked. So the split starts from the
 * writes that are known, and is made again whenever an answer shows that it was wrong. */
#include "tables/product/product.h"

#include <math.h>

#include "base/error.h"
#include "game/placement.h"
#include "tables/product/off.h"

typedef struct {
  guint32 layers, locals;
} Extent;

typedef struct {
  Product *product;
  Tables *tables;
  const ProductTerms *terms;
  Split split;
  FieldSet writes[MAX_STEPS], may_be_off;
  FieldSet never_off; /* some arc takes these off, but only once the game is over */

  Step *steps[MAX_STEPS];
  Step watching[MAX_STEPS]; /* those of `steps` that are not the tables' own */
  Expander *expanders[2];
  Extent expanded[MAX_TURNS];
  gboolean is_outdated; /* an answer does not fit the split */

  Factor *factor; /* the one that is being filled */
} Search;

static gboolean turns_are_alike(const TurnRule *a, const TurnRule *b) {
  return a->steps == b->steps && a->together == b->together;
}

guint product_first_like(const Tables *tables, guint turn) {
  guint first = 0;
  while (!turns_are_alike(&tables->turns[first], &tables->turns[turn])) first++;
  return first;
}

static double count_rows(double layers, double locals) {
  return layers * MAX(locals, WORD_BITS);
}

ProductEstimate product_estimate(const Tables *tables) {
  FieldSet writes[MAX_STEPS];
  for (guint i = 0; i < tables->step_count; i++) writes[i] = tables->steps[i].entries.writes;
  Split split;
  split_fields(&split, tables, writes);
  ProductEstimate estimate = {.columns = G_MAXDOUBLE, .obstacle = split.obstacle};
  Word steps = 0;
  for (guint turn = 0; turn < tables->rules->turn_count; turn++) {
    guint side = split.second_side >> turn & 1;
    estimate.rows += count_rows(tables_count_values(tables, split.layer),
                                tables_count_values(tables, split.sides[side]));
    estimate.columns = MIN(estimate.columns, tables_count_values(tables, split.sides[1 - side]));
    steps |= tables->turns[turn].steps;
  }
  EACH_BIT (i, steps) {
    if (tables->steps[i].edges.first) continue;
    estimate.watches |= split.watched[i] != NO_PIECE;
    estimate.questions += tables_count_values(tables, tables->steps[i].reads) *
                          (tables->steps[i].piece == NO_PIECE ? 1 : tables->n);
  }
  return estimate;
}

static gboolean afford(const Search *search, double layers, const double locals[2],
                       GError **error) {
  const Tables *tables = search->tables;
  double positions = 0, rows = 0;
  for (guint turn = 0; turn < tables->rules->turn_count; turn++) {
    guint side = search->split.second_side >> turn & 1;
    rows = MAX(rows, count_rows(layers, locals[side]));
    double strips = ceil(locals[1 - side] / WORD_BITS / tables->game->context->deal.count);
    positions += count_rows(layers, locals[side]) *
                 MAX(MIN(locals[1 - side], strips * WORD_BITS), WORD_BITS);
  }
  return tables_afford(search->tables, positions * search->terms->bytes_a_position,
                       search->terms->what, error) &&
         (rows < G_MAXINT32 || fail_with(error, PURSUIT_ERROR_LIMIT, "%s needs over %d rows",
                                         search->terms->what, G_MAXINT32));
}

/* Pieces alone can usually get anywhere, and a later query may put them anywhere. */
static gboolean takes_every_value(const Search *search, FieldSet fields) {
  return !search->terms->root || !(fields & ~tables_moving_pieces(search->tables));
}

/* The fields that take every value from the outset; the others begin as they are in the root. */
static FieldSet fields_to_enumerate(const Search *search, FieldSet fields) {
  if (takes_every_value(search, fields)) return fields;
  FieldSet pieces = fields & lowest_bits(search->tables->rules->piece_count), unplaced = 0;
  if (search->terms->any_start && count_bits(tables_slots(search->tables, pieces)) == 1 &&
      fields != search->split.layer)
    return pieces;
  EACH_BIT (piece, pieces)
    if (search->terms->root->slots[search->tables->rules->fields[piece].slot] == PURSUIT_NO_VERTEX)
      unplaced |= bit_of(piece);
  return unplaced;
}

static gboolean add_local(const State *state, gpointer data, GError **error) {
  Search *search = data;
  StateIndex *locals = &search->factor->index;
  return state_index_add(locals, state, error) != NO_NUMBER &&
         context_check_at(search->tables->game->context, locals->count, error);
}

static gboolean begin_factor(Search *search, Factor *factor, FieldSet fields, GError **error) {
  const Tables *tables = search->tables;
  FieldSet enumerated = fields_to_enumerate(search, fields);
  if (!takes_every_value(search, fields) &&
      tables_count_values(tables, enumerated) > (double)search->terms->effort)
    return tables_give_up(search->tables, error);
  State base = search->terms->root ? *search->terms->root : tables->rules->start;
  remove_pieces(tables->rules, ~fields, &base);
  search->factor = factor;
  factor->fields = fields;
  state_index_init(&factor->index, tables->game, fields, 1, search->terms->what);
  search->product->is_complete &= enumerated == fields && takes_every_value(search, fields);
  return placement_each_value(tables->game, enumerated, search->may_be_off, &base, add_local,
                              search, error) &&
         (factor->index.count || fail_with(error, PURSUIT_ERROR_LIMIT,
                                           "%s has no position to solve", search->terms->what));
}

/* A watching step keeps its entries for as long as it watches the same thing. */
static void choose_step(Search *search, guint number) {
  Step *own = &search->tables->steps[number], *watching = &search->watching[number];
  int piece = search->split.watched[number];
  search->steps[number] = piece == NO_PIECE ? own : watching;
  if (piece == NO_PIECE) return;
  gboolean off = has_field(search->may_be_off, piece);
  if (watching->index && watching->watched == piece && watching->watches_off == off) return;
  step_clear(watching);
  *watching = step_watch(own, piece, off);
}

static gboolean begin_split(Search *search, GError **error) {
  Tables *tables = search->tables;
  Product *product = search->product;
  const Split *split = &search->split;
  split_fields(&search->split, tables, search->writes);
  for (guint i = 0; i < tables->step_count; i++) choose_step(search, i);
  double locals[2];
  for (guint side = 0; side < 2; side++) {
    g_clear_pointer(&search->expanders[side], expander_free);
    search->expanders[side] = expander_new_partial(tables, search->steps, split->sides[1 - side]);
    locals[side] = tables_count_values(tables, fields_to_enumerate(search, split->sides[side]));
  }
  memset(search->expanded, 0, sizeof search->expanded);
  search->is_outdated = FALSE;

  space_clear(&product->space);
  product->space.second_side = split->second_side;
  product->is_complete = search->may_be_off == tables->may_be_off;
  return afford(search, tables_count_values(tables, fields_to_enumerate(search, split->layer)),
                locals, error) &&
         begin_factor(search, &product->space.layers, split->layer, error) &&
         begin_factor(search, &product->space.sides[0], split->sides[0], error) &&
         begin_factor(search, &product->space.sides[1], split->sides[1], error);
}

static gboolean add_successor(const Successor *successor, gpointer data, GError **error) {
  Search *search = data;
  Product *product = search->product;
  return successor->is_fault ||
         (state_index_add(&product->space.layers.index, &successor->state, error) != NO_NUMBER &&
          state_index_add(&search->factor->index, &successor->state, error) != NO_NUMBER);
}

/* Requests the steps' entries for, or else expands, each row that is new to this turn. */
static gboolean visit_new_rows(Search *search, guint turn, Extent now, gboolean requests,
                               GError **error) {
  Space *space = &search->product->space;
  guint side = space_side(space, turn);
  Extent done = search->expanded[turn];
  Expander *expander = search->expanders[side];
  State state = search->tables->rules->start;
  remove_pieces(search->tables->rules, space->sides[1 - side].fields, &state);
  search->factor = &space->sides[side];
  gsize visited = 0;
  for (guint32 layer = done.locals < now.locals ? 0 : done.layers; layer < now.layers; layer++)
    for (guint32 local = layer < done.layers ? done.locals : 0; local < now.locals; local++) {
      space_get_row(space, side, layer, local, turn, &state);
      if (!(requests ? expander_request(expander, &state, error)
                     : expander_moves(expander, &state, add_successor, search, error)) ||
          !context_check_at(search->tables->game->context, ++visited, error))
        return FALSE;
    }
  return TRUE;
}

/* Among all positions, those with a piece off the board count only if play can take it off. */
static gboolean note_pieces_off(Search *search, FieldSet suspected, GError **error) {
  FieldSet found = suspected;
  if (!search->terms->root && !find_pieces_taken_off(search->tables, &found, error)) return FALSE;
  if (!search->terms->root) search->tables->may_be_off |= found;
  search->may_be_off |= found;
  search->never_off = found ? 0 : search->never_off | suspected;
  search->is_outdated |= found != 0;
  return TRUE;
}

static gboolean fill_step(Search *search, guint number, guint side, GError **error) {
  Step *step = search->steps[number];
  const Split *split = &search->split;
  if (!step->index) return TRUE;
  if (!step_fill(step, &search->tables->workers, error)) return FALSE;

  FieldSet new_writes = step->entries.writes & ~search->writes[number];
  search->writes[number] |= new_writes;
  search->is_outdated |= new_writes & ~(split->sides[side] | split->layer) ||
                         new_writes & lowest_bits(search->tables->rules->piece_count);
  FieldSet new_off = step->entries.takes_off & ~search->may_be_off & ~search->never_off;
  return !new_off || note_pieces_off(search, new_off, error);
}

/* Sets `grew` if the turn had rows that it had not seen. */
static gboolean expand_turn(Search *search, guint turn, gboolean *grew, GError **error) {
  const Space *space = &search->product->space;
  guint side = space_side(space, turn);
  Extent now = {space->layers.index.count, space->sides[side].index.count};
  if (now.layers == search->expanded[turn].layers && now.locals == search->expanded[turn].locals)
    return TRUE;
  *grew = TRUE;
  double locals[2] = {space->sides[0].index.count, space->sides[1].index.count};
  if (!afford(search, now.layers, locals, error) ||
      !context_check(search->tables->game->context, error))
    return FALSE;
  if ((double)now.layers * now.locals > (double)search->terms->effort &&
      !takes_every_value(search, space->sides[side].fields | space->layers.fields))
    return tables_give_up(search->tables, error);

  if (!visit_new_rows(search, turn, now, TRUE, error)) return FALSE;
  EACH_BIT (step, search->tables->turns[turn].steps)
    if (!fill_step(search, step, side, error)) return FALSE;
  gboolean is_closed = takes_every_value(search, space->sides[side].fields | space->layers.fields);
  if (!search->is_outdated && !is_closed && !visit_new_rows(search, turn, now, FALSE, error))
    return FALSE;
  search->expanded[turn] = now;
  return TRUE;
}

static gboolean find_locals(Search *search, GError **error) {
  const Tables *tables = search->tables;
  do {
    if (!begin_split(search, error)) return FALSE;
    for (gboolean grew = TRUE; grew && !search->is_outdated;) {
      grew = FALSE;
      for (guint turn = 0; turn < tables->rules->turn_count && !search->is_outdated; turn++)
        if (product_first_like(tables, turn) == turn && !expand_turn(search, turn, &grew, error))
          return FALSE;
    }
  } while (search->is_outdated);
  return TRUE;
}

static gboolean build_relations(Search *search, GError **error) {
  Product *product = search->product;
  for (guint turn = 0; turn < search->tables->rules->turn_count; turn++) {
    guint first = product_first_like(search->tables, turn);
    product->relations[turn] =
        first < turn ? product->relations[first] : region_new(&product->memory, Relation, 1, error);
    if (!product->relations[turn]) return FALSE;
    if (first == turn &&
        !relation_build(product->relations[turn], &product->space, turn, search->tables,
                        search->steps, search->expanders[space_side(&product->space, turn)],
                        &product->memory, error))
      return FALSE;
  }
  return TRUE;
}

gboolean product_build(Product *product, Tables *tables, const ProductTerms *terms,
                       GError **error) {
  *product = (Product){.memory = region_for(tables->game->context, terms->what)};
  g_autofree Search *search = g_new0(Search, 1);
  search->product = product;
  search->tables = tables;
  search->terms = terms;
  search->may_be_off = tables->may_be_off;
  for (guint i = 0; i < tables->step_count; i++)
    search->writes[i] = tables->steps[i].entries.writes;

  gboolean ok = find_locals(search, error) && space_arrange(&product->space, tables, error) &&
                build_relations(search, error);
  for (guint side = 0; side < 2; side++) g_clear_pointer(&search->expanders[side], expander_free);
  for (guint i = 0; i < tables->step_count; i++) step_clear(&search->watching[i]);
  return ok;
}

void product_clear(Product *product) {
  space_clear(&product->space);
  region_clear(&product->memory);
}
