#include "view/odds.h"

#include <math.h>

#define TEXT_DECIMALS 4
#define SURE_DECIMALS 9 /* the solver's bounds vouch for no more */
#define DATA_DECIMALS 10
#define DOUBLE_DIGITS 15

/* Without trailing zeros. */
static void append_decimal(GString *out, double number, int decimals) {
  char format[16], text[G_ASCII_DTOSTR_BUF_SIZE];
  gboolean is_long = number >= pow(10, DOUBLE_DIGITS - decimals);
  g_snprintf(format, sizeof format, is_long ? "%%.%dg" : "%%.%df",
             is_long ? DOUBLE_DIGITS : decimals);
  gsize length = strlen(g_ascii_formatd(text, sizeof text, format, number));
  while (!is_long && text[length - 1] == '0') length--;
  g_string_append_len(out, text, (gssize)length - (text[length - 1] == '.'));
}

void append_probability(GString *out, double probability) {
  double margin = MIN(probability, 1 - probability);
  int decimals = TEXT_DECIMALS;
  while (margin > 0 && margin < pow(10, 1 - decimals) && decimals < SURE_DECIMALS) decimals++;
  if (margin > 0 && margin < pow(10, -SURE_DECIMALS))
    g_string_append(out, probability < 0.5 ? "under 0.000000001" : "over 0.999999999");
  else
    append_decimal(out, probability, decimals);
}

static gboolean counts_rounds(const View *view) {
  return pursuit_game_score(view->game) == PURSUIT_SCORE_ROUNDS;
}

void describe_odds(GString *out, const View *view, Evaluation value) {
  describe_act(out, view, value.winner == PURSUIT_DRAW ? 0 : value.winner, "win");
  if (value.winner == PURSUIT_DRAW) {
    g_string_append(out, " with probability ");
    append_probability(out, value.chance);
    if (pursuit_game_has_result(view->game, PURSUIT_DRAW))
      g_string_append(out, ", counting a draw as half a win");
    return;
  }
  g_string_append(out, " for certain, ");
  if (value.expected >= 0 && has_costs(view->game)) {
    g_string_append(out, "at cost ");
    append_decimal(out, value.expected, TEXT_DECIMALS);
    g_string_append(out, " on average");
    return;
  }
  if (value.expected <= 0) {
    g_string_append(out, value.expected == 0 ? "at once" : "if need be by endless play");
    return;
  }
  g_string_append(out, "in ");
  gsize number = out->len;
  append_decimal(out, value.expected, TEXT_DECIMALS);
  static const char *const units[2][2] = {{"plies", "ply"}, {"rounds", "round"}};
  g_string_append_printf(out, " %s on average",
                         units[counts_rounds(view)][g_str_equal(out->str + number, "1")]);
}

char *odds_in_brief(Evaluation value) {
  if (value.winner == PURSUIT_DRAW)
    return g_strdup_printf(".%02d", (int)CLAMP(round(100 * value.chance), 1, 99));
  GString *out = g_string_new(NULL);
  if (value.expected >= 0) append_decimal(out, value.expected, 1);
  return g_string_free(out, FALSE);
}

void describe_brief_odds(GString *out, const View *view, const char *const tags[2]) {
  g_string_append_printf(out, "%sN ", tags[0]);
  describe_act(out, view, 0, "win");
  g_string_append_printf(out, " for certain %s on average, %sN ",
                         has_costs(view->game) ? "at cost N"
                         : counts_rounds(view) ? "in N rounds"
                                               : "in N plies",
                         tags[1]);
  describe_act(out, view, 1, "win");
  g_string_append_printf(out, " likewise, .NN the chance of %s", view_winner(view, 0));
}

/* Rounding must not make an uncertain result look certain. */
void append_odds_number(GString *out, double number) {
  double least = pow(10, -DATA_DECIMALS);
  append_decimal(out, number > 0 && number < 1 ? CLAMP(number, least, 1 - least) : number,
                 DATA_DECIMALS);
}

gboolean parse_fraction(const char *text, double *number) {
  char *end;
  *number = g_ascii_strtod(text, &end);
  if (end > text && *end == '/') *number /= g_ascii_strtod(end + 1, &end);
  return end > text && !*end && *number >= 0 && isfinite(*number);
}
