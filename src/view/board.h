/* Grids, mazes and boards, drawn in text. */
#pragma once

#include "view/chart.h"

/* Draws the pieces, sets, goals and marks, if the graph has a geometry. Then lists any marks. */
gboolean board_draw_position(GString *out, const View *view, const PursuitPosition *position,
                             GError **error);

/* Paints the values on the board, or lists them if there is none. */
void board_draw_chart(GString *out, const View *view, const ChartEntry *chart);
