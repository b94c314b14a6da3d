#include "graph/read/source.h"

#include "base/error.h"
#include "base/memory.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#define CHUNK 65536

void source_init(Source *source, int descriptor, Text literal) {
  gsize room = descriptor < 0 ? MIN(literal.length + 2, CHUNK) : CHUNK;
  char *buffer = g_malloc(room);
  *source = (Source){.lines = {buffer, buffer, 0},
                     .descriptor = descriptor,
                     .literal = literal,
                     .buffer = buffer,
                     .room = room};
  /* Not for a pipe: gzread() would hold a line back until a whole chunk had arrived. */
  struct stat status;
  if (descriptor < 0 || fstat(descriptor, &status) != 0 || !S_ISREG(status.st_mode)) return;
  source->file = gzdopen(fcntl(descriptor, F_DUPFD_CLOEXEC, 0), "rb");
  source->file_size = status.st_size;
}

void source_clear(Source *source) {
  g_free(source->buffer);
  gzclose(source->file);
  g_clear_error(&source->trouble);
}

static gboolean stop(Source *source, PursuitError code, const char *cause) {
  source->ended = TRUE;
  return fail_with(&source->trouble, code, "%s", cause);
}

/* Drops what it may, and makes the buffer at least `room` bytes if it can. */
static gboolean make_room(Source *source, gsize room) {
  gsize dropped = source->may_drop ? source->lines.at - source->buffer : 0;
  gsize at = source->lines.at - source->buffer - dropped;
  gsize whole = source->lines.end - source->lines.at;
  source->filled -= dropped;
  source->has_dropped |= dropped > 0;
  if (dropped) memmove(source->buffer, source->lines.at, source->filled);
  char *buffer = room > source->room ? g_try_realloc(source->buffer, room) : source->buffer;
  if (buffer) {
    source->buffer = buffer;
    source->room = MAX(room, source->room);
  }
  source->lines.at = source->buffer + at;
  source->lines.end = source->lines.at + whole;
  return buffer != NULL;
}

/* Leaves a byte spare, for the '\n' that the last line may lack. */
static gsize read_chunk(Source *source) {
  gsize held = source->filled - (source->may_drop ? source->lines.at - source->buffer : 0);
  if (held > SOURCE_MAX_BYTES)
    return stop(source, PURSUIT_ERROR_LIMIT,
                "the input is over the limit of " G_STRINGIFY(SOURCE_MAX_BYTES) " bytes");
  source->ended = !graph_check_context(source->context, held, &source->trouble);
  if (source->ended) return 0;
  if (!make_room(source, held + 1 < source->room ? 0 : held + held / 2 + CHUNK))
    return stop(source, PURSUIT_ERROR_LIMIT, "there is not enough memory to hold the input");

  char *to = source->buffer + source->filled;
  gssize count = MIN(source->room - source->filled - 1, CHUNK);
  if (source->descriptor < 0) {
    count = MIN((gsize)count, source->literal.length);
    memcpy(to, source->literal.start, count);
    source->literal = text_after(source->literal, count);
  } else {
    count = source->file ? gzread(source->file, to, count) : read(source->descriptor, to, count);
  }
  int status = Z_OK;
  if (count <= 0 && source->file) gzerror(source->file, &status);
  if (status != Z_OK && status != Z_ERRNO)
    return stop(source, PURSUIT_ERROR_INPUT, "the compressed data is damaged or cut short");
  if (count < 0)
    return stop(source, errno == EINTR ? PURSUIT_ERROR_CANCELLED : PURSUIT_ERROR_INPUT,
                g_strerror(errno));
  source->ended = count == 0;
  return count;
}

/* Turns CR and CRLF into LF, and returns the new length. */
static gsize unify_line_ends(Source *source, char *bytes, gsize count) {
  if (!source->after_return && !memchr(bytes, '\r', count)) return count;
  gsize kept = 0;
  for (gsize i = 0; i < count; i++) {
    char c = bytes[i];
    if (c != '\n' || !source->after_return) bytes[kept++] = c == '\r' ? '\n' : c;
    source->after_return = c == '\r';
  }
  return kept;
}

/* No early exit, so that it vectorises. */
static gboolean is_plain_ascii(const char *bytes, gsize count) {
  gint8 unusual = 0;
  for (gsize i = 0; i < count; i++) unusual |= (gint8)bytes[i] <= 0;
  return !unusual;
}

/* Drops byte-order marks and zero-width spaces, and makes no-break spaces plain: nobody can see
 * that they are part of a name. Returns the new end. */
static char *drop_invisibles(char *at, const char *end) {
  char *to = at;
  while (at < end) {
    gunichar c = g_utf8_get_char(at);
    char *next = g_utf8_next_char(at);
    if (c == 0xa0) *to++ = ' ';
    if (c == 0xa0 || c == 0xfeff || c == 0x200b) at = next;
    while (at < next) *to++ = *at++;
  }
  return to;
}

/* Hands over the bytes before `end` as lines, up to the first line that is not UTF-8. */
static void release_lines(Source *source, char *end) {
  char *start = source->buffer + (source->lines.end - source->buffer);
  if (source->unusual) {
    const char *valid;
    if (!g_utf8_validate_len(start, end - start, &valid)) {
      stop(source, PURSUIT_ERROR_INPUT,
           "this is not UTF-8 text; save text as UTF-8 or a spreadsheet as CSV, or unpack an "
           "archive");
      end = start + text_whole_lines(text_between(start, valid)).length;
    }
    gsize rest = source->buffer + source->filled - end;
    char *tidy_end = drop_invisibles(start, end);
    end = memmove(tidy_end, end, rest);
    source->filled = end + rest - source->buffer;
    source->unusual = !is_plain_ascii(end, rest);
  }
  source->lines.end = end;
}

gboolean source_load_more(Source *source) {
  gsize before = source->lines.end - source->lines.at;
  while (!source->ended && (gsize)(source->lines.end - source->lines.at) == before) {
    gsize count = read_chunk(source);
    if (source->trouble) break;
    char *fresh = source->buffer + source->filled;
    count = unify_line_ends(source, fresh, count);
    if (source->ended && fresh > source->lines.end) fresh[count++] = '\n';
    source->filled += count;
    source->unusual |= !is_plain_ascii(fresh, count);

    gsize whole = text_whole_lines((Text){fresh, count}).length;
    /* A binary file may never end its line, so a NUL is judged at once. */
    if (!whole && source->unusual && memchr(fresh, '\0', count)) whole = count;
    if (whole) release_lines(source, fresh + whole);
  }
  return (gsize)(source->lines.end - source->lines.at) > before;
}

void source_load_all(Source *source) {
  gsize size = source->file_size;
  if (!source->ended && size && size <= SOURCE_MAX_BYTES &&
      graph_check_context(source->context, size, NULL) && make_room(source, size + 2))
    memory_prefault(source->buffer, size);
  while (source_load_more(source)) continue;
}
