#include "view/members.h"

gboolean field_holds_edges(const View *view, guint field) {
  return pursuit_game_field(view->game, field)->kind == PURSUIT_FIELD_EDGE_SET;
}

GArray *members_new(void) {
  return g_array_new(FALSE, FALSE, sizeof(Member));
}

GArray *members_of(const View *view, const PursuitPosition *position, guint field) {
  g_autoptr(GArray) ends = pursuit_position_members(position, field);
  GArray *members = members_new();
  guint step = field_holds_edges(view, field) ? 2 : 1;
  for (guint i = 0; i < ends->len; i += step) {
    const PursuitVertex *first = &g_array_index(ends, PursuitVertex, i);
    g_array_append_vals(members, &(Member){first[0], first[step - 1]}, 1);
  }
  return members;
}

GArray *members_only_in(const View *view, const PursuitPosition *position,
                        const PursuitPosition *other, guint field) {
  GArray *members = members_of(view, position, field);
  g_autoptr(GArray) others = members_of(view, other, field);
  members_put_all(members, others, FALSE);
  return members;
}

/* Stores in `index` where the member is, or would go. */
static gboolean find_member(const GArray *members, Member member, guint *index) {
  *index = 0;
  for (guint end = members->len; *index < end;) {
    guint middle = (*index + end) / 2;
    Member held = g_array_index(members, Member, middle);
    if (held.from == member.from && held.to == member.to) {
      *index = middle;
      return TRUE;
    }
    if (held.from != member.from ? held.from < member.from : held.to < member.to)
      *index = middle + 1;
    else
      end = middle;
  }
  return FALSE;
}

gboolean members_have(const GArray *members, Member member) {
  guint index;
  return find_member(members, member, &index);
}

gboolean members_include(const GArray *members, const GArray *part) {
  for (guint i = 0; i < part->len; i++)
    if (!members_have(members, g_array_index(part, Member, i))) return FALSE;
  return TRUE;
}

void members_put(GArray *members, Member member, gboolean is_held) {
  guint index;
  if (find_member(members, member, &index) == is_held) return;
  if (is_held)
    g_array_insert_val(members, index, member);
  else
    g_array_remove_index(members, index);
}

void members_put_all(GArray *members, const GArray *others, gboolean are_held) {
  for (guint i = 0; i < others->len; i++)
    members_put(members, g_array_index(others, Member, i), are_held);
}

/* A label is quoted, as in CSV, where it would otherwise be misread. */
static void append_end(GString *out, const View *view, PursuitVertex vertex,
                       const char *separators) {
  g_autofree char *label = pursuit_graph_label(pursuit_game_graph(view->game), vertex);
  if (*label && *label != '"' && !strpbrk(label, separators))
    g_string_append(out, label);
  else
    append_quoted_label(out, view, vertex);
}

char *member_text(const View *view, guint field, Member member) {
  GString *text = g_string_new(NULL);
  gboolean is_edge = field_holds_edges(view, field);
  append_end(text, view, member.from, is_edge ? ",-" : ",");
  if (is_edge) append_end(g_string_append_c(text, '-'), view, member.to, ",-");
  return g_string_free(text, FALSE);
}

char *members_text(const View *view, guint field, const GArray *members) {
  GString *text = g_string_new(NULL);
  for (guint i = 0; i < members->len; i++) {
    g_autofree char *item = member_text(view, field, g_array_index(members, Member, i));
    g_string_append_printf(text, "%s%s", i ? "," : "", item);
  }
  return g_string_free(text, FALSE);
}
