/* The board as the page draws it. */
#pragma once

#include "view/view.h"

/* Appends a JSON object: BoardData in web/types.d.ts. */
gboolean page_write_board(GString *json, const View *view, GError **error);
