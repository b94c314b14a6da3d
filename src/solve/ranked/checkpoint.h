/* Keeps the finished slices in a file, so that a solve which was interrupted can go on. The file is
 * a packet that names the solve, and then each slice's tables as they lie in memory, in the order
 * in which they were solved. Only the same release reads it. */
#pragma once

#include "base/packet.h"
#include "solve/ranked/slice.h"

typedef struct {
  const char *path; /* NULL if nothing is kept */
  char *name;
  PacketFile earlier;
  guint64 offset;      /* the end of the slices that were taken from there */
  PacketWriter writer; /* has no file until a slice must be solved */
} Checkpoint;

/* `digest` is that of the game, or NULL. */
void checkpoint_init(Checkpoint *checkpoint, const SliceSolver *solver, const char *digest);
void checkpoint_clear(Checkpoint *checkpoint);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Checkpoint, checkpoint_clear)

/* As slice_solve(), but it takes the slice from the file if it is there, and otherwise adds it. */
gboolean checkpoint_solve(Checkpoint *checkpoint, SliceSolver *solver, guint32 slice,
                          GError **error);
