#include "saved/file.h"

#include <pursuit/saved.h>

#include "base/error.h"
#include "saved/statement.h"

#define ANY_FORMAT "{\"format\": \"pursuit-"
#define SOLUTION_FORMAT ANY_FORMAT "solution\", \"version\": "
#define PROOF_FORMAT ANY_FORMAT "proof\""

/* Up to this size, checking every packet takes too little time to notice. */
#define CHECKED_AT_ONCE (16 << 20)

typedef char Beginning[sizeof SAVED_FIRST_LINE + 16];

static gboolean open_if_saved(PacketFile *file, const char *path, Beginning beginning) {
  memset(beginning, 0, sizeof(Beginning));
  return packet_file_open(file, path) &&
         packet_read_plain(file, 0, beginning, MIN(file->size, sizeof(Beginning) - 1), NULL) &&
         g_str_has_prefix(beginning, ANY_FORMAT);
}

gboolean pursuit_file_is_saved(const char *path) {
  g_auto(PacketFile) file = {0};
  Beginning beginning;
  return open_if_saved(&file, path, beginning);
}

static gboolean check_first_line(const PacketFile *file, const char *beginning, GError **error) {
  if (g_str_has_prefix(beginning, SAVED_FIRST_LINE)) return TRUE;
  if (g_str_has_prefix(beginning, PROOF_FORMAT))
    return fail_with(error, PURSUIT_ERROR_INPUT,
                     "%s: this is a proof, and no saved solution; check it with check-proof",
                     file->path);
  guint64 version = g_str_has_prefix(beginning, SOLUTION_FORMAT)
                        ? g_ascii_strtoull(beginning + strlen(SOLUTION_FORMAT), NULL, 10)
                        : 0;
  if (version <= 1) return packet_file_fail(file, "its first line is wrong", error);
  return fail_with(error, PURSUIT_ERROR_INPUT,
                   "%s: this release reads version 1 of saved solutions, and the file has version "
                   "%" G_GUINT64_FORMAT "; use a later release",
                   file->path, version);
}

static gboolean read_trailer(SavedFile *saved, GError **error) {
  const PacketFile *file = &saved->packets;
  SavedTrailer trailer = {0, 0};
  if (!packet_read_plain(file, file->size - sizeof trailer, &trailer, sizeof trailer, error))
    return FALSE;
  saved->index_offset = GUINT64_FROM_LE(trailer.index_offset);
  if (GUINT64_FROM_LE(trailer.size) == file->size && saved->index_offset < file->size) return TRUE;
  return fail_with(error, PURSUIT_ERROR_INPUT,
                   "%s: the file does not end as a saved solution does: it is truncated or "
                   "damaged, or it holds several proofs",
                   file->path);
}

gboolean saved_file_blame(const SavedFile *saved, const char *part, GError *failure,
                          GError **error) {
  g_autofree char *cause = g_strdup_printf("%s is malformed", part);
  if (!failure) return packet_file_fail(&saved->packets, cause, error);
  g_propagate_error(error, failure);
  return FALSE;
}

static gboolean are_files(json_t *files) {
  const char *name, *text;
  for (gsize i = 0; i < json_array_size(files); i++)
    if (json_unpack(json_array_get(files, i), "{ssss}", "name", &name, "text", &text)) return FALSE;
  return json_array_size(files) > 0;
}

static gboolean read_statement(SavedFile *saved, Region *memory, GError **error) {
  Packet packet;
  if (!packet_read(&saved->packets, strlen(SAVED_FIRST_LINE), memory, &packet, error)) return FALSE;
  saved->blocks_offset = strlen(SAVED_FIRST_LINE) + PACKET_HEAD + packet.head.length;
  json_t *statement = saved->statement =
      json_loadb((const char *)packet.bytes, packet.size, JSON_REJECT_DUPLICATES, NULL);
  json_t *graph = json_object_get(statement, "graph");
  GError *failure = NULL;
  return (are_files(saved->files = json_object_get(statement, "files")) &&
          json_is_object(saved->summary = json_object_get(statement, "solution")) &&
          (saved->settings = settings_from_json(json_object_get(statement, "params"))) &&
          (!graph || (saved->graph = graph_from_json(graph, json_object_get(statement, "display"),
                                                     memory->context, &failure)))) ||
         saved_file_blame(saved, "the statement", failure, error);
}

static gboolean check_packets(const SavedFile *saved, Region *memory, GError **error) {
  const PacketFile *file = &saved->packets;
  guint64 offset = file->size <= CHECKED_AT_ONCE ? saved->blocks_offset : saved->index_offset;
  for (Packet packet; offset <= saved->index_offset; offset += PACKET_HEAD + packet.size) {
    region_clear(memory);
    if (!packet_read_frame(file, offset, memory, &packet, error)) return FALSE;
  }
  return offset + sizeof(SavedTrailer) == file->size ||
         saved_file_blame(saved, "its end", NULL, error);
}

SavedFile *saved_file_open(const PursuitContext *context, const char *path, GError **error) {
  g_autoptr(SavedFile) saved = g_new0(SavedFile, 1);
  g_auto(Region) scratch = region_for(context, "the saved solution");
  Beginning beginning;
  return open_if_saved(&saved->packets, path, beginning) &&
                 check_first_line(&saved->packets, beginning, error) &&
                 read_trailer(saved, error) && read_statement(saved, &scratch, error) &&
                 check_packets(saved, &scratch, error)
             ? g_steal_pointer(&saved)
             : NULL;
}

void saved_file_free(SavedFile *saved) {
  packet_file_close(&saved->packets);
  json_decref(saved->statement);
  pursuit_graph_unref(saved->graph);
  g_strfreev(saved->settings);
  g_free(saved);
}
