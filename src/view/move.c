#include "view/move.h"

#include "game/outside.h"
#include "view/escape.h"
#include "view/members.h"
#include "view/odds.h"
#include "view/printable.h"

#define MOST_LISTED_COPIES 8

/* A list of clauses, with commas between them. */
typedef struct {
  GString *out;
  gsize start;
  View view; /* without colour */
  const PursuitPosition *before, *after;
  gboolean has_player; /* as the subject of its verbs */
} MoveWords;

gboolean hop_leaves_board(PursuitHop hop) {
  return hop.to == PURSUIT_NO_VERTEX;
}

gboolean hop_enters_board(PursuitHop hop) {
  return hop.from == PURSUIT_NO_VERTEX;
}

static gboolean is_empty(const MoveWords *words) {
  return words->out->len == words->start;
}

static GString *next_clause(const MoveWords *words) {
  return is_empty(words) ? words->out : g_string_append(words->out, ", ");
}

/* A clause that comes first needs a subject: "tigers take", but "tiger 1 -> 5, takes". */
static void add_verb(MoveWords *words, const char *verb) {
  words->has_player |= is_empty(words);
  if (is_empty(words))
    describe_act(words->out, &words->view, pursuit_position_player(words->before), verb);
  else
    g_string_append_printf(
        words->out, ", %s%s", verb,
        words->has_player && is_plural(view_mover(&words->view, words->before)) ? "" : "s");
}

static void add_members(MoveWords *words, guint field, const GArray *members, const char *verb,
                        const char *preposition) {
  if (!members->len) return;
  g_autofree char *text = members_text(&words->view, field, members);
  g_autofree char *shown = printable_name(text);
  add_verb(words, verb);
  g_string_append_printf(words->out, " %s %s %s", shown, preposition,
                         pursuit_game_field(words->view.game, field)->name);
}

static void add_set_change(MoveWords *words, guint field) {
  g_autoptr(GArray) added = members_only_in(&words->view, words->after, words->before, field);
  g_autoptr(GArray) removed = members_only_in(&words->view, words->before, words->after, field);
  add_members(words, field, added, "add", "to");
  add_members(words, field, removed, "remove", "from");
}

static void append_or_none(GString *out, const PursuitPosition *position, guint field) {
  gsize start = out->len;
  append_field(out, position, field);
  if (out->len == start) append_text(out, "none");
}

static void add_field_change(const MoveWords *words, guint field) {
  const View *view = &words->view;
  if (!pursuit_position_is_placed(words->after, field) ||
      pursuit_game_field(view->game, field)->hidden)
    return;
  gboolean is_placed = pursuit_position_is_placed(words->before, field);
  if (is_placed && !position_differs(words->before, words->after, field)) return;
  append_text(next_clause(words), pursuit_game_field(view->game, field)->name);
  if (is_placed) append_or_none(g_string_append_c(words->out, ' '), words->before, field);
  append_text(words->out, is_placed ? " -> " : " starts on ");
  append_or_none(words->out, words->after, field);
}

static void add_hop(MoveWords *words, PursuitHop hop) {
  const View *view = &words->view;
  const char *name = pursuit_game_field(view->game, hop.field)->name;
  g_autofree char *from = hop_enters_board(hop) ? g_strdup("off") : view_label(view, hop.from);
  g_autofree char *to = hop_leaves_board(hop) ? g_strdup("off") : view_label(view, hop.to);
  if (hop_enters_board(hop)) {
    add_verb(words, "drop");
    g_string_append_printf(words->out, " %s on %s", name, to);
  } else if (hop_leaves_board(hop) && !hop.is_mover) {
    add_verb(words, "take");
    g_string_append_printf(words->out, " %s %s", name, from);
  } else if (hop.from == hop.to) {
    g_string_append_printf(next_clause(words), "%s stays on %s", name, to);
  } else {
    g_string_append_printf(next_clause(words), "%s %s -> %s", name, from, to);
  }
}

static gboolean is_capture_by(PursuitHop mover, PursuitHop hop) {
  return mover.is_mover && !hop.is_mover && hop_leaves_board(hop) && hop.from == mover.to;
}

/* Each capture is told after the copy that makes it, even if that copy stays where it is. */
static void add_hops(MoveWords *words, GArray *hops) {
  for (guint i = 0; i < hops->len; i++) {
    PursuitHop hop = g_array_index(hops, PursuitHop, i);
    guint taken = i + 1;
    while (taken < hops->len && !is_capture_by(hop, g_array_index(hops, PursuitHop, taken)))
      taken++;
    if (hop.from != hop.to || taken < hops->len) add_hop(words, hop);
    if (taken == hops->len) continue;
    add_hop(words, g_array_index(hops, PursuitHop, taken));
    g_array_remove_index(hops, taken);
  }
}

/* Whether two lists of the team's places would bury the one copy that moves. */
static gboolean is_one_of_many(const MoveWords *words, guint field) {
  guint count;
  pursuit_position_vertices(words->before, field, &count);
  if (count <= MOST_LISTED_COPIES) return FALSE;
  gboolean together = TRUE;
  g_autoptr(GArray) options = pursuit_position_options(words->before, &together, NULL);
  return options && !together;
}

/* A plain move of one piece or team is told by its places before and after. Any other is told copy
 * by copy, as is a paid move that changes no places: the copies may have swapped. */
static gboolean is_plain(const MoveWords *words) {
  if (pursuit_position_placing(words->before) >= 0) return TRUE;
  guint changed = 0;
  for (guint i = 0; i < view_piece_count(&words->view); i++) {
    if (!piece_has_moved(&words->view, words->before, words->after, i)) continue;
    if (++changed > 1 || pursuit_position_has_off(words->before, i) ||
        pursuit_position_has_off(words->after, i) || is_one_of_many(words, i))
      return FALSE;
  }
  return changed || move_cost(words->before, words->after) == 0;
}

gboolean move_is_told_by_changes(const View *view, const PursuitPosition *before,
                                 const PursuitPosition *after) {
  return !has_costs(view->game) && view_hidden_piece(view) < 0 &&
         pursuit_position_probability(after) == 1 &&
         is_plain(&(MoveWords){.view = *view, .before = before, .after = after});
}

/* After a move of the hider's own that shows nothing else, this is all that there is to say. */
static void add_hidden_piece(MoveWords *words, guint field) {
  const View *view = &words->view;
  const PursuitField *piece = pursuit_game_field(view->game, field);
  if (is_empty(words) && pursuit_position_player(words->before) != piece->player)
    add_verb(words, "stay");
  guint count;
  pursuit_position_vertices(words->after, field, &count);
  g_autofree char *places = field_text(words->after, field);
  gboolean is_known = count + pursuit_position_has_off(words->after, field) == 1;
  const char *verb = is_known ? "is" : "may be";
  if (pursuit_position_is_pending(words->before)) verb = "turns out to be";
  const char *where = !count                                                    ? ""
                      : is_known || !pursuit_position_is_pending(words->before) ? " on"
                                                                                : " on one of";
  g_string_append_printf(words->out, "%s%s %s%s %s", is_empty(words) ? "" : "; ", piece->name, verb,
                         where, places);
}

void describe_move(GString *out, const View *view, const PursuitPosition *before,
                   const PursuitPosition *after) {
  MoveWords words = {out, out->len, {view->ruleset, view->game, FALSE}, before, after, FALSE};
  /* If the search for the hops is interrupted, the plain form is still true. */
  g_autoptr(GArray) hops = is_plain(&words) ? NULL : pursuit_position_hops(before, after, NULL);
  if (hops) add_hops(&words, hops);
  for (guint i = hops ? view_piece_count(view) : 0; pursuit_game_field(view->game, i); i++)
    if (field_is_set(pursuit_game_field(view->game, i)))
      add_set_change(&words, i);
    else
      add_field_change(&words, i);
  int hidden = view_hidden_piece(view);
  if (hidden >= 0 && pursuit_position_is_placed(after, hidden)) add_hidden_piece(&words, hidden);
  if (is_empty(&words)) add_verb(&words, "stay");
  if (pursuit_position_probability(after) < 1) {
    g_string_append(out, " (probability ");
    append_probability(out, pursuit_position_probability(after));
    g_string_append_c(out, ')');
  }
  if (has_costs(view->game) && pursuit_position_placing(before) < 0)
    g_string_append_printf(out, ", costs %" G_GINT64_FORMAT, move_cost(before, after));
}
