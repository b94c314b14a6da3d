#include "repl/complete.h"

#include "repl/commands.h"

typedef struct {
  const Session *session;
  const char *word;
  gsize kept; /* the bytes of `word` up to its last = or , which every match repeats */
  GPtrArray *matches;
} Completion;

static void offer(Completion *completion, const char *text, const char *suffix) {
  if (!g_str_has_prefix(text, completion->word + completion->kept)) return;
  g_ptr_array_add(completion->matches, g_strdup_printf("%.*s%s%s", (int)completion->kept,
                                                       completion->word, text, suffix));
}

static void offer_all(Completion *completion, const char *const *texts) {
  for (; *texts; texts++) offer(completion, *texts, "");
}

static void offer_commands(Completion *completion) {
  for (guint i = 0; command_at(i); i++) offer(completion, command_at(i)->name, "");
}

static void offer_players(Completion *completion) {
  for (guint player = 0; player < 2; player++)
    offer(completion, view_winner(&completion->session->view, player), "");
}

static void offer_vertices(Completion *completion) {
  if (!completion->session->solution) return;
  const char *comma = strrchr(completion->word + completion->kept, ',');
  if (comma) completion->kept = comma + 1 - completion->word;
  const PursuitGraph *graph = pursuit_game_graph(completion->session->view.game);
  for (PursuitVertex v = 0; v < pursuit_graph_vertex_count(graph); v++) {
    g_autofree char *label = pursuit_graph_label(graph, v);
    offer(completion, label, "");
  }
}

static void offer_fields(Completion *completion, gboolean as_settings) {
  if (!completion->session->solution) return;
  const PursuitField *field;
  for (guint i = 0; (field = pursuit_game_field(completion->session->view.game, i)); i++)
    if (as_settings || field_is_piece(field))
      offer(completion, field->name, as_settings ? "=" : "");
  if (as_settings) offer(completion, "turn", "=");
}

static void offer_position(Completion *completion) {
  completion->kept = strcspn(completion->word, "=") + 1;
  if (!strchr(completion->word, '=')) {
    completion->kept = 0;
    offer_fields(completion, TRUE);
  } else if (g_str_has_prefix(completion->word, "turn=")) {
    offer_players(completion);
  } else {
    offer_vertices(completion);
  }
}

static void offer_params(Completion *completion) {
  const PursuitParam *param;
  for (guint i = 0; (param = pursuit_ruleset_param(completion->session->view.ruleset, i)); i++) {
    gsize length = strlen(param->name);
    completion->kept = 0;
    offer(completion, param->name, "=");
    if (!g_str_has_prefix(completion->word, param->name) || completion->word[length] != '=')
      continue;
    completion->kept = length + 1;
    if (param->kind == PURSUIT_PARAM_CHOICE)
      offer_all(completion, param->choices);
    else if (param->kind == PURSUIT_PARAM_BOOLEAN)
      offer_all(completion, (const char *[]){"false", "true", NULL});
    else if (param->kind != PURSUIT_PARAM_INTEGER)
      offer_vertices(completion);
  }
}

static void offer_named_graphs(Completion *completion) {
  const char *usage;
  for (guint i = 0; (usage = pursuit_named_graphs(i, NULL)); i++) {
    g_autofree char *name = g_strndup(usage, strcspn(usage, ":["));
    offer(completion, name, usage[strlen(name)] == ':' ? ":" : "");
  }
}

static void offer_rulesets(Completion *completion) {
  for (guint i = 0; pursuit_bundled_rulesets(i); i++)
    offer(completion, pursuit_bundled_rulesets(i), "");
}

/* `place` counts the arguments before this one. Returns whether files fit too. */
static gboolean offer_argument(Completion *completion, Arguments takes, guint place) {
  if (takes == TAKES_RULESET && place > 0) {
    takes = TAKES_GRAPH;
    place--;
  }
  if (takes == TAKES_GRAPH && place > 0) takes = TAKES_PARAMS;
  if (takes == TAKES_EDGE && place > 0) takes = TAKES_VERTICES;

  if (takes == TAKES_POSITION) offer_position(completion);
  if (takes == TAKES_PARAMS) offer_params(completion);
  if (takes == TAKES_VERTICES) offer_vertices(completion);
  if (takes == TAKES_PLAYER) offer_players(completion);
  if (takes == TAKES_PIECE) offer_fields(completion, FALSE);
  if (takes == TAKES_EDGE) offer_all(completion, (const char *[]){"add", "del", NULL});
  if (takes == TAKES_EDGES_WORD) offer(completion, "edges", "");
  if (takes == TAKES_GRAPH) offer_named_graphs(completion);
  if (takes == TAKES_RULESET) offer_rulesets(completion);
  if (takes == TAKES_COMMAND) offer_commands(completion);
  return takes == TAKES_FILE || takes == TAKES_GRAPH || takes == TAKES_RULESET;
}

GPtrArray *complete_word(const Session *session, const char *before, const char *word,
                         gboolean *files) {
  Completion completion = {session, word, 0, g_ptr_array_new_with_free_func(g_free)};
  int count = 0;
  g_auto(GStrv) earlier = NULL;
  const Command *command = NULL;
  if (g_shell_parse_argv(before, &count, &earlier, NULL))
    command = command_find(earlier[0], NULL);
  else
    offer_commands(&completion);
  *files = command && offer_argument(&completion, command->takes, count - 1);
  return completion.matches;
}
