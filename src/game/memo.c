#include "game/memo.h"

#include "game/index.h"

/* The answers of one Lua function. */
typedef struct {
  StateIndex asked;
  LIST(gsize) ends; /* by the question's number: where its answer ends in `values` */
  LIST(guint32) values;
  guint8 *dense; /* instead, for a test with a short key: 2 bits a key, (holds, asked) */
} Answers;

struct Memo {
  Region memory;
  Answers **answers; /* the pieces' moves, then the turns' changes, then the tests */
  GArray *latest;    /* guint32: the answer that Lua gave last */
};

#define WHAT "remembering the ruleset's answers"
#define DENSE_KEY_BITS 30

static guint count_functions(const Rules *rules) {
  return rules->piece_count + rules->turn_count + rules->test_count;
}

static Memo *memo_of(PursuitGame *game) {
  if (!game->memo) {
    game->memo = g_new0(Memo, 1);
    game->memo->memory = region_for(game->context, WHAT);
    game->memo->answers = g_new0(Answers *, count_functions(game->rules));
    game->memo->latest = g_array_new(FALSE, FALSE, sizeof(guint32));
  }
  return game->memo;
}

static Answers *answers_of(PursuitGame *game, guint index, FieldSet fields, guint32 vertices) {
  Answers **answers = &memo_of(game)->answers[index];
  if (!*answers) {
    *answers = g_new0(Answers, 1);
    state_index_init(&(*answers)->asked, game, fields, vertices, WHAT);
  }
  return *answers;
}

static GArray *start_answer(PursuitGame *game) {
  return g_array_set_size(game->memo->latest, 0);
}

/* Files the latest answer under `question`. Returns its number, or NO_NUMBER on failure. */
static guint32 remember(PursuitGame *game, Answers *answers, const State *question,
                        GError **error) {
  const GArray *latest = game->memo->latest;
  Region *memory = &game->memo->memory;
  if (!list_reserve(&answers->ends, 1, memory, error) ||
      !list_reserve(&answers->values, latest->len + 1, memory, error))
    return NO_NUMBER;
  guint32 number = state_index_add(&answers->asked, question, error);
  if (number == NO_NUMBER) return NO_NUMBER;
  for (guint i = 0; i < latest->len; i++)
    list_push(&answers->values, g_array_index(latest, guint32, i));
  list_push(&answers->ends, answers->values.count);
  return number;
}

static gboolean recall(const Answers *answers, guint32 number, const guint32 **values,
                       guint *length) {
  if (number == NO_NUMBER) return FALSE;
  gsize begin = number ? answers->ends.items[number - 1] : 0;
  *values = answers->values.items + begin;
  *length = answers->ends.items[number] - begin;
  return TRUE;
}

gboolean memo_moves(PursuitGame *game, guint field, Vertex from, const State *state,
                    const guint32 **moves, guint *length, GError **error) {
  Answers *answers = answers_of(game, field, game->rules->fields[field].sees, game->graph->n);
  State question = *state;
  question.turn = from; /* the key has no use for the turn, so it holds the vertex there */
  guint32 number = state_index_find(&answers->asked, &question);
  if (number == NO_NUMBER &&
      game->script->moves(game->script_data, game, field, from, state, start_answer(game), error))
    number = remember(game, answers, &question, error);
  return recall(answers, number, moves, length);
}

gboolean memo_changes(PursuitGame *game, guint turn, const State *state, const guint32 **changes,
                      guint *length, GError **error) {
  const Rules *rules = game->rules;
  Answers *answers = answers_of(game, rules->piece_count + turn, rules->turns[turn].sees, 1);
  guint32 number = state_index_find(&answers->asked, state);
  if (number == NO_NUMBER &&
      game->script->changes(game->script_data, game, turn, state, start_answer(game), error))
    number = remember(game, answers, state, error);
  return recall(answers, number, changes, length);
}

static gboolean dense_test(PursuitGame *game, Answers *answers, const Condition *test,
                           const State *state, gboolean *holds, GError **error) {
  gsize size = ((gsize)1 << answers->asked.format.bits) / 4 + 1;
  if (!answers->dense && !(answers->dense = region_new(&game->memo->memory, guint8, size, error)))
    return FALSE;
  guint64 key[MAX_KEY_WORDS];
  key_pack(&answers->asked.format, state, key);
  guint8 *cell = &answers->dense[key[0] / 4];
  guint shift = key[0] % 4 * 2;
  if (!(*cell >> shift & 1)) {
    if (!game_test(game, test, state, holds, error)) return FALSE;
    *cell |= (*holds ? 3 : 1) << shift;
  }
  *holds = *cell >> shift >> 1 & 1;
  return TRUE;
}

gboolean memo_test(PursuitGame *game, const Condition *test, const State *state, gboolean *holds,
                   GError **error) {
  const Rules *rules = game->rules;
  Answers *answers =
      answers_of(game, rules->piece_count + rules->turn_count + test->test_index, test->names, 1);
  /* Play usually reaches few of a variable's values, so a dense array would be mostly empty. A test
   * with a long key that holds a variable therefore uses the hash index. */
  gboolean pieces_only = (guint64)test->names >> rules->piece_count == 0;
  if (answers->asked.format.bits <= (pieces_only ? DENSE_KEY_BITS : DENSE_KEY_BITS - 8))
    return dense_test(game, answers, test, state, holds, error);

  guint32 number = state_index_find(&answers->asked, state);
  if (number != NO_NUMBER) {
    *holds = (gboolean)answers->values.items[number];
    return TRUE;
  }
  if (!game_test(game, test, state, holds, error)) return FALSE;
  g_array_append_vals(start_answer(game), holds, 1);
  return remember(game, answers, state, error) != NO_NUMBER;
}

const guint32 *memo_distances(PursuitGame *game, Vertex vertex, gboolean backward, GError **error) {
  if (!game->distances) game->distances = distances_new(game->context, game->graph);
  return distances_row(game->distances, vertex, backward, error);
}

static void answers_free(Answers *answers) {
  state_index_clear(&answers->asked);
  g_free(answers);
}

void memo_free(PursuitGame *game) {
  Memo *memo = g_steal_pointer(&game->memo);
  if (!memo) return;
  for (guint i = 0; i < count_functions(game->rules); i++)
    g_clear_pointer(&memo->answers[i], answers_free);
  region_clear(&memo->memory);
  g_array_unref(memo->latest);
  g_free(memo->answers);
  g_free(memo);
}
