/* The vertices or edges that a set holds. A list of them is a GArray of Members, ascending. */
#pragma once

#include "view/view.h"

/* An edge, with the lesser end first unless the graph is directed; or one vertex as both ends. */
typedef struct {
  PursuitVertex from, to;
} Member;

gboolean field_holds_edges(const View *view, guint field);

GArray *members_new(void);
/* Empty for a field that is no set. */
GArray *members_of(const View *view, const PursuitPosition *position, guint field);
/* Those that the set holds in `position` and not in `other`. */
GArray *members_only_in(const View *view, const PursuitPosition *position,
                        const PursuitPosition *other, guint field);

gboolean members_have(const GArray *members, Member member);
gboolean members_include(const GArray *members, const GArray *part);
/* Adds the member, or if not `is_held` removes it. The list may be that way already. */
void members_put(GArray *members, Member member, gboolean is_held);
void members_put_all(GArray *members, const GArray *others, gboolean are_held);

/* As a setting takes them: "1,5" or "1-2,2-3". Free either with g_free(). */
char *member_text(const View *view, guint field, Member member);
char *members_text(const View *view, guint field, const GArray *members);
