#pragma once

#include <glib.h>

/* Refuses a path whose extension names no format of pursuit_solution_picture(). */
gboolean picture_check_path(const char *path, GError **error);
