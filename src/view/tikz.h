#pragma once

#include "view/figure.h"

/* Appends the figure as a LaTeX document that holds one TikZ picture. */
gboolean tikz_describe(GString *out, const Figure *figure, GError **error);
