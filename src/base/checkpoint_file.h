/* Tells the file in which a solve keeps its finished slices from any other of that name. */
#pragma once

#include <glib.h>

#define CHECKPOINT_FIRST_LINE "pursuit: finished slices\n"

/* Whether the path names something that is neither such a file, nor the beginning of one. */
gboolean checkpoint_file_is_foreign(const char *path);
