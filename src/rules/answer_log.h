/* A function that changes something outside itself may only be keeping a memo, or its answers may
 * depend on earlier calls, which makes any result meaningless. To tell, a sample of the questions
 * is logged with a hash of each answer. If the functions did change something, those questions are
 * put again to a fresh instance of the ruleset, in another order. */
#pragma once

#include "game/rules.h"

/* It starts as all zeros. Once it is full, it drops every other entry and logs half as often, so
 * the sample stays spread over all the calls. */
typedef struct {
  GArray *words;     /* guint32; each entry is | function | from | answer | the state's slots | */
  guint32 gap, wait; /* the calls that are skipped after each entry, and that are left to skip */
} AnswerLog;

void answer_log_clear(AnswerLog *log);
void answer_log_empty(AnswerLog *log);

static inline gboolean answer_log_is_empty(const AnswerLog *log) {
  return !log->words || log->words->len == 0;
}

/* Counts a call, and tells whether to log it. */
static inline gboolean answer_log_wants(AnswerLog *log) {
  if (log->wait > 0) return log->wait--, FALSE;
  log->wait = log->gap;
  return TRUE;
}

void answer_log_add(AnswerLog *log, const Rules *rules, Question question, guint32 answer);
/* Adds the entries of another thread's log. */
void answer_log_merge(AnswerLog *log, const Rules *rules, const AnswerLog *other);

/* Visits the entries from the last to the first. Returning FALSE stops the walk. */
typedef gboolean (*AnswerVisitor)(Question question, guint32 answer, gpointer data, GError **error);
gboolean answer_log_each_backward(const AnswerLog *log, const Rules *rules, AnswerVisitor visit,
                                  gpointer data, GError **error);
