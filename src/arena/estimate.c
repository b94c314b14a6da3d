/* The size of an arena, before it is unfolded. */
#include "arena/arena.h"
#include "tables/multiset.h"

/* The rows while `moved` copies of the piece have moved, on a graph of n vertices. */
static double count_rows(const Rules *rules, guint column, guint32 n, guint piece, guint moved) {
  double rows = multiset_estimate(n, moved);
  EACH_BIT (other, lowest_bits(rules->piece_count) & ~bit_of(column))
    rows *= multiset_estimate(n, rules->fields[other].width - (other == piece ? moved : 0));
  return rows;
}

/* An orbit is no larger than the group, and never moves a copy to another orbit of vertices. */
static double count_orbits(const Tables *tables, guint column, const SymmetryGroup *group,
                           guint piece, guint moved) {
  double rows = count_rows(tables->rules, column, tables->n, piece, moved);
  if (!group) return rows;
  return MAX(rows / group->root->order,
             count_rows(tables->rules, column, group->orbit_count, piece, moved));
}

ArenaSize arena_estimate(const Tables *tables, guint column, const SymmetryGroup *group) {
  ArenaSize size = {0, 0};
  for (const TurnRule *rule = tables->turns; rule < tables->turns + tables->rules->turn_count;
       rule++)
    EACH_BIT (piece, rule->steps & lowest_bits(tables->rules->piece_count)) {
      const Step *step = &tables->steps[piece];
      Adjacency edges = step->edges.first ? step->edges : tables->game->graph->out;
      double moves = (double)edges.first[tables->n] / tables->n + step->stays;
      for (guint copy = 0; copy < tables->rules->fields[piece].width; copy++) {
        double rows = count_orbits(tables, column, group, piece, rule->together ? copy : 0);
        size.rows += copy == 0 || rule->together ? rows : 0;
        size.arcs += piece == column ? 0 : rows * moves;
      }
    }
  return size;
}
