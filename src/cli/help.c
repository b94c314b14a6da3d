#include "help.h"

#include "game/outside.h"
#include "options.h"

#define PARAGRAPH_WIDTH 80

void help_usage(GString *out) {
  g_string_append(out, "Usage: engine [RULESET] [GRAPH...] [options]\n"
                       "       engine SAVED [options]\n"
                       "Solves turn-based pursuit games on graphs exactly.\n\n"
                       "  RULESET  a .lua file or a bundled name (default: " DEFAULT_RULESET ")\n"
                       "  GRAPH    a file, - for standard input, a literal, or a named graph\n"
                       "  SAVED    a solution that --save wrote\n\n"
                       "Options:\n");
  options_describe(out);
  g_string_append(out, "\nExamples:\n"
                       "  engine '[[1,3],[0],[3],[0,2]]' --line\n"
                       "  engine cops petersen --least cops\n"
                       "  engine catmouse grid:8x8 --each mouse --format map\n"
                       "  nauty-geng -c 8 | engine cops - --least cops --summary\n"
                       "  engine catmouse random:20,30,1..1000 --top 3 plies\n\n"
                       "Exit status: 0 solved, whoever wins; 1 bad input or ruleset; 2 bad usage;\n"
                       "3 over a limit, or a record is unknown; 4 failed check.\n");
}

static char *describe_values(const PursuitParam *param) {
  static const char *const placeholders[] = {[PURSUIT_PARAM_VERTEX] = "VERTEX",
                                             [PURSUIT_PARAM_VERTICES] = "VERTEX,...",
                                             [PURSUIT_PARAM_INTEGER] = "INTEGER",
                                             [PURSUIT_PARAM_BOOLEAN] = "true|false"};
  if (param->kind == PURSUIT_PARAM_CHOICE) return g_strjoinv("|", (char **)param->choices);
  if (param->kind != PURSUIT_PARAM_INTEGER || param->min == G_MININT64)
    return g_strdup(placeholders[param->kind]);
  if (param->max == G_MAXINT64) return g_strdup_printf("%" G_GINT64_FORMAT "..", param->min);
  return g_strdup_printf("%" G_GINT64_FORMAT "..%" G_GINT64_FORMAT, param->min, param->max);
}

void help_parameters(GString *out, const PursuitRuleset *ruleset, const char *prefix) {
  const PursuitParam *param;
  for (guint i = 0; (param = pursuit_ruleset_param(ruleset, i)); i++) {
    g_autofree char *values = describe_values(param);
    g_autofree char *usage = g_strconcat(param->name, "=", values, NULL);
    g_string_append_printf(out, "%s%-22s %s", prefix, usage, param->help ? param->help : "");
    if (param->default_value) g_string_append_printf(out, " (default: %s)", param->default_value);
    g_string_append_c(out, '\n');
  }
}

static void append_paragraph(GString *out, const char *text) {
  g_auto(GStrv) words = g_strsplit(text, " ", 0);
  glong column = 0;
  for (char **word = words; *word; word++) {
    glong width = g_utf8_strlen(*word, -1) + 1;
    if (column + width > PARAGRAPH_WIDTH) column = 0;
    g_string_append_printf(out, "%s%s", column ? " " : "\n", *word);
    column += width;
  }
  g_string_append_c(out, '\n');
}

void help_ruleset(GString *out, const PursuitRuleset *ruleset) {
  g_string_append_printf(out, "%s\n", pursuit_ruleset_title(ruleset));
  if (pursuit_ruleset_about(ruleset)) append_paragraph(out, pursuit_ruleset_about(ruleset));
  g_string_append(out, "\nCodes:");
  for (guint winner = 0; winner <= PURSUIT_DRAW; winner++)
    g_string_append_printf(
        out, " %s %" G_GINT64_FORMAT "%c", pursuit_ruleset_winner_name(ruleset, winner),
        pursuit_ruleset_winner_code(ruleset, winner), winner < PURSUIT_DRAW ? ',' : '\n');
  if (pursuit_ruleset_has_board(ruleset))
    g_string_append_printf(out, "It has its own %s, and takes no GRAPH.\n",
                           ruleset_builds_board(ruleset) ? "board" : "saved graph");
  if (pursuit_ruleset_param(ruleset, 0)) g_string_append(out, "\nParameters:\n");
  help_parameters(out, ruleset, "  -p ");
  g_string_append(out, "\nengine --help lists the options.\n");
}

static void append_entry(GString *out, const char *name, const char *summary) {
  g_string_append_printf(out, "  %-22s %s\n", name, summary ? summary : "");
}

gboolean help_catalogues(GString *out, PursuitContext *context, GError **error) {
  const char *name, *summary;
  g_string_append(out, "Rulesets:\n");
  for (guint i = 0; (name = pursuit_bundled_rulesets(i)); i++) {
    g_autoptr(PursuitRuleset) ruleset = pursuit_ruleset_load(context, name, error);
    if (!ruleset) return FALSE;
    append_entry(out, name, pursuit_ruleset_title(ruleset));
  }
  g_string_append(out, "\nNamed graphs:\n");
  for (guint i = 0; (name = pursuit_named_graphs(i, &summary)); i++)
    append_entry(out, name, summary);
  g_string_append(out, "\nInput formats:\n");
  for (guint i = 0; (name = pursuit_input_formats(i, &summary)); i++)
    append_entry(out, name, summary);
  return TRUE;
}
