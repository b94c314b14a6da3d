/* Grids, mazes and boards, drawn in text. */
#pragma once

#include "view/chart.h"

/* Draws the pieces and goals. Appends nothing for a graph that has no geometry. */
void board_draw_position(GString *out, const View *view, const PursuitPosition *position);

/* Paints the values on the board, or lists them if there is none. */
void board_draw_chart(GString *out, const View *view, const ChartEntry *chart);
