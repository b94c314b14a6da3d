/* Whatever the library exports must keep working in every later release, so the list is pinned. */
#include "../support/command.h"

static void the_exported_symbols_are_the_listed_ones(G_GNUC_UNUSED void **state) {
  g_autoptr(Outcome) outcome = run_command(
      "nm --dynamic --defined-only --format=just-symbols \"$(dirname \"$(command -v engine)\")\""
      "/libpursuit.so | grep -v '^_' | LC_ALL=C sort | diff tests/install/exports.txt -");
  assert_string_equal(outcome->out, "");
  assert_int_equal(outcome->status, 0);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(the_exported_symbols_are_the_listed_ones)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
