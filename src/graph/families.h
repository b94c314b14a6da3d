/* The catalogue of named graphs. */
#pragma once

#include "graph/builder.h"
#include "graph/drawings.h"

#define FAMILY_MOST_ARGUMENTS 3

typedef struct {
  guint64 vertices; /* 0 if the arguments make no graph */
  guint64 edges;    /* at most */
} GraphSize;

typedef struct {
  const char *usage, *summary;
  /* Adds the edges, among vertices numbered from 0. */
  void (*build)(GraphBuilder *builder, const guint64 *arguments);
  GraphSize (*measure)(const guint64 *arguments); /* NULL for a single graph */
  int least, most;                                /* arguments */
  guint32 order;                                  /* of a single graph */
  const guint64 *arguments;                       /* likewise */
  DrawFunction *draw; /* NULL if it has no usual drawing, or has coordinates */
} Family;

extern const Family families[];
extern const guint family_count;
