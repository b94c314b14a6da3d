/* Gains on their way to other peers. When a tile is transposed it changes strips, and so perhaps
 * peers. Tasks run on a few strips at a time, and whenever an outbox is filling up, all the peers
 * exchange theirs. So the mail takes little memory, however much a ply gains. */
#pragma once

#include "solve/tile/run.h"

/* With more rows than this, a letter has the whole tile, which is quicker to copy. */
#define MOST_LISTED_ROWS 24

/* A tile that has yet to be transposed. */
typedef struct {
  guint32 strip : 26, turn : 5, track : 1; /* the strip is the receiver's; the turn has gained */
  guint32 tile;
  Word rows;
  Word words[]; /* one for each of the rows, or WORD_BITS */
} Letter;

typedef struct {
  _Alignas(CACHE_LINE) gsize words; /* threads add to it */
} BoxFill;

typedef struct {
  gsize strip_words; /* the most that one strip sends to one peer, for one track and turn */
  gsize box_words;
  Word *outboxes, *inboxes; /* one for each peer */
  BoxFill *fills;           /* of the outboxes */
  Word *sizes;              /* by peer: the words in its inbox */
  Parcel *parcels;
} Mail;

static inline gsize letter_words(Word rows) {
  guint count = count_bits(rows);
  return sizeof(Letter) / sizeof(Word) + (count > MOST_LISTED_ROWS ? WORD_BITS : count);
}

/* Room for a letter, which the caller fills in. */
ALWAYS_INLINE Letter *mail_reserve(const Mail *mail, guint peer, Word rows, gboolean shared) {
  gsize words = letter_words(rows), end = add_to(&mail->fills[peer].words, words, shared);
  return (Letter *)(mail->outboxes + peer * mail->box_words + end - words);
}

void mail_lay_out(Mail *mail, const TileRun *run, Slab *slab);

/* Runs a task that gains at most `gains` times in each tile, and delivers its letters. */
void mail_run_task(Mail *mail, TileRun *run, const StripTask *task, guint gains);
