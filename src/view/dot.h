#pragma once

#include "view/figure.h"

/* Appends the figure as a DOT graph. */
void dot_describe(GString *out, const Figure *figure);
