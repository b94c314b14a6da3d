/* A context's one account of memory. Every table, cache, Lua state and thread is charged to it, so
 * the limit bounds their sum. Any thread may use it. Sizes are doubles, so that an absurd one is
 * refused and cannot wrap. */
#pragma once

#include <pursuit/context.h>

typedef struct {
  gint64 held;           /* bytes */
  guint refusals;        /* charges that did not fit */
  guint threads_started; /* by all pools, so far */
} Account;

/* Fails with PURSUIT_ERROR_LIMIT if `what` needs more bytes than are left. It charges nothing. */
gboolean context_afford(const PursuitContext *context, double bytes, const char *what,
                        GError **error);

/* The same, but bytes that fit are held until they are refunded. */
gboolean account_charge(const PursuitContext *context, double bytes, const char *what,
                        GError **error);
void account_refund(const PursuitContext *context, double bytes);

/* Whether a refusal was of one more step of something that grew, and so does not tell the need. */
gboolean refusal_was_growing(const GError *refusal);

/* The account as it stands now. */
Account account_read(const PursuitContext *context);
void account_note_thread(const PursuitContext *context);

/* Fails with PURSUIT_ERROR_LIMIT because the system, and not the account, had no more. */
gboolean account_fail_exhausted(const PursuitContext *context, double bytes, const char *what,
                                GError **error);

/* A size such as "7.813 GiB", rounded up so that a limit of that much is enough. For g_free(). */
char *format_size(double bytes);
