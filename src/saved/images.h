/* The images of a row under a board's group. Every piece must fit a word. */
#pragma once

#include "group/board_group.h"
#include "saved/keys.h"

/* The first element that takes the state's row to its least image. */
guint row_least_element(const RowFormat *format, const BoardGroup *group, const State *state);
/* Whether that is the identity. It is found sooner. */
gboolean row_is_least(const RowFormat *format, const BoardGroup *group, const State *state);
/* A bit for one element for each image of the row. */
Word row_distinct_images(const RowFormat *format, const BoardGroup *group, const State *state);

State state_image(const Rules *rules, const BoardGroup *group, guint element, const State *state);
