/* Orders a side's places so that positions which are decided together share words. */
#pragma once

#include "tables/tables.h"

/* Each vertex's rank. */
Vertex *order_vertices(const Tables *tables, Region *memory, GError **error);

/* Renumbers `places`, an index over `fields`. */
gboolean order_places(StateIndex *places, FieldSet fields, const Tables *tables,
                      const Vertex *ranks, GError **error);
