#include "base/checkpoint_file.h"

#include "base/packet.h"

gboolean checkpoint_file_is_foreign(const char *path) {
  g_auto(PacketFile) file = {0};
  char line[sizeof CHECKPOINT_FIRST_LINE - 1];
  if (!packet_file_open(&file, path)) return g_file_test(path, G_FILE_TEST_EXISTS);
  gsize size = MIN(file.size, sizeof line);
  return !packet_read_plain(&file, 0, line, size, NULL) ||
         memcmp(line, CHECKPOINT_FIRST_LINE, size) != 0;
}
