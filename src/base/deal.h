/* Items dealt out among peers, as cards are: item i goes to peer i % count. A peer numbers its own
 * items from 0. A process that works alone is peer 0 of 1. */
#pragma once

#include <glib.h>

typedef struct {
  guint self, count;
} Deal;

/* How many of the items this peer gets, and how many the first does, who gets the most. */
static inline gsize deal_share(Deal deal, gsize items) {
  return deal.count == 1 ? items : (items + deal.count - 1 - deal.self) / deal.count;
}

static inline gsize deal_largest_share(Deal deal, gsize items) {
  return deal_share((Deal){0, deal.count}, items);
}

static inline gsize deal_item(Deal deal, gsize own) {
  return own * deal.count + deal.self;
}

/* Who gets an item, and its number there. */
static inline guint deal_holder(Deal deal, gsize item) {
  return item % deal.count;
}

static inline gsize deal_own(Deal deal, gsize item) {
  return deal.count == 1 ? item : item / deal.count;
}
