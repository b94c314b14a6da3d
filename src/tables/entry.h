/* Works out one entry of a step, by asking the rules where a copy may go. */
#pragma once

#include "tables/place_classes.h"

typedef struct {
  const Step *step;
  PursuitGame *game;
  Options *options;
  Entries *entries; /* where the entries go */
  Region scratch;

  /* For a watching step, whose answers are merged: the arcs of the entry in hand, chained by `to`.
   */
  guint32 *latest;       /* by vertex: 1 + the last arc that ends there */
  LIST(guint32) earlier; /* by arc of the entry: the same for the one before it */
  LIST(Word) guards;     /* [arc of the entry][word] */
  gsize first_found;     /* the arc that the last answer began with */
  PlaceClasses classes;
} EntryWriter;

/* Appends the entry with this number in the step's index. */
gboolean entry_write(EntryWriter *writer, guint32 number, GError **error);

/* Moves the entries of `more` to the end of `entries`. */
gboolean entries_append(Entries *entries, const Entries *more, const PursuitGame *game,
                        GError **error);
