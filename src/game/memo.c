#include "game/memo.h"

#include "base/error.h"
#include "base/memory.h"
#include "game/keys.h"

/* The answers of one Lua function. */
typedef struct {
  Packing packing;
  KeyTable asked;
  GArray *starts; /* guint32: where each key's answer begins in `values`, and one past the last */
  GArray *values; /* guint32 */
  guint8 *dense;  /* instead, for a test with a short key: 2 bits a key, (holds, asked) */
  double bytes;
} Answers;

struct Memo {
  Answers **answers;      /* the pieces' moves, then the tests */
  guint32 **distances[2]; /* [backward][vertex] */
  double bytes;
};

#define DENSE_KEY_BITS 30
#define CHARGE_INTERVAL 1024
#define WHAT "remembering the ruleset's answers"

static Memo *memo_of(PursuitGame *game) {
  if (!game->memo) {
    game->memo = g_new0(Memo, 1);
    game->memo->answers = g_new0(Answers *, game->rules->piece_count + game->rules->test_count);
  }
  return game->memo;
}

static Answers *answers_of(PursuitGame *game, guint index, FieldSet fields, guint32 vertices) {
  Answers **answers = &memo_of(game)->answers[index];
  if (!*answers) {
    *answers = g_new0(Answers, 1);
    packing_init(&(*answers)->packing, game, fields, vertices);
    key_table_init(&(*answers)->asked, (*answers)->packing.words);
    (*answers)->starts = g_array_set_size(g_array_new(FALSE, TRUE, sizeof(guint32)), 1);
    (*answers)->values = g_array_new(FALSE, FALSE, sizeof(guint32));
  }
  return *answers;
}

/* GLib aborts when memory runs out, so look ahead of its containers' next doubling. */
static gboolean charge(PursuitGame *game, Answers *answers, GError **error) {
  guint64 count = answers->starts->len + CHARGE_INTERVAL;
  double bytes = key_table_bytes(&answers->asked, count) + 4.0 * (count + answers->values->len);
  game->memo->bytes += bytes - answers->bytes;
  answers->bytes = bytes;
  if (count > MAX_KEYS || answers->values->len > MAX_KEYS)
    return fail_with(error, PURSUIT_ERROR_LIMIT, "a Lua function has over %u answers", MAX_KEYS);
  return context_afford(game->context, game->memo->bytes, WHAT, error) &&
         memory_probe(bytes, WHAT, error);
}

/* Files what was just appended to `values` under `key`. */
static gboolean remember(PursuitGame *game, Answers *answers, const guint64 *key, GError **error) {
  key_table_add(&answers->asked, key);
  g_array_append_val(answers->starts, answers->values->len);
  return answers->starts->len % CHARGE_INTERVAL || charge(game, answers, error);
}

static const guint32 *recall(const Answers *answers, guint32 number, guint *length) {
  const guint32 *start = &g_array_index(answers->starts, guint32, number);
  *length = start[1] - start[0];
  return *length ? &g_array_index(answers->values, guint32, start[0]) : NULL;
}

gboolean memo_moves(PursuitGame *game, guint field, Vertex from, const State *state,
                    const guint32 **moves, guint *length, GError **error) {
  Answers *answers = answers_of(game, field, game->rules->fields[field].sees, game->graph->n);
  State question = *state;
  question.turn = from; /* the key has no use for the turn, so the vertex rides there */
  guint64 key[MAX_KEY_WORDS];
  packing_pack(&answers->packing, &question, key);

  guint32 number = key_table_find(&answers->asked, key);
  if (number == NO_KEY) {
    number = answers->asked.keys->len;
    guint before = answers->values->len;
    if (!game->script->moves(game->script_data, game, field, from, state, answers->values, error)) {
      g_array_set_size(answers->values, before);
      return FALSE;
    }
    if (!remember(game, answers, key, error)) return FALSE;
  }
  *moves = recall(answers, number, length);
  return TRUE;
}

static gboolean dense_test(PursuitGame *game, Answers *answers, guint64 key, const Condition *test,
                           const State *state, gboolean *holds, GError **error) {
  if (!answers->dense) {
    gsize size = ((gsize)1 << answers->packing.bits) / 4 + 1;
    if (!context_afford(game->context, game->memo->bytes + size, WHAT, error)) return FALSE;
    if (!(answers->dense = memory_new0(size, WHAT, error))) return FALSE;
    game->memo->bytes += size;
  }
  guint8 *cell = &answers->dense[key / 4];
  guint shift = key % 4 * 2;
  if (!(*cell >> shift & 1)) {
    if (!game->script->test(game->script_data, game, test, state, holds, error)) return FALSE;
    *cell |= (*holds ? 3 : 1) << shift;
  }
  *holds = *cell >> shift >> 1 & 1;
  return TRUE;
}

gboolean memo_test(PursuitGame *game, const Condition *test, const State *state, gboolean *holds,
                   GError **error) {
  Answers *answers = answers_of(game, game->rules->piece_count + test->test_index, test->names, 1);
  guint64 key[MAX_KEY_WORDS];
  packing_pack(&answers->packing, state, key);
  /* Few values of a variable are usually reached, so a long key with one goes in the hash table. */
  gboolean pieces_only = (guint64)test->names >> game->rules->piece_count == 0;
  if (answers->packing.bits <= (pieces_only ? DENSE_KEY_BITS : DENSE_KEY_BITS - 8))
    return dense_test(game, answers, key[0], test, state, holds, error);

  guint32 number = key_table_find(&answers->asked, key);
  if (number != NO_KEY) {
    *holds = (gboolean)g_array_index(answers->values, guint32, number);
    return TRUE;
  }
  if (!game->script->test(game->script_data, game, test, state, holds, error)) return FALSE;
  g_array_append_val(answers->values, *holds);
  return remember(game, answers, key, error);
}

const guint32 *memo_distances(PursuitGame *game, Vertex vertex, gboolean backward, GError **error) {
  const char *what = "the table of distances";
  Memo *memo = memo_of(game);
  guint32 n = game->graph->n;
  guint32 ***rows = &memo->distances[backward && game->graph->directed];
  if (!*rows && !(*rows = memory_new0(n * sizeof(guint32 *), what, error))) return NULL;
  if ((*rows)[vertex]) return (*rows)[vertex];

  if (!context_check(game->context, error)) return NULL;
  if (!context_afford(game->context, memo->bytes + 4.0 * n, what, error)) return NULL;
  g_autofree Vertex *queue = memory_new0(n * sizeof(Vertex), what, error);
  guint32 *row = queue ? memory_new0(n * sizeof(guint32), what, error) : NULL;
  if (!row) return NULL;
  graph_distances(game->graph, backward ? &game->graph->into : &game->graph->out, vertex, row,
                  queue);
  memo->bytes += 4.0 * n;
  return (*rows)[vertex] = row;
}

double memo_bytes(const PursuitGame *game) {
  return game->memo ? game->memo->bytes : 0;
}

static void answers_free(Answers *answers) {
  key_table_clear(&answers->asked);
  g_array_unref(answers->starts);
  g_array_unref(answers->values);
  g_free(answers->dense);
  g_free(answers);
}

void memo_free(PursuitGame *game) {
  Memo *memo = g_steal_pointer(&game->memo);
  if (!memo) return;
  for (guint i = 0; i < game->rules->piece_count + game->rules->test_count; i++)
    g_clear_pointer(&memo->answers[i], answers_free);
  for (guint way = 0; way < 2; way++) {
    for (Vertex v = 0; memo->distances[way] && v < game->graph->n; v++)
      g_free(memo->distances[way][v]);
    g_free(memo->distances[way]);
  }
  g_free(memo->answers);
  g_free(memo);
}
