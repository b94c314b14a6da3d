/* Orders a side's local states so that positions which are decided together share words. */
#pragma once

#include "tables/tables.h"

/* Each vertex's rank. */
Vertex *order_vertices(const Tables *tables, Region *memory, GError **error);

/* Renumbers `locals`, an index over `fields`. */
gboolean order_locals(StateIndex *locals, FieldSet fields, const Tables *tables,
                      const Vertex *ranks, GError **error);
