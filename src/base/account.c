#include "base/account.h"

#include <math.h>

#include "base/context.h"
#include "base/error.h"

#define STILL_GROWING "; it was still growing, and may need much more"
#define MOST_BYTES 0x1p53 /* doubles count exactly up to here */

/* Work has its context as a constant, since the account is all of it that changes. */
static Account *account_of(const PursuitContext *context) {
  return (Account *)&context->account;
}

Account account_read(const PursuitContext *context) {
  return (Account){__atomic_load_n(&context->account.held, __ATOMIC_RELAXED),
                   __atomic_load_n(&context->account.refusals, __ATOMIC_RELAXED),
                   __atomic_load_n(&context->account.threads_started, __ATOMIC_RELAXED)};
}

void account_note_thread(const PursuitContext *context) {
  __atomic_add_fetch(&account_of(context)->threads_started, 1, __ATOMIC_RELAXED);
}

static void note_refusal(const PursuitContext *context) {
  __atomic_add_fetch(&account_of(context)->refusals, 1, __ATOMIC_RELAXED);
}

char *format_size(double bytes) {
  static const char *const units[] = {"bytes", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"};
  guint unit = 0;
  for (; bytes >= 1024 && unit + 1 < G_N_ELEMENTS(units); unit++) bytes /= 1024;
  double scale = bytes < 10 ? 1000 : bytes < 100 ? 100 : bytes < 1000 ? 10 : 1;
  char digits[G_ASCII_DTOSTR_BUF_SIZE];
  g_ascii_formatd(digits, sizeof digits, "%.4g", ceil(bytes * scale) / scale);
  return g_strconcat(digits, " ", units[unit], NULL);
}

static gboolean fits(const PursuitContext *context, double total) {
  return total <= MIN((double)context->memory, MOST_BYTES);
}

static gboolean refuse(const PursuitContext *context, double total, const char *what,
                       const char *remark, GError **error) {
  note_refusal(context);
  if (!error) return FALSE;
  g_autofree char *needed = format_size(total);
  g_autofree char *limit = format_size(MIN((double)context->memory, MOST_BYTES));
  return fail_with(error, PURSUIT_ERROR_LIMIT, "%s needs %s of memory, over the limit of %s (%s)%s",
                   what, needed, limit, context->memory_origin, remark);
}

gboolean context_afford(const PursuitContext *context, double bytes, const char *what,
                        GError **error) {
  double total = (double)account_read(context).held + bytes;
  return fits(context, total) || refuse(context, total, what, "", error);
}

gboolean account_charge(const PursuitContext *context, double bytes, const char *what,
                        GError **error) {
  gint64 held = __atomic_load_n(&context->account.held, __ATOMIC_RELAXED);
  while (fits(context, (double)held + bytes))
    if (__atomic_compare_exchange_n(&account_of(context)->held, &held, held + (gint64)bytes, TRUE,
                                    __ATOMIC_RELAXED, __ATOMIC_RELAXED))
      return TRUE;
  /* Work that grows in small steps fails just past the limit, however much it would come to. */
  return refuse(context, (double)held + bytes, what, bytes < (double)held ? STILL_GROWING : "",
                error);
}

gboolean refusal_was_growing(const GError *refusal) {
  return g_str_has_suffix(refusal->message, STILL_GROWING);
}

void account_refund(const PursuitContext *context, double bytes) {
  __atomic_sub_fetch(&account_of(context)->held, (gint64)bytes, __ATOMIC_RELAXED);
}

gboolean account_fail_exhausted(const PursuitContext *context, double bytes, const char *what,
                                GError **error) {
  note_refusal(context);
  return fail_with(error, PURSUIT_ERROR_LIMIT, "out of memory: %s needs %.0f MiB more", what,
                   bytes / (1 << 20) + 1);
}
