#include "base/error.h"

GQuark pursuit_error_quark(void) {
  return g_quark_from_string("pursuit-error"); /* a static text would vanish with dlclose() */
}

gboolean fail_with(GError **error, PursuitError code, const char *format, ...) {
  if (!error) return FALSE;
  va_list arguments;
  va_start(arguments, format);
  g_propagate_error(error, g_error_new_valist(PURSUIT_ERROR, code, format, arguments));
  va_end(arguments);
  return FALSE;
}
