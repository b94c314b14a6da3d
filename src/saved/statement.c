#include "saved/statement.h"

#include "game/position_text.h"

/* All of a ruleset's own files are in one folder, whose name is of no use to a reader. */
static json_t *files_to_json(const PursuitRuleset *ruleset) {
  json_t *files = json_array();
  const char *name, *text;
  for (guint i = 0; (name = pursuit_ruleset_file(ruleset, i, &text)); i++) {
    g_autofree char *base = g_path_get_basename(name);
    json_array_append_new(
        files, json_pack("{soso}", "name",
                         text_to_json(g_str_has_prefix(name, "<bundled>/") ? name : base), "text",
                         text_to_json(text)));
  }
  return files;
}

static json_t *param_to_json(PursuitParamKind kind, const char *setting) {
  if (kind == PURSUIT_PARAM_BOOLEAN) return json_boolean(g_str_equal(setting, "true"));
  if (kind == PURSUIT_PARAM_CHOICE) return text_to_json(setting);
  if (kind == PURSUIT_PARAM_INTEGER) return json_integer(g_ascii_strtoll(setting, NULL, 10));
  if (kind == PURSUIT_PARAM_VERTEX) return label_to_json(label_from_text(setting));
  json_t *labels = json_array();
  for (; *setting; setting += *setting == ',') {
    g_autofree char *label = take_quoted(&setting, ",");
    if (!label) setting += strlen(label = g_strndup(setting, strcspn(setting, ",")));
    json_array_append_new(labels, label_to_json(label_from_text(label)));
  }
  return labels;
}

void statement_add(json_t *object, const PursuitGame *game, json_t *claim) {
  const PursuitRuleset *ruleset = pursuit_game_ruleset(game);
  json_t *params = json_object();
  const PursuitParam *param;
  for (guint i = 0; (param = pursuit_ruleset_param(ruleset, i)); i++)
    json_object_set_new(params, param->name,
                        param_to_json(param->kind, pursuit_game_param(game, i)));
  json_object_set_new(object, "engine", json_string(PURSUIT_VERSION));
  json_object_set_new(object, "claim", claim);
  json_object_set_new(object, "params", params);
  if (!game->has_own_board) json_object_set_new(object, "graph", graph_to_json(game->graph));
  json_object_set_new(object, "files", files_to_json(ruleset));
}

json_t *claim_to_json(const PursuitGame *game, const Value *start, gboolean is_exact) {
  const char *winner = pursuit_ruleset_winner_name(pursuit_game_ruleset(game), start->winner);
  json_t *claim = json_pack("{so}", "winner", text_to_json(winner));
  gboolean has_costs = game->rules->score == SCORE_COST;
  if (game->rules->has_chance) {
    json_object_set_new(claim, "chance", real_to_json(start->chance));
    json_object_set_new(claim, "expected", real_to_json(start->expected));
  } else if (value_is_forced_win(*start)) {
    /* Against a strategy, the loser may choose play that is longer but cheaper. */
    if (is_exact || !has_costs) json_object_set_new(claim, "plies", json_integer(start->plies));
    if (has_costs) json_object_set_new(claim, "cost", json_integer(start->cost));
  }
  return claim;
}

gboolean claim_from_json(const PursuitGame *game, json_t *claim, Value *start) {
  const char *winner;
  json_int_t plies = NEVER, cost = 0;
  if (json_unpack(claim, "{sss?Is?I}", "winner", &winner, "plies", &plies, "cost", &cost) ||
      plies < 0 || (plies != NEVER && plies > NEVER / 2) || cost < 0)
    return FALSE;
  *start = (Value){.plies = plies, .cost = cost};
  while (
      !g_str_equal(winner, pursuit_ruleset_winner_name(pursuit_game_ruleset(game), start->winner)))
    if (++start->winner > PURSUIT_DRAW) return FALSE;
  return !game->rules->has_chance ||
         (real_from_json(json_object_get(claim, "chance"), &start->chance) &&
          real_from_json(json_object_get(claim, "expected"), &start->expected));
}

static gboolean append_scalar(GString *setting, const json_t *value, gboolean is_quoted) {
  if (json_is_boolean(value)) g_string_append(setting, json_is_true(value) ? "true" : "false");
  if (json_is_integer(value))
    g_string_append_printf(setting, "%" JSON_INTEGER_FORMAT, json_integer_value(value));
  if (!json_is_string(value)) return json_is_boolean(value) || json_is_integer(value);
  g_autoptr(GString) text = g_string_new(json_string_value(value));
  if (is_quoted) g_string_replace(text, "\"", "\"\"", 0);
  g_string_append_printf(setting, is_quoted ? "\"%s\"" : "%s", text->str);
  return TRUE;
}

GStrv settings_from_json(json_t *params) {
  g_autoptr(GStrvBuilder) settings = g_strv_builder_new();
  for (void *at = json_object_iter(params); at; at = json_object_iter_next(params, at)) {
    g_autoptr(GString) setting = g_string_append_c(g_string_new(json_object_iter_key(at)), '=');
    const json_t *value = json_object_iter_value(at);
    if (!json_is_array(value) && !append_scalar(setting, value, FALSE)) return NULL;
    for (gsize i = 0; i < json_array_size(value); i++)
      if (!append_scalar(g_string_append(setting, i ? "," : ""), json_array_get(value, i), TRUE))
        return NULL;
    g_strv_builder_add(settings, setting->str);
  }
  return json_is_object(params) ? g_strv_builder_end(settings) : NULL;
}

char *statement_digest(const PursuitGame *game) {
  g_autoptr(json_t) statement = json_object();
  statement_add(statement, game, json_null());
  g_autofree char *text = json_dumps(statement, JSON_COMPACT);
  return g_compute_checksum_for_string(G_CHECKSUM_SHA256, text, -1);
}
