/* Packets: compressed and checksummed strings of bytes, laid end to end in a file.
 *
 *   | length | CRC-32 of the frame | a Zstandard frame of `length` bytes |
 *     4 bytes  4 bytes               both numbers with their lowest byte first
 *
 * An empty packet has no frame, and so is eight zeros. */
#pragma once

#include <stdio.h>

#include "base/region.h"

#define PACKET_HEAD 8

typedef struct {
  guint32 length, crc;
} PacketHead;

/* To make one, set `file` and the region, and leave the rest zero. */
typedef struct {
  FILE *file;
  Region memory;
  guint64 written;   /* bytes */
  PacketHead latest; /* of the latest packet */
  struct ZSTD_CCtx_s *compressor;
  LIST(guint8) frame;
} PacketWriter;

void packet_writer_clear(PacketWriter *writer);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PacketWriter, packet_writer_clear)

gboolean packet_write(PacketWriter *writer, gconstpointer bytes, gsize size, GError **error);
/* Only sets `latest` and `frame`. `size` is not 0. */
gboolean packet_compress(PacketWriter *writer, gconstpointer bytes, gsize size, GError **error);
/* Writes a frame that was read, or compressed. */
gboolean packet_write_frame(PacketWriter *writer, PacketHead head, gconstpointer frame,
                            GError **error);
/* Writes bytes as they are. */
gboolean packet_write_plain(PacketWriter *writer, gconstpointer bytes, gsize size, GError **error);

/* A file to read packets from. Any thread may use it. */
typedef struct {
  int descriptor;
  guint64 size;
  char *path;
} PacketFile;

/* FALSE, without an error, unless `path` is a regular file that can be read. */
gboolean packet_file_open(PacketFile *file, const char *path);
/* It may also be given a file that is all zeros. */
void packet_file_close(PacketFile *file);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PacketFile, packet_file_close)

/* Fails with PURSUIT_ERROR_INPUT, and says that the file is damaged. */
gboolean packet_file_fail(const PacketFile *file, const char *cause, GError **error);

gboolean packet_read_plain(const PacketFile *file, guint64 offset, gpointer bytes, gsize size,
                           GError **error);

typedef struct {
  PacketHead head;
  guint8 *bytes; /* in the region that it was read into */
  gsize size;
} Packet;

/* Reads the packet at `offset`, and checks its CRC. `bytes` is then its frame. */
gboolean packet_read_frame(const PacketFile *file, guint64 offset, Region *memory, Packet *packet,
                           GError **error);
/* The same, but `bytes` is what the frame holds. */
gboolean packet_read(const PacketFile *file, guint64 offset, Region *memory, Packet *packet,
                     GError **error);
