#include "solve/tile/frontier/mail.h"

#define STRIPS_A_ROUND 16

void mail_lay_out(Mail *mail, const TileRun *run, Slab *slab) {
  const Space *space = run->layout.space;
  Deal deal = run->layout.deal;
  gsize tiles = MAX(space_tiles(space, 0), space_tiles(space, 1));
  mail->strip_words =
      space->layers.index.count * deal_largest_share(deal, tiles) * letter_words(ALL_BITS);
  mail->box_words =
      mail->strip_words * MAX(STRIPS_A_ROUND, 2 * run->most_tracks * run->rules->turn_count);
  mail->outboxes = slab_take(slab, Word, deal.count * mail->box_words);
  mail->inboxes = slab_take(slab, Word, deal.count * mail->box_words);
  mail->fills = slab_take(slab, BoxFill, deal.count);
  mail->sizes = slab_take(slab, Word, deal.count);
  mail->parcels = slab_take(slab, Parcel, 2 * deal.count);
}

static gsize find_fullest(const Mail *mail, guint peers) {
  gsize fullest = 0;
  for (guint peer = 0; peer < peers; peer++) fullest = MAX(fullest, mail->fills[peer].words);
  return fullest;
}

static void exchange(Mail *mail, TileRun *run) {
  guint count = run->layout.deal.count;
  Parcel *out = mail->parcels, *in = out + count;
  for (guint peer = 0; peer < count; peer++) {
    mail->sizes[peer] = mail->fills[peer].words;
    mail->fills[peer].words = 0;
    out[peer] =
        (Parcel){peer, mail->outboxes + peer * mail->box_words, mail->sizes[peer] * sizeof(Word)};
  }
  run->peers->trade(mail->sizes);
  for (guint peer = 0; peer < count; peer++)
    in[peer] =
        (Parcel){peer, mail->inboxes + peer * mail->box_words, mail->sizes[peer] * sizeof(Word)};
  run->peers->swap(out, count, in, count);
  run_task(run, run->kernels->deliver_mail, run, count, 1, count > 2);
}

typedef struct {
  const StripTask *whole;
  gsize first_item;
} TaskPart;

static void run_part(gpointer data, guint worker, gsize begin, gsize end) {
  const TaskPart *part = data;
  part->whole->task(part->whole->data, worker, part->first_item + begin, part->first_item + end);
}

void mail_run_task(Mail *mail, TileRun *run, const StripTask *task, guint gains) {
  enum { HAS_LETTERS = 1, HAS_STRIPS = 2 };
  gsize done = 0;
  for (Word news = HAS_STRIPS; news & HAS_STRIPS;) {
    gsize fullest = 0;
    while (done < task->strips && fullest < mail->box_words / 4 && !run->pool->error) {
      gsize strips =
          MIN(task->strips - done, (mail->box_words - fullest) / (mail->strip_words * gains));
      run_task(run, run_part, &(TaskPart){task, done * task->items_a_strip},
               strips * task->items_a_strip, task->grain, task->share);
      done += strips;
      fullest = find_fullest(mail, run->layout.deal.count);
    }
    news = (fullest ? HAS_LETTERS : 0) | (done < task->strips ? HAS_STRIPS : 0);
    if (run_meet(run, MEET_FOR_MAIL, &news) && news & HAS_LETTERS) exchange(mail, run);
  }
}
