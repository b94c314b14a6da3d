#include "view/estimate.h"

#include <math.h>

#include "base/context.h"
#include "view/escape.h"

static void append_double(GString *out, const char *format, double number) {
  char digits[G_ASCII_DTOSTR_BUF_SIZE];
  /* JSON has no infinity. */
  g_string_append(out, g_ascii_formatd(digits, sizeof digits, format, MIN(number, 1e308)));
}

/* In full, as long as a double is sure to hold every digit. */
static void append_count(GString *out, double count) {
  append_double(out, "%.15g", ceil(count));
}

static void append_size(GString *out, double bytes) {
  static const char *const units[] = {"bytes", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"};
  guint unit = 0;
  for (; bytes >= 1024 && unit + 1 < G_N_ELEMENTS(units); unit++) bytes /= 1024;
  append_double(out, bytes >= 100 && bytes < 1024 ? "%.0f" : "%.3g", bytes);
  g_string_append_printf(out, " %s", units[unit]);
}

void describe_estimated_positions(GString *out, const PursuitEstimate *estimate) {
  g_string_append(out, "at most ");
  append_count(out, estimate->positions);
  g_string_append(out, estimate->positions == 1 ? " position" : " positions");
}

void describe_estimated_need(GString *out, const PursuitEstimate *estimate,
                             const PursuitContext *context, PursuitSolveFlags flags) {
  g_string_append_printf(out, "%s needs about ", estimate->method);
  append_size(out, estimate->bytes);
  g_string_append(out, estimate->fits ? ", which fits" : ", which does not fit the limit of ");
  if (estimate->fits) return;
  append_size(out, (double)pursuit_context_memory(context));
  if (!context->peers && (!(flags & PURSUIT_SOLVE_COUNTS) || flags & PURSUIT_SOLVE_REACHABLE))
    g_string_append(out, ", unless play reaches few of the positions");
}

void json_estimate_member(GString *out, const PursuitEstimate *estimate) {
  json_open(out, "estimate", '{');
  json_key(out, "positions");
  append_count(out, estimate->positions);
  json_key(out, "bytes");
  append_count(out, estimate->bytes);
  json_text_member(out, "method", estimate->method);
  json_key(out, "fits");
  g_string_append(out, estimate->fits ? "true}" : "false}");
}

void csv_next_estimate(GString *out, const PursuitEstimate *estimate) {
  g_string_append_c(out, ',');
  append_count(out, estimate->positions);
  g_string_append_c(out, ',');
  append_count(out, estimate->bytes);
  csv_next_text(out, estimate->method);
  csv_next_text(out, estimate->fits ? "true" : "false");
}
