/* Usage: foxhounds SIZE, an even number up to 10. Prints the winner.
 *
 * No position repeats, since the hounds only advance. So a depth-first search that remembers its
 * results solves all that can be reached. Dark squares are numbered by rows, and sets are words. */
#include "baseline.h"

enum { MOST_SQUARES = 50, MOST_HOUNDS = 5, FOX = 0, HOUNDS = 1 };

static int width, squares; /* dark ones */
static uint64_t diagonal[MOST_SQUARES], rows_above[MOST_SQUARES];
static uint32_t binomial[MOST_SQUARES + 1][MOST_HOUNDS + 1];
static uint8_t *known; /* 0, or 2 * (plies + 1) + the winner */

static int take_lowest(uint64_t *set) {
  int square = __builtin_ctzll(*set);
  *set &= *set - 1;
  return square;
}

/* The mover wants the quickest win, or else the slowest loss. */
static int better(int mover, int best, int reply) {
  if (best == 0 || (best & 1) != (reply & 1))
    return best == 0 || (reply & 1) == mover ? reply : best;
  return ((reply & 1) == mover) == (reply < best) ? reply : best;
}

static int search(int fox, uint64_t hounds, int mover) {
  size_t rank = 0;
  int count = 0, best = 0;
  for (uint64_t rest = hounds; rest;) rank += binomial[take_lowest(&rest)][++count];
  uint8_t *result = &known[(rank * squares + fox) * 2 + mover];
  if (*result) return *result;
  if (!(hounds & rows_above[fox])) return *result = 2 + FOX;

  for (uint64_t ends = mover == FOX ? diagonal[fox] & ~hounds : 0; ends;)
    best = better(FOX, best, search(take_lowest(&ends), hounds, HOUNDS));
  for (uint64_t rest = mover == HOUNDS ? hounds : 0; rest;) {
    int from = take_lowest(&rest);
    uint64_t others = hounds & ~(1ull << from);
    for (uint64_t ends = diagonal[from] & ~(rows_above[from] | hounds | 1ull << fox); ends;)
      best = better(HOUNDS, best, search(fox, others | 1ull << take_lowest(&ends), FOX));
  }
  return *result = best ? best + 2 : 2 + !mover;
}

int main(int argc, char **argv) {
  int size = argc > 1 ? (int)strtol(argv[1], NULL, 10) : 0;
  if (size < 2 || size > 2 * MOST_HOUNDS) return 2;
  width = size / 2;
  squares = width * size;
  for (int n = 0; n <= squares; n++) {
    binomial[n][0] = 1;
    for (int k = 1; n > 0 && k <= width; k++)
      binomial[n][k] = binomial[n - 1][k - 1] + binomial[n - 1][k];
  }
  for (int square = 0; square < squares; square++) {
    int row = square / width, left = square - width - row % 2; /* the square up and to the left */
    rows_above[square] = (1ull << row * width) - 1;
    for (int above = left; row > 0 && above <= left + 1; above++) {
      if (above < 0 || above / width != row - 1) continue;
      diagonal[square] |= 1ull << above;
      diagonal[above] |= 1ull << square;
    }
  }
  known = calloc((size_t)binomial[squares][width] * squares, 2);
  puts(search(squares - width + size / 4, (1ull << width) - 1, FOX) & HOUNDS ? "hounds" : "fox");
}
