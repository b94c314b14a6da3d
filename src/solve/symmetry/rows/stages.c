#include "solve/symmetry/rows/stages.h"

#include "base/error.h"

#define ARCS_A_BATCH (1 << 16)
#define ROWS_A_TASK 64
#define LONGEST_PATH ((1 << PATH_LENGTH_BITS) - 1)

static guint vertex_bits(const SymmetryGroup *group) {
  return g_bit_storage(group->n - 1);
}

static gboolean pack_path(const SymmetryGroup *group, const Path *path, PackedPath *packed) {
  guint bits = vertex_bits(group);
  if (path->length > LONGEST_PATH || PATH_LENGTH_BITS + path->length * bits > WORD_BITS)
    return FALSE;
  *packed = path->length;
  for (guint i = 0; i < path->length; i++)
    *packed |= (PackedPath)path->vertices[i] << (PATH_LENGTH_BITS + i * bits);
  return TRUE;
}

typedef struct {
  guint length;
  const Point *elements[LONGEST_PATH];
} UnpackedPath;

static void unpack_path(const SymmetryGroup *group, PackedPath packed, UnpackedPath *path) {
  const Subgroup *subgroup = group->root;
  guint bits = vertex_bits(group);
  path->length = packed & LONGEST_PATH;
  packed >>= PATH_LENGTH_BITS;
  for (guint i = 0; i < path->length; i++, packed >>= bits) {
    Point vertex = packed & lowest_bits(bits);
    path->elements[i] = subgroup_element(subgroup, group->n, vertex);
    if (i + 1 < path->length) subgroup = subgroup->stabilisers[subgroup->orbits[vertex].least];
  }
}

/* Bits are moved one at a time, so it picks the fewest: those that are wanted, forward, or else
 * those with the row's rarer value, backward. */
void packed_path_pull(const SymmetryGroup *group, PackedPath packed, const Word *row,
                      const Word *wanted, Word *image) {
  guint32 n = group->n;
  gsize words = words_for(n), members = 0, wanted_count = 0;
  for (gsize word = 0; word < words; word++) {
    members += count_bits(row[word]);
    wanted_count += count_bits(wanted[word]);
  }
  gsize rarer = MIN(members, n - members);
  Word common = all_if(rarer < members);
  for (gsize word = 0; word < words; word++) image[word] = common;
  if (!rarer) return;

  UnpackedPath path;
  unpack_path(group, packed, &path);
  for (gsize word = 0; wanted_count <= rarer && word < words; word++) {
    Word found = 0;
    EACH_BIT (bit, wanted[word]) {
      Point vertex = word * WORD_BITS + bit;
      for (guint i = 0; i < path.length; i++) vertex = path.elements[i][vertex];
      found |= (Word)has_bit(row, vertex) << bit;
    }
    image[word] = found;
  }
  for (gsize word = 0; wanted_count > rarer && word < words; word++)
    EACH_BIT (bit, (row[word] ^ common) & lowest_bits(n - word * WORD_BITS)) {
      Point vertex = word * WORD_BITS + bit;
      for (guint i = path.length; i-- > 0;) vertex = path.elements[i][n + vertex];
      image[vertex / WORD_BITS] ^= bit_of(vertex);
    }
}

typedef struct {
  const StageSource *source;
  const Ply *ply;
  OrbitStage *stage;
  guint moved; /* copies, before this stage's */
  const StateIndex *from;
  StateIndex *to;
  Teams teams; /* of the states that the arcs lead to */

  /* The batch in hand. */
  guint32 first_row;
  guint64 *keys;     /* by arc */
  GError **failures; /* by worker */
  gint has_failed;
} StageBuilder;

typedef struct {
  const GuardedMove *moves;
  guint32 count;
} StageMoves;

/* The moves of the copy in `slot`, or none if it is not to move in this stage. */
static StageMoves moves_of(const StageBuilder *builder, const State *state, guint piece,
                           guint slot) {
  const CopyMoves *copy = &builder->source->moves->pieces[piece];
  guint first_slot = builder->source->tables->rules->fields[piece].slot;
  Vertex from = state->slots[slot];
  if (builder->ply->together ? slot != first_slot + builder->moved
                             : slot > first_slot && state->slots[slot - 1] == from)
    return (StageMoves){NULL, 0};
  /* A copy that cannot move stays put while its teammates move. */
  gboolean may_stay = builder->ply->together && copy_stuck_guard(copy, from) != GUARD_NEVER;
  return (StageMoves){copy->moves.items + copy->first[from],
                      copy->first[from + 1] - copy->first[from] - !may_stay};
}

#define EACH_MOVER(piece, slot, builder)                                                           \
  EACH_BIT (piece, (builder)->ply->steps)                                                          \
    EACH_BIT (slot, tables_slots((builder)->source->tables, bit_of(piece)))

static gboolean allocate(const StageBuilder *builder, GError **error) {
  const RowMoves *moves = builder->source->moves;
  Region *memory = builder->source->memory;
  OrbitStage *stage = builder->stage;
  stage->rows = builder->from->count;
  if (!(stage->first = region_new(memory, guint32, stage->rows + 1.0, error))) return FALSE;
  guint64 arcs = 0;
  State state = {{0}, 0};
  for (guint32 row = 0; row < stage->rows; row++) {
    state_index_get(builder->from, row, &state);
    EACH_MOVER(piece, slot, builder) arcs += moves_of(builder, &state, piece, slot).count;
    stage->first[row + 1] = arcs;
  }
  if (arcs > G_MAXUINT32)
    return fail_with(error, PURSUIT_ERROR_LIMIT, "%s holds at most %u moves of one copy",
                     memory->what, G_MAXUINT32);

  gboolean is_guarded = FALSE;
  EACH_BIT (piece, builder->ply->steps) is_guarded |= moves->pieces[piece].is_guarded;
  return (stage->targets = region_new(memory, guint32, arcs + 1, error)) &&
         (stage->paths = region_new(memory, PackedPath, arcs + 1, error)) &&
         (!is_guarded || (stage->guards = region_new(memory, guint32, arcs + 1, error))) &&
         (stage->won = region_new(memory, Word, stage->rows * moves->words + 1, error)) &&
         (stage->changed = region_new(memory, guint8, stage->rows + 1.0, error));
}

static gboolean write_row(const StageBuilder *builder, guint32 row, GError **error) {
  const OrbitStage *stage = builder->stage;
  SymmetryGroup *group = builder->source->group;
  gsize key_words = builder->to->format.words;
  guint32 arc = stage->first[row], first_arc = stage->first[builder->first_row];
  State state = {{0}, 0};
  state_index_get(builder->from, row, &state);
  EACH_MOVER(piece, slot, builder) {
    StageMoves list = moves_of(builder, &state, piece, slot);
    for (guint32 i = 0; i < list.count; i++, arc++) {
      State after = state;
      Path path;
      after.slots[slot] = list.moves[i].to;
      if (!canonical_form(group, &builder->teams, &after, &path, error) ||
          !pack_path(group, &path, &stage->paths[arc]))
        return FALSE;
      key_pack(&builder->to->format, &after, builder->keys + (arc - first_arc) * key_words);
      if (stage->guards) stage->guards[arc] = list.moves[i].guard;
    }
  }
  return TRUE;
}

static void write_rows(gpointer data, guint worker, gsize begin, gsize end) {
  StageBuilder *builder = data;
  for (gsize i = begin; i < end && !g_atomic_int_get(&builder->has_failed); i++)
    if (!write_row(builder, builder->first_row + i, &builder->failures[worker]))
      g_atomic_int_set(&builder->has_failed, TRUE);
}

/* Finds the representatives on all threads, and then numbers them on one. */
static gboolean write_batch(StageBuilder *builder, guint32 end_row, GError **error) {
  const StageSource *source = builder->source;
  const OrbitStage *stage = builder->stage;
  Pool *pool = source->pool;
  guint32 first_arc = stage->first[builder->first_row], arcs = stage->first[end_row] - first_arc;
  g_autofree guint64 *keys = builder->keys =
      g_new(guint64, (gsize)arcs * builder->to->format.words);
  g_autofree GError **failures = builder->failures = g_new0(GError *, pool->size);
  pool_run(pool, write_rows, builder, end_row - builder->first_row, ROWS_A_TASK, TRUE);

  GError *failure = g_steal_pointer(&pool->error);
  for (guint worker = 0; worker < pool->size; worker++) {
    if (!failure) failure = g_steal_pointer(&failures[worker]);
    g_clear_error(&failures[worker]);
  }
  if (failure) g_propagate_error(error, failure);
  return !failure && !builder->has_failed &&
         state_index_add_keys(builder->to, keys, arcs, stage->targets + first_arc, error);
}

static gboolean write_arcs(StageBuilder *builder, GError **error) {
  const OrbitStage *stage = builder->stage;
  g_autofree char *task = g_strdup_printf("moving copy %u on orbits", builder->moved + 1);
  for (guint32 end = 0; end < stage->rows;) {
    builder->first_row = end;
    while (end < stage->rows && stage->first[end] - stage->first[builder->first_row] < ARCS_A_BATCH)
      end++;
    if (!write_batch(builder, end, error)) return FALSE;
    context_progress(builder->source->memory->context, task, end, stage->rows);
  }
  return TRUE;
}

/* Makes the first `moved` copies of the team a run of their own. */
static void split_team(Teams *teams, const Field *team, guint moved) {
  guint run = 0;
  while (teams->runs[run].slot != team->slot) run++;
  teams->runs[run].width = moved;
  teams->runs[teams->count].slot = team->slot + moved;
  teams->runs[teams->count++].width = team->width - moved;
}

gboolean stages_build(StagedTurn *staged, const StageSource *source, const Ply *ply,
                      GError **error) {
  const Rules *rules = source->tables->rules;
  const Field *team = &rules->fields[__builtin_ctzll(ply->steps)];
  FieldSet fields = lowest_bits(rules->piece_count) & ~bit_of(source->moves->axis);
  staged->count = ply->together ? team->width : 1;
  if (!(staged->stages = region_new(source->memory, OrbitStage, staged->count, error)))
    return FALSE;

  /* Once its arcs are written, a stage's rows need only their numbers. */
  StateIndex midway = {0};
  gboolean built = TRUE;
  G_GNUC_UNUSED guint32 whole_rows = source->rows->count;
  for (guint moved = 0; built && moved < staged->count; moved++) {
    gboolean is_last = moved + 1 == staged->count;
    StateIndex next;
    state_index_init(&next, source->tables->game, fields, 1, source->memory->what);
    StageBuilder builder = {.source = source,
                            .ply = ply,
                            .stage = &staged->stages[moved],
                            .moved = moved,
                            .from = moved ? &midway : source->rows,
                            .to = is_last ? source->rows : &next,
                            .teams = teams_of(rules, fields)};
    if (!is_last) split_team(&builder.teams, team, moved + 1);
    built = allocate(&builder, error) && write_arcs(&builder, error);
    state_index_drop_table(&next);
    state_index_clear(&midway);
    midway = next;
  }
  state_index_clear(&midway);
  g_assert(source->rows->count == whole_rows); /* no move leads outside the orbits listed */
  return built;
}
