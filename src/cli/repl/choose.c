#include "repl/choose.h"

#include <stdlib.h>

#include "console.h"
#include "view/move.h"

#define MAX_LISTED 8

/* One reading of the user's words, put to one move. */
typedef struct {
  const View *view;
  const PursuitPosition *from, *to;
  char **words;
} Candidate;

static int compare_items(const void *a, const void *b) {
  return strcmp(*(char *const *)a, *(char *const *)b);
}

static char **sorted_items(const char *list) {
  char **items = g_strsplit(list, ",", 0);
  qsort(items, g_strv_length(items), sizeof *items, compare_items);
  return items;
}

static gboolean field_reads(const PursuitPosition *position, guint field, const char *list) {
  g_autofree char *text = pursuit_position_text(position, field);
  g_auto(GStrv) actual = sorted_items(text);
  g_auto(GStrv) wanted = sorted_items(list);
  return g_strv_equal((const char *const *)actual, (const char *const *)wanted);
}

static gboolean setting_holds(const Candidate *candidate, const char *setting) {
  const PursuitField *field;
  for (guint i = 0; (field = pursuit_game_field(candidate->view->game, i)); i++) {
    gsize length = strlen(field->name);
    if (g_str_has_prefix(setting, field->name) && setting[length] == '=')
      return field_reads(candidate->to, i, setting + length + 1);
  }
  return FALSE;
}

/* "cop=1,5 fuel=2" */
static gboolean fits_settings(const Candidate *candidate) {
  for (char **word = candidate->words; *word; word++)
    if (!setting_holds(candidate, *word)) return FALSE;
  return TRUE;
}

/* "3" or "1,5": where a piece or team stands after it has moved; or, if none has, stayed. */
static gboolean fits_places(const Candidate *candidate) {
  if (candidate->words[1] && pursuit_position_placing(candidate->from) < 0) return FALSE;
  g_autofree char *list = g_strjoinv(",", candidate->words);
  gboolean any_moved = FALSE, one_stayed = FALSE;
  const PursuitField *field;
  for (guint i = 0; (field = pursuit_game_field(candidate->view->game, i)) && field_is_piece(field);
       i++) {
    g_autofree char *before = pursuit_position_text(candidate->from, i);
    gboolean moved = !field_reads(candidate->to, i, before),
             fits = field_reads(candidate->to, i, list);
    if (moved && fits) return TRUE;
    any_moved |= moved;
    one_stayed |= fits && field->player == pursuit_position_player(candidate->from);
  }
  return one_stayed && !any_moved;
}

/* "3" or "2 3": one copy goes to 3, from anywhere or from 2, and all the others stay. */
static gboolean fits_step(const Candidate *candidate) {
  guint count = g_strv_length(candidate->words);
  if (count > 2) return FALSE;
  const PursuitGraph *graph = pursuit_game_graph(candidate->view->game);
  PursuitVertex from = pursuit_graph_find(graph, candidate->words[0], NULL);
  PursuitVertex to = pursuit_graph_find(graph, candidate->words[count - 1], NULL);
  guint moved = 0;
  gboolean fits = FALSE;
  for (guint i = 0; pursuit_game_field(candidate->view->game, i); i++) {
    g_autoptr(GArray) steps = move_steps(graph, candidate->from, candidate->to, i);
    moved += steps->len;
    if (!steps->len) continue;
    CopyStep step = g_array_index(steps, CopyStep, 0);
    fits = step.to == to && (count == 1 || step.from == from);
  }
  return fits && moved == 1;
}

static void list_moves(GString *out, const View *view, const PursuitPosition *from,
                       const GPtrArray *moves) {
  for (guint i = 0; i < MIN(moves->len, MAX_LISTED); i++) {
    if (i) g_string_append(out, "; ");
    describe_move(out, view, from, ((const PursuitMove *)moves->pdata[i])->position);
  }
  if (moves->len > MAX_LISTED) g_string_append(out, "; ...");
}

const PursuitMove *choose_move(const View *view, const PursuitPosition *from, const GArray *moves,
                               char **words, GError **error) {
  static gboolean (*const readings[])(const Candidate *) = {fits_settings, fits_places, fits_step};
  g_autoptr(GPtrArray) found = g_ptr_array_new();
  for (guint r = 0; r < G_N_ELEMENTS(readings) && !found->len; r++)
    for (guint i = 0; i < moves->len; i++) {
      PursuitMove *move = &g_array_index(moves, PursuitMove, i);
      if (readings[r](&(Candidate){view, from, move->position, words}))
        g_ptr_array_add(found, move);
    }
  if (found->len == 1) return found->pdata[0];

  g_autofree char *typed = g_strjoinv(" ", words);
  g_autoptr(GString) message = g_string_new(NULL);
  if (found->len) {
    g_string_printf(message, "'%s' fits several moves (see help move): ", typed);
  } else {
    g_string_printf(message, "'%s' is not a legal move; the moves are: ", typed);
    for (guint i = 0; i < moves->len; i++)
      g_ptr_array_add(found, &g_array_index(moves, PursuitMove, i));
  }
  list_moves(message, view, from, found);
  g_set_error_literal(error, PURSUIT_ERROR, PURSUIT_ERROR_USAGE, message->str);
  return NULL;
}
