#include "batch/filter.h"

#include "console.h"

#define NONE G_MAXINT64
G_STATIC_ASSERT(NONE == NO_LEAST);

typedef enum {
  KEY_INDEX,
  KEY_VERTICES,
  KEY_EDGES,
  KEY_WINNER,
  KEY_PLIES,
  KEY_ROUNDS,
  KEY_CODE,
  KEY_SOLVER,
  KEY_LEAST,
  KEY_EACH, /* goes by the name of the parameter */
} FilterKey;

static const char *const key_names[] = {"index",  "vertices", "edges",  "winner", "plies",
                                        "rounds", "code",     "solver", "least",  NULL};

/* The value is turned into a number once, so that a stream's records need no formatting. */
typedef struct {
  FilterKey key;
  gint64 number;
  const char *text;
} Filter;

static gboolean parse_key(Filter *filter, const char *name, const Request *request,
                          GError **error) {
  for (filter->key = 0; key_names[filter->key]; filter->key++)
    if (g_str_equal(name, key_names[filter->key]))
      return filter->key != KEY_LEAST || request->least.param ||
             refuse(error, PURSUIT_ERROR_USAGE, "--where least=... needs --least");
  if (request->each.param && g_str_equal(name, request->each.param->name)) return TRUE;
  g_autofree char *keys = g_strjoinv(", ", (char **)key_names);
  return refuse(error, PURSUIT_ERROR_USAGE,
                "--where: there is no key '%s'; the keys are %s, and the parameter of --each", name,
                keys);
}

static gboolean parse_value(Filter *filter, const PursuitRuleset *ruleset, GError **error) {
  const char *text = filter->text;
  switch (filter->key) {
  case KEY_EACH:
    return TRUE;
  case KEY_SOLVER:
    return g_str_equal(text, "tile") || g_str_equal(text, "explicit") ||
           refuse(error, PURSUIT_ERROR_USAGE, "--where: solver is tile or explicit, not '%s'",
                  text);
  case KEY_WINNER:
    for (filter->number = 0; filter->number <= PURSUIT_DRAW; filter->number++)
      if (g_str_equal(text, pursuit_ruleset_winner_name(ruleset, filter->number))) return TRUE;
    return refuse(error, PURSUIT_ERROR_USAGE, "--where: winner is %s, %s or draw, not '%s'",
                  pursuit_ruleset_winner_name(ruleset, 0), pursuit_ruleset_winner_name(ruleset, 1),
                  text);
  default:
    filter->number = NONE;
    return g_str_equal(text, "null") ||
           g_ascii_string_to_signed(text, 10, G_MININT64, NONE - 1, &filter->number, NULL) ||
           refuse(error, PURSUIT_ERROR_USAGE, "--where: %s is an integer or null, not '%s'",
                  key_names[filter->key], text);
  }
}

static gboolean parse_filter(Filter *filter, const char *word, const Request *request,
                             const PursuitRuleset *ruleset, GError **error) {
  const char *equals = strchr(word, '=');
  if (!equals) return refuse(error, PURSUIT_ERROR_USAGE, "--where takes KEY=VALUE, not '%s'", word);
  g_autofree char *name = g_strndup(word, equals - word);
  filter->text = equals + 1;
  return parse_key(filter, name, request, error) && parse_value(filter, ruleset, error);
}

GArray *filters_parse(const Request *request, const PursuitRuleset *ruleset, GError **error) {
  g_autoptr(GArray) filters = g_array_new(FALSE, FALSE, sizeof(Filter));
  for (char **word = request->options->filters; *word; word++) {
    Filter filter = {0};
    if (!parse_filter(&filter, *word, request, ruleset, error)) return NULL;
    g_array_append_val(filters, filter);
  }
  return g_steal_pointer(&filters);
}

static gboolean passes(const Filter *filter, const Record *record) {
  PursuitValue value = record->value;
  switch (filter->key) {
  case KEY_INDEX:
    return filter->number == (gint64)record->index;
  case KEY_VERTICES:
    return filter->number == pursuit_graph_vertex_count(pursuit_game_graph(record->view.game));
  case KEY_EDGES:
    return filter->number ==
           (gint64)pursuit_graph_edge_count(pursuit_game_graph(record->view.game));
  case KEY_WINNER:
    return filter->number == value.winner;
  case KEY_PLIES:
    return filter->number == (value.plies < 0 ? NONE : value.plies);
  case KEY_ROUNDS:
    return filter->number == (value.rounds < 0 ? NONE : value.rounds);
  case KEY_CODE:
    return filter->number == pursuit_ruleset_winner_code(record->view.ruleset, value.winner);
  case KEY_SOLVER:
    return g_str_equal(filter->text, record_solver(record, NULL));
  case KEY_LEAST:
    return filter->number == record->least;
  default:
    return g_str_equal(filter->text, record->each);
  }
}

gboolean filters_pass(const GArray *filters, const Record *record) {
  for (guint i = 0; i < filters->len; i++)
    if (!passes(&g_array_index(filters, Filter, i), record)) return FALSE;
  return TRUE;
}
