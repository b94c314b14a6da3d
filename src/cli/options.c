#include "options.h"

#include <math.h>

#include "base/peers.h"
#include "console.h"
#include "spelling.h"
#include "view/odds.h"
#include "watchdog.h"

#define MAX_THREADS 1024
#define MAX_TOP 1000000

/* Everything that GOption fills: the options, and the words that are still to be converted. */
typedef struct {
  CommandLine options;
  char *format, *solver, *symmetry, *threads, *memory, *timeout, *timeout_each, *at_least, *seed;
  char **least, **by, **top, **operands;
} Words;

/* FILENAME arguments pass through as bytes, whatever the locale. */
#define OPTION(name, letter, kind, member, value, help)                                            \
  { name, letter, 0, G_OPTION_ARG_##kind, (gpointer)offsetof(Words, member), help, value }
#define FLAG(name, letter, member, help) OPTION(name, letter, NONE, options.member, NULL, help)

static const GOptionEntry entries[] = {
    OPTION("param", 'p', FILENAME_ARRAY, options.settings, "NAME=VALUE",
           "set a parameter of the ruleset"),
    OPTION("format", 0, FILENAME, format, "F", "text (default), code, json, csv, graph6 or map"),
    FLAG("line", 0, line, "add best play, to the end or into the cycle"),
    OPTION("seed", 0, FILENAME, seed, "N", "roll the dice of lines and play from N (default: 1)"),
    FLAG("stats", 0, stats, "solve every position, and count them by winner"),
    FLAG("reachable", 0, reachable, "count and export only the positions that play can reach"),
    FLAG("verify", 0, verify, "verify the whole solution against the rules"),
    FLAG("estimate", 0, estimate, "give the positions, memory and method, without solving"),
    OPTION("draw", 0, FILENAME, options.picture, "FILE",
           "write a picture (.dot, .svg, .png, .pdf, .tex) or a page (.html)"),
    OPTION("proof", 0, FILENAME, options.proof, "FILE", "write a proof for check-proof to check"),
    OPTION("save", 0, FILENAME, options.save, "FILE", "save the solution; engine FILE opens it"),
    OPTION("least", 0, FILENAME_ARRAY, least, "PARAM[=A..B]",
           "find the least value at which a player wins"),
    OPTION("for", 0, FILENAME, options.player, "PLAYER", "that player (default: the first)"),
    OPTION("at-least", 0, FILENAME, at_least, "P",
           "a chance of P is enough, such as 1/2 (default: 1)"),
    OPTION("each", 0, FILENAME_ARRAY, options.each, "PARAM[=A..B]",
           "give a record for each value; may be repeated"),
    OPTION("where", 0, FILENAME_ARRAY, options.filters, "KEY=VALUE",
           "keep matching records; also != < <= > >="),
    FLAG("summary", 0, summary, "print a tally in place of the records"),
    OPTION("by", 0, FILENAME_ARRAY, by, "KEY", "tally by this key, such as rounds"),
    OPTION("top", 0, FILENAME_ARRAY, top, "N KEY", "keep the N records with the largest KEY"),
    FLAG("interactive", 'i', interactive, "explore the game in the REPL"),
    OPTION("execute", 'e', FILENAME_ARRAY, options.commands, "COMMAND",
           "run a REPL command; try -e help"),
    OPTION("input-format", 0, FILENAME, options.input.format, "F",
           "read graphs as this format; see --list"),
    OPTION("columns", 0, FILENAME, options.input.columns, "FROM,TO",
           "a table's columns, by name or number; also FROM,TO,LABEL"),
    OPTION("header", 0, FILENAME, options.input.header, "NAMES",
           "the numbers above the edges, as in n,m,cat,mouse"),
    FLAG("directed", 0, input.directed, "read edges as one-way"),
    OPTION("solver", 0, FILENAME, solver, "S", "auto (default), tile, explicit or search"),
    OPTION("symmetry", 0, FILENAME, symmetry, "S", "solve on orbits: auto (default), on or off"),
    OPTION("threads", 0, FILENAME, threads, "N", "threads to use (default: one a processor)"),
    OPTION("memory", 0, FILENAME, memory, "SIZE",
           "such as 500M or 8G (default: what is available)"),
    OPTION("timeout", 0, FILENAME, timeout, "SECONDS", "bound the whole run"),
    OPTION("timeout-each", 0, FILENAME, timeout_each, "SECONDS",
           "call a record unknown after this long, and go on"),
    FLAG("list", 0, list, "list the rulesets, named graphs and input formats"),
    FLAG("help", 'h', help, "show this; after a RULESET, show its parameters"),
    FLAG("version", 0, version, "show the version"),
    OPTION(G_OPTION_REMAINING, 0, FILENAME_ARRAY, operands, NULL, NULL),
};

void options_describe(GString *out) {
  for (const GOptionEntry *entry = entries; entry->description; entry++) {
    const char letter[] = {'-', entry->short_name, ',', '\0'};
    g_autofree char *usage = g_strjoin(" ", entry->long_name, entry->arg_description, NULL);
    g_string_append_printf(out, "  %3s --%-20s %s\n", entry->short_name ? letter : "", usage,
                           entry->description);
  }
}

/* Takes the options out of the arguments. With `input_only`, all but InputOptions are left there.
 */
static gboolean read_words(Words *words, GStrv *arguments, gboolean input_only, GError **error) {
  GOptionEntry bound[G_N_ELEMENTS(entries) + 1] = {0};
  for (guint i = 0, count = 0; i < G_N_ELEMENTS(entries); i++) {
    gsize offset = GPOINTER_TO_SIZE(entries[i].arg_data);
    if (input_only && offset - offsetof(Words, options.input) >= sizeof(InputOptions)) continue;
    bound[count] = entries[i];
    bound[count++].arg_data = (char *)words + offset;
  }
  g_autoptr(GOptionContext) parser = g_option_context_new(NULL);
  g_option_context_set_help_enabled(parser, FALSE);
  g_option_context_add_main_entries(parser, bound, NULL);
  g_option_context_set_ignore_unknown_options(parser, input_only);
  g_autoptr(GError) cause = NULL;
  if (!g_option_context_parse_strv(parser, arguments, &cause))
    return refuse(error, PURSUIT_ERROR_USAGE, "%s; see engine --help", cause->message);
  return TRUE;
}

InputOptions input_options_copy(const InputOptions *input) {
  return (InputOptions){g_strdup(input->format), g_strdup(input->columns), g_strdup(input->header),
                        input->directed};
}

void input_options_release(InputOptions *input) {
  g_free(input->format);
  g_free(input->columns);
  g_free(input->header);
}

GStrv input_options_parse(InputOptions *input, char **words, GError **error) {
  g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
  g_strv_builder_add(builder, "engine"); /* GOption skips the program's name */
  g_strv_builder_addv(builder, (const char **)words);
  g_auto(GStrv) arguments = g_strv_builder_end(builder);
  Words parsed = {0};
  if (!read_words(&parsed, &arguments, TRUE, error)) return NULL;
  g_auto(InputOptions) given = parsed.options.input, usual = *input;
  *input = input_options_copy(&(InputOptions){
      given.format ? given.format : usual.format, given.columns ? given.columns : usual.columns,
      given.header ? given.header : usual.header, given.directed || usual.directed});
  return g_strdupv(arguments + 1);
}

static gboolean parse_choice(const char *option, const char *word, const char *const *choices,
                             guint *choice, GError **error) {
  if (!word) return TRUE;
  for (*choice = 0; choices[*choice]; ++*choice)
    if (g_str_equal(word, choices[*choice])) return TRUE;
  g_autofree char *valid = g_strjoinv(", ", (char **)choices);
  return refuse(error, PURSUIT_ERROR_USAGE, "%s is one of %s, not '%s'", option, valid, word);
}

/* Refuses a repeated option, since ignoring all but the last would answer a different question. */
static gboolean parse_single(const char *option, char **words, char **word, GError **error) {
  *word = g_strdup(words ? words[0] : NULL);
  return !words || !words[1] ||
         refuse(error, PURSUIT_ERROR_USAGE, "%s can be given only once", option);
}

static gboolean parse_threads(const char *word, guint64 *threads, GError **error) {
  return !word || g_ascii_string_to_unsigned(word, 10, 1, MAX_THREADS, threads, NULL) ||
         refuse(error, PURSUIT_ERROR_USAGE, "--threads takes a number from 1 to %d, not '%s'",
                MAX_THREADS, word);
}

static gboolean parse_memory(const char *word, guint64 *bytes, GError **error) {
  if (!word) return TRUE;
  static const char units[] = "KMGT";
  char *end;
  double size = g_ascii_strtod(word, &end);
  const char *unit = *end ? strchr(units, g_ascii_toupper(*end)) : NULL;
  if (unit) {
    size *= (double)(1ULL << (10 * (unit - units + 1)));
    end += end[1] == 'i' ? 2 : 1;
  }
  if (g_ascii_toupper(*end) == 'B') end++;
  if (*end || !(size >= 1 && size < 0x1p64))
    return refuse(error, PURSUIT_ERROR_USAGE, "--memory takes a size such as 500M or 8G, not '%s'",
                  word);
  *bytes = (guint64)size;
  return TRUE;
}

static gboolean parse_timeout(const char *option, const char *word, double *seconds,
                              GError **error) {
  if (!word) return TRUE;
  char *end;
  *seconds = g_ascii_strtod(word, &end);
  return (!*end && *seconds > 0 && isfinite(*seconds)) ||
         refuse(error, PURSUIT_ERROR_USAGE, "%s takes a positive number of seconds, not '%s'",
                option, word);
}

/* GOption gives an option one word, so the two of --top become one. */
static GStrv join_top_words(char **argv) {
  g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
  for (; *argv && !g_str_equal(*argv, "--"); argv++) {
    gboolean count_follows = g_str_equal(*argv, "--top") && argv[1];
    if (count_follows) g_strv_builder_add(builder, *argv++);
    gboolean key_follows =
        (count_follows || g_str_has_prefix(*argv, "--top=")) && argv[1] && argv[1][0] != '-';
    g_autofree char *word = g_strjoin(" ", *argv, key_follows ? argv[1] : NULL, NULL);
    g_strv_builder_add(builder, word);
    argv += key_follows;
  }
  g_strv_builder_addv(builder, (const char **)argv);
  return g_strv_builder_end(builder);
}

static gboolean parse_top(char **words, CommandLine *options, GError **error) {
  g_autofree char *both = NULL;
  if (!parse_single("--top", words, &both, error)) return FALSE;
  if (!both) return TRUE;
  g_auto(GStrv) parts = g_strsplit(both, " ", 2);
  if (g_strv_length(parts) < 2 ||
      !g_ascii_string_to_unsigned(parts[0], 10, 1, MAX_TOP, &options->top_count, NULL))
    return refuse(error, PURSUIT_ERROR_USAGE,
                  "--top takes a number from 1 to %d and a key, as in --top 10 plies, not '%s'",
                  MAX_TOP, both);
  options->top_key = g_strdup(parts[1]);
  return TRUE;
}

static gboolean parse_at_least(const char *word, double *chance, GError **error) {
  return !word || (parse_fraction(word, chance) && *chance > 0 && *chance <= 1) ||
         refuse(error, PURSUIT_ERROR_USAGE,
                "--at-least takes a chance above 0 and at most 1, such as 0.5 or 1/2, not '%s'",
                word);
}

static gboolean parse_seed(const char *word, guint32 *seed, GError **error) {
  guint64 number = 1;
  if (word && !g_ascii_string_to_unsigned(word, 10, 0, G_MAXUINT32, &number, NULL))
    return refuse(error, PURSUIT_ERROR_USAGE, "--seed takes a number from 0 to %u, not '%s'",
                  G_MAXUINT32, word);
  *seed = number;
  return TRUE;
}

static gboolean is_named_graph(const char *word) {
  const char *name;
  for (guint i = 0; (name = pursuit_named_graphs(i, NULL)); i++)
    if (strcspn(name, ":[") == strlen(word) && !g_ascii_strncasecmp(name, word, strlen(word)))
      return TRUE;
  return FALSE;
}

/* Whether the first operand is meant as a ruleset. A word that is no file or graph counts as one if
 * a graph follows it, or if it is close to a bundled name. The user then gets the error that lists
 * the rulesets. */
static gboolean is_ruleset(const char *word, gboolean more_follow) {
  g_autofree char *lower = g_ascii_strdown(word, -1);
  if (g_str_has_suffix(lower, ".lua") || pursuit_file_is_saved(word)) return TRUE;
  Suggestion suggestion = {.typed = word};
  const char *name;
  for (guint i = 0; (name = pursuit_bundled_rulesets(i)); i++) {
    if (g_str_equal(word, name)) return TRUE;
    suggestion_consider(&suggestion, name);
  }
  if (g_file_test(word, G_FILE_TEST_EXISTS) || is_named_graph(word)) return FALSE;
  g_autofree char *script = g_strconcat(word, ".lua", NULL);
  if (g_file_test(script, G_FILE_TEST_IS_REGULAR)) return TRUE;
  return g_ascii_isalpha(*word) && !strpbrk(word, "./:[{ ") && (more_follow || suggestion.best);
}

static void split_operands(CommandLine *options, char **operands) {
  if (operands && operands[0] && is_ruleset(operands[0], operands[1] != NULL))
    options->ruleset = g_strdup(*operands++);
  options->graphs = g_strdupv(operands);
  char ***lists[] = {&options->graphs, &options->settings, &options->each, &options->filters,
                     &options->commands};
  for (guint i = 0; i < G_N_ELEMENTS(lists); i++)
    if (!*lists[i]) *lists[i] = g_new0(char *, 1);
}

gboolean options_parse(CommandLine *options, char **argv, GError **error) {
  static const char *const formats[] = {"text", "code", "json", "csv", "graph6", "map", NULL};
  static const char *const solvers[] = {"auto", "tile", "explicit", "search", NULL};
  static const char *const symmetries[] = {"auto", "on", "off", NULL};
  Words words = {0};
  g_auto(GStrv) arguments = join_top_words(argv);
  gboolean ok = read_words(&words, &arguments, FALSE, error);
  *options = words.options;
  split_operands(options, words.operands);
  ok = ok && parse_choice("--format", words.format, formats, &options->format, error) &&
       parse_choice("--solver", words.solver, solvers, &options->solver, error) &&
       parse_choice("--symmetry", words.symmetry, symmetries, &options->symmetry, error) &&
       parse_single("--least", words.least, &options->least, error) &&
       parse_single("--by", words.by, &options->tally_key, error) &&
       parse_top(words.top, options, error) &&
       parse_at_least(words.at_least, &options->at_least, error) &&
       parse_seed(words.seed, &options->seed, error) &&
       parse_threads(words.threads, &options->threads, error) &&
       parse_memory(words.memory, &options->memory, error) &&
       parse_timeout("--timeout", words.timeout, &options->timeout, error) &&
       parse_timeout("--timeout-each", words.timeout_each, &options->timeout_each, error);
  char *spent[] = {words.format,  words.solver,       words.symmetry, words.threads, words.memory,
                   words.timeout, words.timeout_each, words.at_least, words.seed};
  for (guint i = 0; i < G_N_ELEMENTS(spent); i++) g_free(spent[i]);
  g_strfreev(words.least);
  g_strfreev(words.by);
  g_strfreev(words.top);
  g_strfreev(words.operands);
  return ok;
}

void options_release(CommandLine *options) {
  char *words[] = {options->ruleset, options->least, options->player,    options->picture,
                   options->proof,   options->save,  options->tally_key, options->top_key};
  for (guint i = 0; i < G_N_ELEMENTS(words); i++) g_free(words[i]);
  input_options_release(&options->input);
  char **lists[] = {options->graphs, options->settings, options->each, options->filters,
                    options->commands};
  for (guint i = 0; i < G_N_ELEMENTS(lists); i++) g_strfreev(lists[i]);
}

const char *options_batch_only(const CommandLine *options) {
  if (options->stats) return "--stats";
  if (options->estimate) return "--estimate";
  if (options->line) return "--line";
  if (options->summary) return "--summary";
  if (options->tally_key) return "--by";
  if (options->top_key) return "--top";
  if (options->timeout_each > 0) return "--timeout-each";
  if (options->least) return "--least";
  if (options->player) return "--for";
  if (options->at_least) return "--at-least";
  if (options->each[0]) return "--each";
  if (options->picture) return "--draw";
  if (options->proof) return "--proof";
  if (options->save) return "--save";
  if (options->filters[0]) return "--where";
  if (options->format != FORMAT_TEXT && options->format != FORMAT_JSON)
    return "a --format other than text or json";
  return NULL;
}

PursuitSolveFlags options_scope(const CommandLine *options) {
  return (options->reachable ? PURSUIT_SOLVE_REACHABLE : 0) |
         (options->verify ? PURSUIT_SOLVE_VERIFIED : 0);
}

gboolean options_suggest_reachable(const CommandLine *options, GError **error) {
  if (options->reachable || options->peers || (*error)->code != PURSUIT_ERROR_LIMIT ||
      console_is_overdue())
    return FALSE;
  g_autoptr(GError) cause = g_steal_pointer(error);
  return refuse(error, PURSUIT_ERROR_LIMIT,
                "%s; try --reachable, which covers only the positions that play can reach",
                cause->message);
}

static void print_for_ruleset(const char *line, gpointer unused G_GNUC_UNUSED) {
  console_note("%s", line);
}

PursuitContext *options_new_context(const CommandLine *options) {
  PursuitContext *context = pursuit_context_new();
  if (options->threads) pursuit_context_set_threads(context, options->threads);
  if (options->memory) pursuit_context_set_memory(context, options->memory);
  pursuit_context_set_seed(context, options->seed);
  static const PursuitSolver solvers[] = {PURSUIT_SOLVER_AUTO, PURSUIT_SOLVER_TILE,
                                          PURSUIT_SOLVER_EXPLICIT, PURSUIT_SOLVER_SEARCH};
  pursuit_context_set_solver(context, solvers[options->solver]);
  pursuit_context_set_symmetry(context, options->symmetry);
  if ((context->peers = options->peers)) {
    context->deal = options->peers->deal;
    pursuit_context_set_solver(context, PURSUIT_SOLVER_TILE);
  }
  console_limit_time(context);
  pursuit_context_set_print(context, print_for_ruleset, NULL);
  console_follow_progress(context, options->timeout > 0);
  watchdog_watch(context);
  return context;
}

PursuitRuleset *options_load_ruleset(const CommandLine *options, PursuitContext *context,
                                     GError **error) {
  return pursuit_ruleset_load(context, options->ruleset ? options->ruleset : DEFAULT_RULESET,
                              error);
}

PursuitRuleset *options_load_ruleset_again(const CommandLine *options, PursuitContext *context,
                                           GError **error) {
  pursuit_context_set_print(context, NULL, NULL);
  PursuitRuleset *ruleset = options_load_ruleset(options, context, error);
  pursuit_context_set_print(context, print_for_ruleset, NULL);
  return ruleset;
}

PursuitReader *options_open_graph(const InputOptions *input, PursuitContext *context,
                                  const char *source, GError **error) {
  if (pursuit_file_is_saved(source)) {
    g_set_error(
        error, PURSUIT_ERROR, PURSUIT_ERROR_USAGE,
        "%s is no graph: a saved solution takes the place of both the ruleset and the graph",
        source);
    return NULL;
  }
  g_autoptr(PursuitReader) reader = pursuit_reader_open(
      source, input->format, input->directed ? PURSUIT_READ_DIRECTED : 0, error);
  if (!reader || (input->columns && !pursuit_reader_set_columns(reader, input->columns, error)) ||
      (input->header && !pursuit_reader_set_header(reader, input->header, error)))
    return NULL;
  pursuit_reader_set_context(reader, context);
  return g_steal_pointer(&reader);
}
