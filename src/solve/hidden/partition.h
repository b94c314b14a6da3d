/* Sorts the hidden piece's places by what the seeker would observe if it were there. */
#pragma once

#include "solve/hidden/places.h"

/* A partition's sets lie end to end in this order. Play goes on in the last two kinds. */
enum {
  /* Sets 0, 1 and PURSUIT_DRAW hold the places where the game ends with that winner. The seeker's
   * also holds those where the piece cannot be, since both kinds drop out. */
  SET_FAULTS = PURSUIT_DRAW + 1, /* the ruleset fails there */
  SET_SEEN,                      /* the seeker can tell each of these from all others */
  SET_GROUPS,                    /* from here on, largest first: places that look alike */
};

/* Equal partitions are one object. */
typedef struct {
  guint32 group_count;
  guint32 words; /* of one set */
  Word sets[];
} Partition;

static inline const Word *partition_set(const Partition *partition, gsize index) {
  return partition->sets + index * partition->words;
}

/* Makes partitions, and owns them. */
typedef struct Partitioner Partitioner;

Partitioner *partitioner_new(const Places *places, GError **error);
void partitioner_free(Partitioner *partitioner);

/* Each place's ability to move, in the position that is being partitioned. */
typedef struct {
  const Word *stuck, *faults;
} Mobility;

/* The hidden piece's own slot of `state` is ignored. NULL on failure. */
const Partition *partition_position(Partitioner *partitioner, const State *state, Mobility mobility,
                                    GError **error);

/* One group of all places, for the time before all pieces are placed. */
const Partition *partition_trivial(Partitioner *partitioner, GError **error);
