#include "spelling.h"

#define LONGEST_WORD 32

/* Insertions, deletions, changes and swaps of neighbours, ignoring case. */
static guint edit_distance(const char *a, guint a_length, const char *b, guint b_length) {
  guint8 cost[LONGEST_WORD + 1][LONGEST_WORD + 1] = {0};
  for (guint i = 0; i <= a_length; i++) cost[i][0] = i;
  for (guint j = 0; j <= b_length; j++) cost[0][j] = j;
  for (guint i = 1; i <= a_length; i++)
    for (guint j = 1; j <= b_length; j++) {
      guint differs = g_ascii_tolower(a[i - 1]) != g_ascii_tolower(b[j - 1]);
      guint least = MIN(cost[i - 1][j - 1] + differs, MIN(cost[i - 1][j], cost[i][j - 1]) + 1U);
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
        least = MIN(least, cost[i - 2][j - 2] + 1U);
      cost[i][j] = least;
    }
  return cost[a_length][b_length];
}

void suggestion_consider(Suggestion *suggestion, const char *candidate) {
  gsize typed_length = strlen(suggestion->typed), length = strlen(candidate);
  if (typed_length > LONGEST_WORD || length > LONGEST_WORD) return;
  guint distance = edit_distance(suggestion->typed, typed_length, candidate, length);
  if (distance > 2 || distance >= typed_length) return;
  if (suggestion->best && distance >= suggestion->distance) return;
  suggestion->best = candidate;
  suggestion->distance = distance;
}
