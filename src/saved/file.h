/* A saved solution, opened as far as can be without its game:
 *
 *   | first line | statement | block | block | ... | empty packet | index | trailer | */
#pragma once

#include "base/packet.h"
#include "saved/graph_json.h"

#define SAVED_FIRST_LINE "{\"format\": \"pursuit-solution\", \"version\": 1}\n"

typedef struct {
  guint64 index_offset, size; /* with their lowest bytes first */
} SavedTrailer;

typedef struct SavedFile {
  PacketFile packets;
  guint64 blocks_offset, index_offset;
  json_t *statement;
  json_t *files, *summary; /* in the statement; each file has a "name" and a "text" */
  PursuitGraph *graph;     /* NULL for the ruleset's own board */
  GStrv settings;
} SavedFile;

/* NULL without an error if pursuit_file_is_saved() is FALSE. */
SavedFile *saved_file_open(const PursuitContext *context, const char *path, GError **error);
void saved_file_free(SavedFile *saved);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SavedFile, saved_file_free)

/* Takes over `failure`. If that is NULL, this part of the file is called malformed. */
gboolean saved_file_blame(const SavedFile *saved, const char *part, GError *failure,
                          GError **error);
