/* Inputs that are too large, given to the engine as a user would. */
#include "../support/command.h"

/* The sanitizers reserve more address space than any useful limit allows. */
static void assert_refused(const char *command, guint kilobytes, const char *cause) {
  g_autofree char *limit = g_strdup_printf("ulimit -v %u; ", kilobytes);
  g_autoptr(Outcome) outcome = run_command("%s%s", SANITIZED ? "" : limit, command);
  assert_contains(outcome->err, cause);
  assert_int_equal(outcome->status, 3);
  assert_string_equal(outcome->out, "");
}

static void huge_claims_are_refused(void **state G_GNUC_UNUSED) {
  static const char *const commands[] = {
      "printf '4000000000 1\\n0 1\\n' | engine -",
      "printf 'p edge 3 9000000000\\ne 1 2\\n' | engine -",
      "echo ':~~~~~~~~' | engine -",
      "engine complete:1000000",
      "engine hypercube:60",
      "engine cops grid:100x100 -p cops=20",
  };
  for (size_t i = 0; i < G_N_ELEMENTS(commands); i++)
    assert_refused(commands[i], 1000000, "over the limit");
}

#if !SANITIZED
static void running_out_of_memory_is_no_crash(void **state G_GNUC_UNUSED) {
  static const char *const commands[] = {
      "engine complete:10000",
      "yes '0 1' | engine -",
      "seq 1000000 | sed 's/.*/a& b&/' | engine - --input-format edges",
      "(echo '[['; yes 0, | tr -d '\\n' | fold -w 1000) | engine -",
      "(echo 'graph {'; seq 1000000; echo '}') | engine -",
  };
  for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) assert_refused(commands[i], 100000, "memory");
  for (guint kilobytes = 150000; kilobytes <= 260000; kilobytes += 110000)
    assert_refused("(printf '[[\"'; head -c 60000000 /dev/zero | tr '\\0' a; echo '\"]]') | "
                   "timeout 60 engine -",
                   kilobytes, "memory");
}

static void threads_fit_the_address_space(void **state G_GNUC_UNUSED) {
  g_autoptr(Outcome) outcome =
      run_command("ulimit -v 1000000; nauty-geng -cq 8 | engine --summary --threads 1024");
  assert_contains(outcome->out, "total: 11117");
}
#endif

int main(void) {
  const struct CMUnitTest tests[] = {
    cmocka_unit_test(huge_claims_are_refused),
#if !SANITIZED
    cmocka_unit_test(running_out_of_memory_is_no_crash),
    cmocka_unit_test(threads_fit_the_address_space),
#endif
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
