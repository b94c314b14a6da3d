/* A solved game as one web page that can be played. Its own sources are in web/. */
#pragma once

#include "view/view.h"

/* The page's game starts from `position`. Making it keeps within the context's memory. */
gboolean page_append(GString *out, const View *view, PursuitSolution *solution,
                     const PursuitPosition *position, GError **error);
