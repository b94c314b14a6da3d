#include "base/packet.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>
#include <zstd.h>

#include "base/error.h"

#define LEVEL 1 /* the higher levels take longer than the solvers */
#define LARGEST_CONTENT (1u << 31)

void packet_writer_clear(PacketWriter *writer) {
  ZSTD_freeCCtx(writer->compressor);
  region_clear(&writer->memory);
}

gboolean packet_write_plain(PacketWriter *writer, gconstpointer bytes, gsize size, GError **error) {
  writer->written += size;
  return !size || fwrite(bytes, 1, size, writer->file) == size ||
         fail_with(error, PURSUIT_ERROR_INPUT, "cannot write %s: %s", writer->memory.what,
                   g_strerror(errno));
}

gboolean packet_compress(PacketWriter *writer, gconstpointer bytes, gsize size, GError **error) {
  if (size > LARGEST_CONTENT)
    return fail_with(error, PURSUIT_ERROR_LIMIT, "a part of %s is over 2 GiB", writer->memory.what);
  if (!list_reserve(&writer->frame, ZSTD_compressBound(size), &writer->memory, error)) return FALSE;
  if (!writer->compressor) writer->compressor = ZSTD_createCCtx();
  gsize length = writer->compressor ? ZSTD_compressCCtx(writer->compressor, writer->frame.items,
                                                        writer->frame.room, bytes, size, LEVEL)
                                    : 0;
  if (!length || ZSTD_isError(length))
    return account_fail_exhausted(writer->memory.context, (double)size, writer->memory.what, error);
  writer->latest = (PacketHead){length, crc32_z(0, writer->frame.items, length)};
  return TRUE;
}

gboolean packet_write_frame(PacketWriter *writer, PacketHead head, gconstpointer frame,
                            GError **error) {
  PacketHead stored = {GUINT32_TO_LE(head.length), GUINT32_TO_LE(head.crc)};
  return packet_write_plain(writer, &stored, PACKET_HEAD, error) &&
         packet_write_plain(writer, frame, head.length, error);
}

gboolean packet_write(PacketWriter *writer, gconstpointer bytes, gsize size, GError **error) {
  writer->latest = (PacketHead){0, 0};
  return (!size || packet_compress(writer, bytes, size, error)) &&
         packet_write_frame(writer, writer->latest, writer->frame.items, error);
}

gboolean packet_file_open(PacketFile *file, const char *path) {
  struct stat status;
  /* Opening a pipe would disturb its writer. */
  int descriptor =
      g_file_test(path, G_FILE_TEST_IS_REGULAR) ? open(path, O_RDONLY | O_CLOEXEC) : -1;
  if (descriptor < 0) return FALSE;
  *file = (PacketFile){descriptor, fstat(descriptor, &status) ? 0 : status.st_size, g_strdup(path)};
  return TRUE;
}

void packet_file_close(PacketFile *file) {
  if (file->path) close(file->descriptor);
  g_clear_pointer(&file->path, g_free);
}

gboolean packet_file_fail(const PacketFile *file, const char *cause, GError **error) {
  return fail_with(error, PURSUIT_ERROR_INPUT, "%s: the file is damaged: %s", file->path, cause);
}

gboolean packet_read_plain(const PacketFile *file, guint64 offset, gpointer bytes, gsize size,
                           GError **error) {
  for (gsize done = 0; done < size;) {
    gssize count = offset < file->size ? pread(file->descriptor, (char *)bytes + done, size - done,
                                               (off_t)(offset + done))
                                       : 0;
    if (count == 0) return packet_file_fail(file, "it ends too soon", error);
    if (count < 0 && errno != EINTR)
      return fail_with(error, PURSUIT_ERROR_INPUT, "cannot read %s: %s", file->path,
                       g_strerror(errno));
    done += MAX(count, 0);
  }
  return TRUE;
}

gboolean packet_read_frame(const PacketFile *file, guint64 offset, Region *memory, Packet *packet,
                           GError **error) {
  PacketHead head = {0, 0};
  if (!packet_read_plain(file, offset, &head, PACKET_HEAD, error)) return FALSE;
  head = (PacketHead){GUINT32_FROM_LE(head.length), GUINT32_FROM_LE(head.crc)};
  if (offset + PACKET_HEAD + head.length > file->size)
    return packet_file_fail(file, "a packet runs past its end", error);
  *packet = (Packet){head, region_new0(memory, head.length, error), head.length};
  return packet->bytes &&
         packet_read_plain(file, offset + PACKET_HEAD, packet->bytes, packet->size, error) &&
         (crc32_z(0, packet->bytes, packet->size) == head.crc ||
          packet_file_fail(file, "a packet does not match its checksum", error));
}

gboolean packet_read(const PacketFile *file, guint64 offset, Region *memory, Packet *packet,
                     GError **error) {
  g_auto(Region) scratch = region_like(memory);
  Packet frame = {0};
  if (!packet_read_frame(file, offset, &scratch, &frame, error)) return FALSE;
  guint64 size = frame.size ? ZSTD_getFrameContentSize(frame.bytes, frame.size) : 0;
  if (size > LARGEST_CONTENT) return packet_file_fail(file, "a packet has no valid size", error);
  *packet = (Packet){frame.head, region_new0(memory, (double)size, error), size};
  return packet->bytes && (ZSTD_decompress(packet->bytes, size, frame.bytes, frame.size) == size ||
                           packet_file_fail(file, "a packet cannot be decompressed", error));
}
