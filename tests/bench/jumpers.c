/* Usage: jumpers COLUMNS, from 3 to 6, for jumpers.lua on a grid of four rows.
 *
 * A position is (White's team * teams + Black's) * 2 + mover, and is unused if the two overlap. */
#include "board.h"

enum { WHITE, BLACK, MEN = 4, ROWS = 4, MOST_TEAMS = 12951, MOST_SOURCES = 16 };

static int columns, squares;
static uint32_t teams, first_with[MEN + 2], binomial[24][MEN + 1];
static Set men[MOST_TEAMS], near[24], ahead[24][4], beyond[24][4];
static uint16_t sources[MOST_TEAMS][MOST_SOURCES];
static uint8_t source_count[MOST_TEAMS];

static uint32_t team_of(Set set) {
  uint32_t rank = 0, count = 0;
  EACH_BIT (v, set) rank += binomial[v][++count];
  return first_with[count] + rank;
}

static Set square(int row, int column) {
  return row >= 0 && row < ROWS && column >= 0 && column < columns ? BIT(row * columns + column)
                                                                   : 0;
}

static void list_teams(void) {
  static const int down[4] = {1, -1, 0, 0}, right[4] = {0, 0, 1, -1};
  for (int v = 0; v < squares; v++) {
    for (int k = 0; k <= MEN; k++) binomial[v][k] = choose(v, k);
    for (int way = 0; way < 4; way++) {
      near[v] |= ahead[v][way] = square(v / columns + down[way], v % columns + right[way]);
      beyond[v][way] = square(v / columns + 2 * down[way], v % columns + 2 * right[way]);
    }
  }
  teams = 1; /* the empty one */
  for (int count = 1; count <= MEN; count++) {
    first_with[count] = teams;
    for (Set set = BIT(count) - 1; set < BIT(squares); set = next_set(set)) men[teams++] = set;
  }
  for (uint32_t team = 0; team < teams; team++)
    EACH_BIT (v, men[team])
      EACH_BIT (w, near[v] & ~men[team])
        sources[team][source_count[team]++] = team_of(men[team] ^ BIT(v) ^ BIT(w));
}

static uint32_t position_of(uint32_t own, uint32_t other, int mover) {
  return (mover == WHITE ? own * teams + other : other * teams + own) * 2 + mover;
}

/* Returns how many positions there are. */
static size_t find_endings(Table *table) {
  size_t positions = 0;
  for (uint32_t white = 0; white < teams; white++)
    for (uint32_t black = 0; black < teams; black++) {
      if (men[white] & men[black]) continue;
      Set empty = ~(men[white] | men[black]);
      for (int mover = WHITE; mover <= BLACK; mover++, positions++) {
        uint32_t position = (white * teams + black) * 2 + mover;
        Set own = men[mover == WHITE ? white : black], prey = men[mover == WHITE ? black : white];
        int moves = 0, has_black = black >= first_with[2], has_white = white >= first_with[2];
        EACH_BIT (v, own)
          for (int way = 0; way < 4; way++)
            moves +=
                (ahead[v][way] & empty) || ((ahead[v][way] & prey) && (beyond[v][way] & empty));
        table->status[position] = moves;
        if (!has_black || !has_white || !moves)
          decide(table, position, !has_black ? WHITE : !has_white ? BLACK : !mover);
      }
    }
  return positions;
}

static void propagate(Table table, size_t won[2]) {
  for (size_t next = 0; next < table.queued; next++) {
    uint32_t position = table.queue[next], white = position / 2 / teams,
             black = position / 2 % teams;
    int winner = table.status[position] - WON, mover = !(position & 1);
    uint32_t own = mover == WHITE ? white : black, other = mover == WHITE ? black : white;
    won[winner]++;
    for (int i = 0; i < source_count[own]; i++)
      if (!(men[sources[own][i]] & men[other]))
        offer(&table, position_of(sources[own][i], other, mover), mover, winner);
    if (other >= first_with[MEN]) continue;
    Set empty = ~(men[own] | men[other]);
    EACH_BIT (v, men[own])
      for (int way = 0; way < 4; way++) {
        if (!(ahead[v][way] & empty) || !(beyond[v][way] & empty)) continue;
        uint32_t jumper = team_of(men[own] ^ BIT(v) ^ beyond[v][way]);
        offer(&table, position_of(jumper, team_of(men[other] | ahead[v][way]), mover), mover,
              winner);
      }
  }
}

int main(int argc, char **argv) {
  columns = argc == 2 ? atoi(argv[1]) : 0;
  if (columns < 3 || columns > 6) return 2;
  squares = ROWS * columns;
  list_teams();
  Table table = new_table(2 * (size_t)teams * teams);
  size_t positions = find_endings(&table), won[2] = {0, 0};
  propagate(table, won);
  print_counts(won[WHITE], won[BLACK], positions - won[WHITE] - won[BLACK]);
}
