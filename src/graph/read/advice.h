/* A refusal names remedies: options under which the input might read. Each is tried, and the
 * message offers those that work. Remedies are words with blanks between them. A word is a format's
 * name, "directed", or a value for --columns or --header. */
#pragma once

#include "graph/read/input.h"

#define USUAL_COLUMNS "1,2,3 2,3,4 "
#define USUAL_HEADERS "n,m,_ n,m,_,_ n,m,_,_,_ n,m,_,_,_,_ n,_ n,_,_ n,_,_,_ n,_,_,_,_ n,_,m m,n m "

/* Adds the remedies that work to the input's error. */
void add_advice(Input *input);

typedef struct {
  guint64 graphs;          /* 0 after a failure */
  guint32 vertices, edges; /* of the first graph */
  const char *remedies;    /* for the failure */
} Trial;

/* Reads the text that the input holds again, from its start. */
Trial reader_try(const Input *failed, ReadOptions options);
