/* For formats that declare their vertices: checks that each is declared once, and that edges name
 * no others. Declarations and edges may come in any order. */
#pragma once

#include "graph/read/input.h"

typedef struct {
  Input *input;
  GraphBuilder *builder;
  GHashTable *declared; /* of keys */
  GHashTable *awaited;  /* key -> the first edge that named it */
} Roster;

Roster *roster_new(Input *input, gboolean directed);
void roster_free(Roster *roster);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Roster, roster_free)

VertexKey roster_declare(Roster *roster, guint64 line, const char *name);
VertexKey roster_use(Roster *roster, guint64 line, const char *name);
/* NULL after a failure. */
PursuitGraph *roster_build(Roster *roster, guint64 line);
