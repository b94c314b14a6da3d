/* The ranks of an MPI job, as peers. Only this folder knows of MPI. */
#pragma once

#include "base/peers.h"

typedef struct {
  Peers peers;
  guint neighbours; /* the ranks on this machine, this one among them */
} World;

/* Only the thread that joins may use the peers. */
void world_join(World *world, int *argc, char ***argv);
void world_leave(World *world);
/* Has the launcher end every rank, without a meeting. */
void world_abort(int status);
