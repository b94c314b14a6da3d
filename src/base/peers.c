#include "base/peers.h"

#include "base/error.h"

#define MESSAGE_WORDS 512

/* What a meeting combines. A bit that is in both the occasion and its complement is in dispute. */
enum { SOME_FAILED, SOME_DID_NOT, OCCASION, NOT_OCCASION, FIRST_NEWS };

/* The error of the first peer that has one. */
static GError *share_failure(const Peers *peers, const GError *own, gboolean is_of_all) {
  gsize words = words_for(peers->deal.count);
  g_autofree Word *failed = g_new0(Word, words);
  if (own) set_bit(failed, peers->deal.self);
  peers->combine(failed, words, COMBINE_BITS);
  gsize first = first_member(failed, words);

  Word report[1 + MESSAGE_WORDS] = {0};
  char *message = (char *)&report[1];
  if (own && first == peers->deal.self) {
    report[0] = own->code;
    g_strlcpy(message, own->message, MESSAGE_WORDS * sizeof(Word));
  }
  peers->combine(report, G_N_ELEMENTS(report), COMBINE_BITS);
  GError *failure = g_error_new_literal(PURSUIT_ERROR, (gint)report[0], message);
  if (first && !is_of_all && failure->code != PURSUIT_ERROR_CANCELLED)
    g_prefix_error(&failure, "on rank %zu: ", first);
  return failure;
}

gboolean peers_meet(Peers *peers, Word occasion, Word *news, guint count, GError **error) {
  Word words[FIRST_NEWS + MOST_NEWS] = {*error != NULL, *error == NULL, occasion, ~occasion};
  for (guint i = 0; i < count; i++) words[FIRST_NEWS + i] = news[i];
  if (!peers->failure) peers->combine(words, G_N_ELEMENTS(words), COMBINE_BITS);
  if (!peers->failure && words[SOME_FAILED])
    peers->failure = share_failure(peers, *error, !words[SOME_DID_NOT]);
  if (!peers->failure && words[OCCASION] & words[NOT_OCCASION])
    fail_with(&peers->failure, PURSUIT_ERROR_INPUT,
              "the ranks are not solving the same game; each must have the same options, and see "
              "the same ruleset and graph");
  if (peers->failure && !*error) *error = g_error_copy(peers->failure);
  for (guint i = 0; i < count; i++) news[i] = peers->failure ? 0 : words[FIRST_NEWS + i];
  return !peers->failure;
}

gboolean peers_post(Peers *peers, const Parcel *out, Parcel *in, Region *memory, GError **error) {
  guint count = peers->deal.count;
  if (!peers_meet(peers, MEET_FOR_POST, NULL, 0, error)) return FALSE;
  g_autofree Word *sizes = g_new(Word, count);
  for (guint peer = 0; peer < count; peer++) sizes[peer] = out[peer].size;
  peers->trade(sizes);
  for (guint peer = 0; peer < count && !*error; peer++)
    in[peer] = (Parcel){peer, region_new0(memory, (double)sizes[peer], error), sizes[peer]};
  if (!peers_meet(peers, MEET_FOR_POST, NULL, 0, error)) return FALSE;
  peers->swap(out, count, in, count);
  return TRUE;
}
