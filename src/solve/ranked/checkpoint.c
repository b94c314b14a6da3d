#include "solve/ranked/checkpoint.h"

#include <errno.h>
#include <unistd.h>

#include "base/checkpoint_file.h"
#include "base/error.h"

#define PACKET_BYTES ((gsize)4 << 20)
#define NAME_OFFSET (sizeof CHECKPOINT_FIRST_LINE - 1)
#define MOST_TABLES (2 + DEPTH_BYTES)

/* What a slice leaves of one material, besides its tables. */
typedef struct {
  guint64 positions, reached;
  guint32 puts_off, deepest;
  guint64 tables; /* a bit for each that it has */
} Outcome;

typedef struct {
  gpointer *at;
  gsize bytes;
} Table;

static void list_tables(const SliceSolver *solver, MaterialTables *own, Table tables[MOST_TABLES]) {
  const Board *board = solver->task.board;
  gsize bits = (gsize)table_bit_bytes(board, own->ranks);
  tables[0] = (Table){(gpointer *)&own->legal, bits};
  tables[1] = (Table){(gpointer *)&own->won[solver->task.goal], bits};
  for (guint i = 0; i < DEPTH_BYTES; i++)
    tables[2 + i] = (Table){(gpointer *)&own->depths[solver->task.goal][i],
                            (gsize)table_depth_bytes(board, own->ranks)};
}

/* Two solves have the same name only if their tables are laid out alike. */
static char *name_solve(const SliceSolver *solver, const char *digest) {
  const Board *board = solver->task.board;
  g_autoptr(GChecksum) layout = g_checksum_new(G_CHECKSUM_SHA256);
  for (guint32 i = 0; i < board->materials.count; i++) {
    const MaterialTables *own = &solver->all[board->by_slice[i]];
    const Numbering *numbering = own->ranks ? own->ranks->numbering : NULL;
    g_checksum_update(layout, (const guchar *)&own->material->key, sizeof(State));
    if (!numbering) continue;
    guint64 shape[] = {(guint64)own->ranks->rows, own->ranks->team_width, numbering->last,
                       solver->known_off};
    g_checksum_update(layout, (const guchar *)shape, sizeof shape);
    if (numbering->group)
      g_checksum_update(layout, (const guchar *)numbering->group->images,
                        (gssize)(numbering->group->order * sizeof *numbering->group->images));
  }
  return g_strconcat(digest, g_checksum_get_string(layout), NULL);
}

void checkpoint_init(Checkpoint *checkpoint, const SliceSolver *solver, const char *digest) {
  const PursuitContext *context = solver->task.pool->context;
  *checkpoint = (Checkpoint){digest ? context->checkpoint : NULL,
                             .writer.memory = region_for(context, "the finished slices")};
  if (!checkpoint->path) return;
  checkpoint->name = name_solve(solver, digest);
  g_auto(Region) scratch = region_like(&checkpoint->writer.memory);
  Packet name;
  if (packet_file_open(&checkpoint->earlier, checkpoint->path) &&
      packet_read(&checkpoint->earlier, NAME_OFFSET, &scratch, &name, NULL) &&
      name.size == strlen(checkpoint->name) && !memcmp(name.bytes, checkpoint->name, name.size))
    checkpoint->offset = NAME_OFFSET + PACKET_HEAD + name.head.length;
}

void checkpoint_clear(Checkpoint *checkpoint) {
  if (checkpoint->writer.file) fclose(checkpoint->writer.file);
  packet_writer_clear(&checkpoint->writer);
  packet_file_close(&checkpoint->earlier);
  g_free(checkpoint->name);
}

static gboolean take_bytes(const Checkpoint *checkpoint, guint64 *offset, gpointer bytes,
                           gsize size) {
  for (gsize done = 0; done < size; done += PACKET_BYTES) {
    g_auto(Region) scratch = region_like(&checkpoint->writer.memory);
    Packet packet;
    if (!context_check(scratch.context, NULL) ||
        !packet_read(&checkpoint->earlier, *offset, &scratch, &packet, NULL) ||
        packet.size != MIN(size - done, PACKET_BYTES))
      return FALSE;
    memcpy((char *)bytes + done, packet.bytes, packet.size);
    *offset += PACKET_HEAD + packet.head.length;
  }
  return TRUE;
}

static gboolean take_material(const Checkpoint *checkpoint, const SliceSolver *solver,
                              MaterialTables *own, guint64 *offset) {
  Outcome outcome = {0};
  Table tables[MOST_TABLES];
  list_tables(solver, own, tables);
  if (!take_bytes(checkpoint, offset, &outcome, sizeof outcome)) return FALSE;
  own->positions = outcome.positions;
  own->reached[solver->task.goal] = outcome.reached;
  own->deepest[solver->task.goal] = outcome.deepest;
  own->puts_off |= outcome.puts_off;
  EACH_BIT (i, outcome.tables & lowest_bits(MOST_TABLES))
    if ((!*tables[i].at &&
         !(*tables[i].at = region_table(&own->kept, (double)tables[i].bytes, NULL))) ||
        !take_bytes(checkpoint, offset, *tables[i].at, tables[i].bytes))
      return FALSE;
  return TRUE;
}

/* A slice that was cut short, or cannot be read, is forgotten, and so is all that follows it. */
static gboolean take_slice(Checkpoint *checkpoint, const SliceSolver *solver, guint32 slice) {
  guint64 offset = checkpoint->offset;
  gboolean is_whole = TRUE;
  EACH_IN_SLICE (own, solver, slice)
    is_whole = is_whole && take_material(checkpoint, solver, own, &offset);
  if (is_whole) checkpoint->offset = offset;
  EACH_IN_SLICE (own, solver, slice) {
    Table tables[MOST_TABLES];
    list_tables(solver, own, tables);
    for (guint i = 0; !is_whole && i < MOST_TABLES; i++)
      region_release(&own->kept, g_steal_pointer(tables[i].at));
    if (!is_whole) own->reached[solver->task.goal] = 0;
  }
  return is_whole;
}

static gboolean put_material(PacketWriter *writer, const SliceSolver *solver, MaterialTables *own,
                             GError **error) {
  guint goal = solver->task.goal;
  Outcome outcome = {own->positions, own->reached[goal], own->puts_off, own->deepest[goal], 0};
  Table tables[MOST_TABLES];
  list_tables(solver, own, tables);
  for (guint i = 0; i < MOST_TABLES; i++)
    outcome.tables |= bit_of(i) & all_if(*tables[i].at != NULL);
  if (!packet_write(writer, &outcome, sizeof outcome, error)) return FALSE;
  EACH_BIT (i, outcome.tables)
    for (gsize done = 0; done < tables[i].bytes; done += PACKET_BYTES)
      if (!packet_write(writer, (char *)*tables[i].at + done,
                        MIN(tables[i].bytes - done, PACKET_BYTES), error))
        return FALSE;
  return TRUE;
}

static gboolean cannot_write(const Checkpoint *checkpoint, GError **error) {
  return fail_with(error, PURSUIT_ERROR_INPUT, "cannot write %s: %s", checkpoint->path,
                   g_strerror(errno));
}

static gboolean begin_writing(Checkpoint *checkpoint, GError **error) {
  FILE *file = checkpoint->writer.file = fopen(checkpoint->path, "ae");
  if (!file || ftruncate(fileno(file), (off_t)checkpoint->offset) != 0)
    return cannot_write(checkpoint, error);
  return checkpoint->offset ||
         (packet_write_plain(&checkpoint->writer, CHECKPOINT_FIRST_LINE, NAME_OFFSET, error) &&
          packet_write(&checkpoint->writer, checkpoint->name, strlen(checkpoint->name), error));
}

gboolean checkpoint_solve(Checkpoint *checkpoint, SliceSolver *solver, guint32 slice,
                          GError **error) {
  if (!checkpoint->path) return slice_solve(solver, slice, error);
  PacketWriter *writer = &checkpoint->writer;
  if (checkpoint->offset && !writer->file && take_slice(checkpoint, solver, slice)) {
    context_progress(writer->memory.context, "reading the finished slices", slice,
                     solver->task.board->slice_count);
    return TRUE;
  }
  if (!context_check(writer->memory.context, error) || !slice_solve(solver, slice, error) ||
      (!writer->file && !begin_writing(checkpoint, error)))
    return FALSE;
  EACH_IN_SLICE (own, solver, slice)
    if (!put_material(writer, solver, own, error)) return FALSE;
  return fflush(writer->file) == 0 || cannot_write(checkpoint, error);
}
