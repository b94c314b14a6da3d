/* Turns what a reader yields into text, so that a test is an input and one expected string. */
#pragma once

#include "../support/testing.h"

#include "graph/graph.h"

/* Edges and isolated vertices in label order: "0-1 1-2=taxi+bus 5", or "0>1" if directed. */
char *describe_graph(const PursuitGraph *graph);

/* Takes the reader. Graphs are joined by " | ", and a failure follows as "error CODE: MESSAGE". */
char *describe_reader(PursuitReader *reader);
char *describe_text(const char *text, const char *format, PursuitReadFlags flags);

/* The first graph of a text, or of a named graph. Failing to read it fails the test. */
PursuitGraph *graph_of_text(const char *text);
PursuitGraph *graph_named(const char *name);

/* Tables leave out the options where they are the default. */
#pragma GCC diagnostic ignored "-Wmissing-field-initializers"
typedef struct {
  const char *text;
  const char *expected; /* a description, in which '*' stands for any text */
  const char *format;
  PursuitReadFlags flags;
  const char *columns, *header;
  const char *name; /* of the file; "in" by default */
} Reading;

PursuitReader *open_reading(const Reading *reading);
void check_readings(const Reading *readings, size_t count);
#define CHECK_READINGS(readings) check_readings(readings, G_N_ELEMENTS(readings))
