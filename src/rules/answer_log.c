#include "rules/answer_log.h"

#include <string.h>

#define MOST_WORDS (1 << 16)

enum { FUNCTION, FROM, ANSWER, SLOTS };

static guint entry_words(const Rules *rules) {
  return SLOTS + rules->slot_count;
}

static guint32 *entry_at(const AnswerLog *log, const Rules *rules, gsize index) {
  return &g_array_index(log->words, guint32, index * entry_words(rules));
}

static gsize count_entries(const AnswerLog *log, const Rules *rules) {
  return log->words ? log->words->len / entry_words(rules) : 0;
}

void answer_log_clear(AnswerLog *log) {
  g_clear_pointer(&log->words, g_array_unref);
}

void answer_log_empty(AnswerLog *log) {
  if (log->words) log->words->len = 0;
  log->gap = log->wait = 0;
}

/* The stride stays odd, so that it does not fall in with a function's own period of two or four. */
static void thin_out(AnswerLog *log, const Rules *rules) {
  gsize kept = count_entries(log, rules) / 2;
  for (gsize i = 1; i < kept; i++)
    memcpy(entry_at(log, rules, i), entry_at(log, rules, 2 * i),
           entry_words(rules) * sizeof(guint32));
  log->words->len = kept * entry_words(rules);
  log->gap = MIN(2 * log->gap + 2, G_MAXINT32 - 1);
}

static void append(AnswerLog *log, const Rules *rules, const guint32 *entry) {
  if (!log->words) log->words = g_array_new(FALSE, FALSE, sizeof(guint32));
  if (log->words->len + entry_words(rules) > MOST_WORDS) thin_out(log, rules);
  g_array_append_vals(log->words, entry, entry_words(rules));
}

void answer_log_add(AnswerLog *log, const Rules *rules, Question question, guint32 answer) {
  guint32 entry[SLOTS + MAX_SLOTS];
  entry[FUNCTION] = question.function;
  entry[FROM] = question.from;
  entry[ANSWER] = answer;
  memcpy(entry + SLOTS, question.state->slots, sizeof question.state->slots);
  append(log, rules, entry);
}

void answer_log_merge(AnswerLog *log, const Rules *rules, const AnswerLog *other) {
  for (gsize i = 0; i < count_entries(other, rules); i++)
    append(log, rules, entry_at(other, rules, i));
}

gboolean answer_log_each_backward(const AnswerLog *log, const Rules *rules, AnswerVisitor visit,
                                  gpointer data, GError **error) {
  State state = {{0}, 0};
  for (gsize i = count_entries(log, rules); i-- > 0;) {
    const guint32 *entry = entry_at(log, rules, i);
    memcpy(state.slots, entry + SLOTS, rules->slot_count * sizeof *entry);
    if (!visit((Question){(ScriptFunction)entry[FUNCTION], entry[FROM], &state}, entry[ANSWER],
               data, error))
      return FALSE;
  }
  return TRUE;
}
