/* Computes an attractor (Zermelo, 1913; Berarducci and Intrigila, "On the cop number of a graph",
 * 1993), for 64 vertices of the column piece in each word. */
#include "solve/attract/rows.h"

static gboolean chooses_at(const RowAttractor *attractor, guint32 row) {
  return attractor->choosers >> attractor->arena->kinds.items[row].owner & 1;
}

/* The columns from which the arc leads to a won node. Only the `wanted` ones mean anything. */
static const Word *won_after(const RowAttractor *attractor, guint32 arc, const Word *wanted,
                             Word *room) {
  const Arena *arena = attractor->arena;
  const Word *won = attractor->won + arena->targets.items[arc] * arena->words;
  if (!arena->paths.count || !arena->paths.items[arc]) return won;
  packed_path_pull(arena->shape.group, arena->paths.items[arc], won, wanted, room);
  return room;
}

/* NULL if the arc exists in every column. */
static const Word *guard_of(const Arena *arena, guint32 arc) {
  return arena->guards.count && arena->guards.items[arc] != GUARD_ALWAYS
             ? arena_guard(arena, arena->guards.items[arc])
             : NULL;
}

/* The mover looks for a good arc. A chooser needs one into the set, and anyone else escapes by one
 * out of it. */
ALWAYS_INLINE void follow_arcs(const RowAttractor *attractor, guint32 row, WordRange range,
                               Word *restrict columns) {
  const Arena *arena = attractor->arena;
  gboolean chooses = chooses_at(attractor, row);
  Word *restrict undecided = columns + arena->words; /* no good arc has been found in these yet */
  Word left = ALL_BITS, flip = all_if(!chooses);
  EACH_WORD (word, range) undecided[word] = columns[word];
  for (guint32 arc = arena->first.items[row]; left && arc < arena->first.items[row + 1]; arc++) {
    if (chooses && attractor->grew && !attractor->grew[arena->targets.items[arc]]) continue;
    const Word *won = won_after(attractor, arc, undecided, undecided + arena->words);
    const Word *guard = guard_of(arena, arc);
    left = 0;
    EACH_WORD (word, range)
      left |= undecided[word] &= ~((won[word] ^ flip) & (guard ? guard[word] : ALL_BITS));
  }
  EACH_WORD (word, range) columns[word] &= chooses ? ~undecided[word] : undecided[word];
}

/* The vertices on which the column piece's move would lead to a won node, after any capture. The
 * row's first arc is the plain move, and each other is a capture on the vertex of its guard. */
static const Word *won_at_ends(const RowAttractor *attractor, guint32 row, Word *room) {
  const Arena *arena = attractor->arena;
  guint32 arc = arena->first.items[row];
  const Word *ends = won_after(attractor, arc, NULL, NULL);
  while (++arc < arena->first.items[row + 1]) {
    const Word *capture = guard_of(arena, arc);
    const Word *won = won_after(attractor, arc, capture, room + arena->words);
    for (gsize word = 0; word < arena->words; word++)
      room[word] = (ends[word] & ~capture[word]) | (won[word] & capture[word]);
    ends = room;
  }
  return ends;
}

/* The same as follow_arcs(), where the column piece moves. Where play goes on without a move, the
 * player passes. */
static void follow_column(const RowAttractor *attractor, guint32 row, WordRange range,
                          Word *columns) {
  const Arena *arena = attractor->arena;
  Word *found = columns + arena->words, *movable = found + arena->words,
       *room = movable + arena->words, flip = all_if(!chooses_at(attractor, row));
  State state;
  arena_row_state(arena, row, &state);
  ColumnSearch search = {&arena->column_moves, arena->width, &state, columns, range,
                         room + arena->words};
  column_reach(&search, won_at_ends(attractor, row, room), flip, found);
  gboolean may_pass = attractor->tables->turns[state.turn].if_stuck == GAME_GOES_ON;
  if (may_pass) column_reach(&search, arena_guard(arena, GUARD_ALWAYS), 0, movable);
  const Word *by_pass = won_after(attractor, arena->first.items[row], NULL, NULL);
  EACH_WORD (word, range) {
    Word passes = may_pass ? ~movable[word] : 0;
    columns[word] &= ((found[word] ^ flip) & ~passes) | (by_pass[word] & passes);
  }
}

ALWAYS_INLINE void narrow(const RowAttractor *attractor, guint32 row, WordRange range,
                          Word *columns) {
  if (attractor->arena->kinds.items[row].moves_column)
    follow_column(attractor, row, range, columns);
  else
    follow_arcs(attractor, row, range, columns);
}

void rows_narrow(const RowAttractor *attractor, guint32 row, Word *columns) {
  narrow(attractor, row, (WordRange){0, attractor->arena->words}, columns);
}

/* A node is stale if it has a move to one that has joined the set since it was last looked at. */
enum { ROW_IDLE, ROW_WAITING, ROW_STALE /* and waiting */ };

struct RowWorklist {
  Adjacency sources;        /* by row: the rows that lead to it */
  Adjacency column_sources; /* by vertex: those from which the column piece can move to it */
  Word *stale;              /* [row][word]; NULL without a column piece */
  guint8 *status;           /* by row */
  guint32 *ring;            /* the waiting rows */
  guint32 tail, waiting;
  Word *scratch;
};

static gboolean reverse(Adjacency to, guint32 count, Adjacency *from, Region *memory,
                        GError **error) {
  if (!(from->first = region_new(memory, guint32, count + 2.0, error)) ||
      !(from->next = region_new(memory, guint32, to.first[count], error)))
    return FALSE;
  adjacency_reverse(to, count, *from, NULL);
  return TRUE;
}

RowWorklist *row_worklist_new(const Arena *arena, Region *memory, GError **error) {
  g_assert(!arena->guards.count && !arena->paths.count);
  guint32 rows = arena->rows.count;
  RowWorklist *list = region_new(memory, RowWorklist, 1, error);
  if (!list || !(list->status = region_new(memory, guint8, rows, error)) ||
      !(list->ring = region_new(memory, guint32, rows, error)) ||
      !(list->scratch = region_new(memory, Word, rows_scratch_words(arena), error)) ||
      !reverse((Adjacency){arena->first.items, arena->targets.items}, rows, &list->sources, memory,
               error))
    return NULL;
  if (arena->shape.column == NO_PIECE) return list;
  list->stale = region_new(memory, Word, rows * arena->words, error);
  return list->stale && reverse(arena->column_moves.edges, arena->width, &list->column_sources,
                                memory, error)
             ? list
             : NULL;
}

/* Adds to `stale` the vertices from which the column piece moves, or passes, to these. Where a
 * pass is not allowed, the node is not open. */
static void add_column_sources(const RowWorklist *list, const Arena *arena, gsize word,
                               Word columns, Word *stale) {
  EACH_BIT (bit, columns) {
    Vertex vertex = word * WORD_BITS + bit;
    VertexList from = adjacent(list->column_sources, vertex);
    for (guint32 i = 0; i < from.count; i++) set_bit(stale, from.items[i]);
    if (!adjacent(arena->column_moves.edges, vertex).count) set_bit(stale, vertex);
  }
}

/* These `columns` of one word of the row are in the set. Makes the nodes before them stale. */
ALWAYS_INLINE void tell_sources(RowWorklist *list, const Arena *arena, guint32 row, gsize word,
                                Word columns) {
  VertexList sources = adjacent(list->sources, row);
  guint8 *status = list->status;
  Word *stale = list->stale;
  gsize words = arena->words;
  for (const guint32 *next = sources.items; next < sources.items + sources.count; next++) {
    guint32 source = *next;
    if (stale && arena->kinds.items[source].moves_column)
      add_column_sources(list, arena, word, columns, stale + source * words);
    else if (stale)
      stale[source * words + word] |= columns;
    if (status[source] == ROW_IDLE) {
      list->ring[list->tail] = source;
      if (++list->tail == arena->rows.count) list->tail = 0;
      list->waiting++;
    }
    status[source] = ROW_STALE;
  }
}

/* A long game gains few nodes of a row at a time, so this takes the words one by one. Where a
 * chooser moves, a stale node has the move that it needs. */
static void grow_row(const RowAttractor *attractor, guint32 row, const Word *open,
                     RowWorklist *list) {
  gsize words = attractor->arena->words;
  Word only_node = 1; /* of a row without a column piece */
  Word *stale = list->stale ? list->stale + row * words : &only_node;
  Word *won = attractor->won + row * words, *columns = list->scratch;
  for (gsize word = 0; word < words; word++) {
    if (!stale[word]) continue;
    columns[word] = stale[word] & open[row * words + word] & ~won[word];
    stale[word] = 0;
    if (columns[word] && !chooses_at(attractor, row))
      narrow(attractor, row, (WordRange){word, word + 1}, columns);
    won[word] |= columns[word];
    if (columns[word]) tell_sources(list, attractor->arena, row, word, columns[word]);
  }
}

gboolean rows_attract(const RowAttractor *attractor, const Word *open, RowWorklist *list,
                      GError **error) {
  const Arena *arena = attractor->arena;
  /* The first round goes back through all rows in order, which suits the cache and most games. */
  guint32 head = list->tail = 0, rows = list->waiting = arena->rows.count;
  memset(list->status, ROW_WAITING, rows);
  for (guint32 i = 0; i < rows; i++) list->ring[i] = rows - 1 - i;
  for (guint32 row = 0; row < rows; row++)
    for (gsize word = 0; word < arena->words; word++) {
      Word columns = attractor->won[row * arena->words + word] & arena_columns(arena, word);
      if (columns) tell_sources(list, arena, row, word, columns);
    }
  for (guint visits = 0; list->waiting > 0;) {
    if (!context_poll(arena->game->context, &visits, error)) return FALSE;
    guint32 row = list->ring[head];
    if (++head == rows) head = 0;
    list->waiting--;
    gboolean is_stale = list->status[row] == ROW_STALE;
    list->status[row] = ROW_IDLE;
    if (is_stale) grow_row(attractor, row, open, list);
  }
  return TRUE;
}
