/* Processes that solve one game together. They all run the same code, and so make the same calls
 * here in the same order. src/mpi carries their messages.
 *
 * A peer that fails leaves that order. So every exchange begins with a meeting, which has one form
 * whatever its occasion. The peer that failed tells of it at its next meeting, and from then on
 * every meeting of every peer fails at once with that error. */
#pragma once

#include "base/bits.h"
#include "base/region.h"

typedef struct {
  guint peer; /* to whom it goes, or from whom it comes; that may be oneself */
  gpointer bytes;
  gsize size;
} Parcel;

typedef enum { COMBINE_BITS, COMBINE_SUMS } Combination;

struct Peers {
  Deal deal;

  /* These cannot fail. Call them only after a meeting, with nothing in between that can. */

  /* Replaces each word with the union, or the sum, of all the peers'. */
  void (*combine)(Word *words, gsize count, Combination how);
  /* Sends words[p] to each peer p, and replaces it with the word that p sends. */
  void (*trade)(Word *words);
  /* The parcels from one peer to another are listed by both, in one order and with equal sizes. */
  void (*swap)(const Parcel *out, gsize out_count, const Parcel *in, gsize in_count);

  GError *failure;
};

/* Peers that meet on different occasions have gone separate ways, which is a failure too. Any other
 * number is an occasion as well, such as a checksum of what they must agree on. */
typedef enum {
  MEET_AT_END,
  MEET_AFTER_RUN,
  MEET_FOR_PLY,
  MEET_FOR_OPENING,
  MEET_FOR_MAIL,
  MEET_FOR_COLUMNS,
  MEET_FOR_CAPTURES,
  MEET_FOR_WALK,
  MEET_FOR_PROBE,
  MEET_FOR_ROWS,
  MEET_FOR_POST,
} Occasion;

#define MOST_NEWS 4

/* `*error` is this peer's own failure, or NULL. Unless one of them has failed, each word of `news`
 * becomes the union of all the peers'. */
gboolean peers_meet(Peers *peers, Word occasion, Word *news, guint count, GError **error);

/* Meets, and sends out[p] to each peer p. Sets in[p] to what p sends, which it puts in `memory`. */
gboolean peers_post(Peers *peers, const Parcel *out, Parcel *in, Region *memory, GError **error);
