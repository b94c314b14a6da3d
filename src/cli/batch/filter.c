#include "batch/filter.h"

#include "console.h"

#define KEY_EACH KEY_COUNT /* goes by the name of the parameter */

/* How a record's value stands to a filter's. Text and null are only EQUAL or UNORDERED. */
typedef enum { LESS = 1, EQUAL = 2, GREATER = 4, UNORDERED = 8 } Comparison;

/* Longer signs come first, so that "<=" is not read as "<". */
static const struct {
  const char *sign;
  Comparison accepted;
} comparisons[] = {
    {"<=", LESS | EQUAL}, {">=", GREATER | EQUAL}, {"!=", LESS | GREATER | UNORDERED},
    {"<", LESS},          {">", GREATER},          {"=", EQUAL},
};

/* The value is turned into a number once, so that a stream's records need no formatting. */
typedef struct {
  RecordKey key;
  guint each; /* which --each, for KEY_EACH */
  Comparison accepted;
  gint64 number;
  double fraction; /* for KEY_CHANCE and KEY_EXPECTED; -1 for null */
  const char *text;
} Filter;

static gboolean needs_order(const Filter *filter) {
  return filter->accepted != EQUAL && !(filter->accepted & UNORDERED);
}

static gint64 integer_or_none(const char *text) {
  gint64 number;
  return g_ascii_string_to_signed(text, 10, G_MININT64, KEY_NULL - 1, &number, NULL) ? number
                                                                                     : KEY_NULL;
}

static gboolean parse_key(Filter *filter, const char *name, const Request *request,
                          GError **error) {
  filter->key = 0;
  while (key_names[filter->key] && !g_str_equal(name, key_names[filter->key])) filter->key++;
  if (filter->key == KEY_LEAST && !request->least.param)
    return refuse(error, PURSUIT_ERROR_USAGE, "--where least=... needs --least");
  if (filter->key <= KEY_LEAST) return TRUE;
  /* A swept parameter may have the name of one of the keys after `least`, and then the name means
   * the parameter. The earlier keys always mean themselves. */
  for (filter->each = 0; filter->each < request->each_count; filter->each++) {
    if (!g_str_equal(name, request->each[filter->each].param->name)) continue;
    filter->key = KEY_EACH;
    return TRUE;
  }
  if (filter->key != KEY_EACH) return TRUE;
  g_autofree char *keys = g_strjoinv(", ", (char **)key_names);
  return refuse(error, PURSUIT_ERROR_USAGE,
                "--where: there is no key '%s'; the keys are %s, and the parameters of --each",
                name, keys);
}

static gboolean has_order(const Filter *filter, const Request *request) {
  if (filter->key != KEY_EACH) return filter->key != KEY_WINNER && filter->key != KEY_SOLVER;
  const ParamSweep *each = &request->each[filter->each];
  return each->param->kind == PURSUIT_PARAM_INTEGER || sweep_is_over_vertices(each);
}

static gboolean parse_value(Filter *filter, const char *name, const Request *request,
                            const PursuitRuleset *ruleset, GError **error) {
  const char *text = filter->text;
  filter->number = integer_or_none(text);
  if (key_is_fraction(filter->key)) {
    filter->fraction = -1;
    return (g_str_equal(text, "null") && !needs_order(filter)) ||
           parse_fraction(text, &filter->fraction) ||
           refuse(error, PURSUIT_ERROR_USAGE,
                  "--where: %s is compared with a number such as 0.5 or 1/2, not '%s'", name, text);
  }
  if (needs_order(filter)) {
    if (!has_order(filter, request))
      return refuse(error, PURSUIT_ERROR_USAGE,
                    "--where: %s is no number, so it takes = or !=", name);
    return filter->number != KEY_NULL ||
           refuse(error, PURSUIT_ERROR_USAGE,
                  "--where: < and > compare %s with an integer, not '%s'", name, text);
  }
  switch (filter->key) {
  case KEY_EACH:
    return TRUE;
  case KEY_SOLVER:
    return (filter->number = solver_named(text)) != KEY_NULL ||
           refuse(error, PURSUIT_ERROR_USAGE,
                  "--where: solver is tile, explicit, symmetry, chance or hidden, not '%s'", text);
  case KEY_WINNER:
    if ((filter->number = winner_named(ruleset, text)) <= PURSUIT_DRAW) return TRUE;
    filter->number = KEY_NULL;
    if (g_str_equal(text, "null")) return TRUE;
    return refuse(error, PURSUIT_ERROR_USAGE,
                  "--where: winner is %s, %s or draw, or null if no win is certain; not '%s'",
                  pursuit_ruleset_winner_name(ruleset, 0), pursuit_ruleset_winner_name(ruleset, 1),
                  text);
  default:
    return filter->number != KEY_NULL || g_str_equal(text, "null") ||
           refuse(error, PURSUIT_ERROR_USAGE, "--where: %s is an integer or null, not '%s'", name,
                  text);
  }
}

static gboolean parse_filter(Filter *filter, const char *word, const Request *request,
                             const PursuitRuleset *ruleset, GError **error) {
  gsize length = strcspn(word, " <>!=");
  const char *sign = word + length + strspn(word + length, " ");
  for (guint i = 0; i < G_N_ELEMENTS(comparisons) && !filter->text; i++) {
    if (!g_str_has_prefix(sign, comparisons[i].sign)) continue;
    filter->accepted = comparisons[i].accepted;
    filter->text = sign + strlen(comparisons[i].sign);
  }
  if (!filter->text)
    return refuse(error, PURSUIT_ERROR_USAGE,
                  "--where takes KEY=VALUE, or a comparison in quotes such as 'plies>8', not '%s'",
                  word);
  g_autofree char *name = g_strndup(word, length);
  if (!parse_key(filter, name, request, error)) return FALSE;
  /* A label may start with a space, so "cat= a" keeps it. */
  if (filter->key != KEY_EACH || needs_order(filter) || word[length] == ' ')
    filter->text += strspn(filter->text, " ");
  return parse_value(filter, name, request, ruleset, error);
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

static Comparison relate_fractions(double value, double wanted, int (*compare)(double, double)) {
  if (value < 0 || wanted < 0) return value == wanted ? EQUAL : UNORDERED;
  int order = compare(value, wanted);
  return order == 0 ? EQUAL : order < 0 ? LESS : GREATER;
}

static Comparison relate(const Record *record, const Filter *filter) {
  if (key_is_fraction(filter->key))
    return relate_fractions(record_cell(record, filter->key).fraction, filter->fraction,
                            filter->key == KEY_CHANCE ? compare_chances : compare_expected);
  if (filter->key == KEY_EACH && !needs_order(filter))
    return g_str_equal(record->each[filter->each], filter->text) ? EQUAL : UNORDERED;
  gint64 number = filter->key == KEY_EACH ? integer_or_none(record->each[filter->each])
                                          : record_cell(record, filter->key).number;
  if (number == filter->number) return EQUAL;
  if (number == KEY_NULL || filter->number == KEY_NULL) return UNORDERED;
  return number < filter->number ? LESS : GREATER;
}

gboolean filters_pass(const GArray *filters, const Record *record) {
  for (guint i = 0; i < filters->len; i++) {
    const Filter *filter = &g_array_index(filters, Filter, i);
    if (!(relate(record, filter) & filter->accepted)) return FALSE;
  }
  return TRUE;
}
