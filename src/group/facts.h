/* A game's tables, read as relations on the vertices. A permutation of the vertices is a symmetry
 * of the game if it maps each relation's facts onto that relation's facts. */
#pragma once

#include "tables/tables.h"

/* One entry of a table, such as "while the robber is on 4, a cop may go from 1 to 2". The vertices
 * that it mentions each have a role, and the label is a hash of everything else. */
typedef struct {
  guint64 label;
  guint count;
  struct {
    guint32 role;
    Vertex vertex;
  } mentions[2 * MAX_SLOTS + 2];
} Fact;

typedef gboolean (*FactVisitor)(const Fact *fact, gpointer data, GError **error);

/* The graph, each step, each predicate, and where each piece may be placed. */
static inline guint facts_relation_count(const Tables *tables) {
  return 1 + tables->step_count + tables->node_count + tables->rules->piece_count;
}

/* About how many questions to Lua it takes to fill the tables completely. */
double facts_count_questions(const Tables *tables);

/* Fills every entry of every step, and completes tables->may_be_off. Call it before facts_each().
 */
gboolean facts_prepare(Tables *tables, GError **error);

gboolean facts_each(Tables *tables, guint relation, FactVisitor visit, gpointer data,
                    GError **error);
