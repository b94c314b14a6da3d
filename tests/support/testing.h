/* cmocka with the headers that it needs first, assertions on text, and seeds. */
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

#include <cmocka.h>
#include <glib.h>

#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
#define SANITIZED TRUE
#elif defined(__has_feature)
#define SANITIZED (__has_feature(address_sanitizer) || __has_feature(thread_sanitizer))
#else
#define SANITIZED FALSE
#endif

typedef struct {
  guint first, last;
} Seeds;

/* Those in PURSUIT_SEEDS=FIRST..LAST, or else the first `count`. The sanitizers are several times
 * slower, so they get a third as many, unless they are few. */
static inline Seeds seeds_to_try(guint count) {
  Seeds seeds = {1, SANITIZED ? MIN(count, MAX(count / 3, 4)) : count};
  const char *asked = g_getenv("PURSUIT_SEEDS");
  if (asked) assert_int_equal(sscanf(asked, "%u..%u", &seeds.first, &seeds.last), 2);
  return seeds;
}

/* The sanitizers take a minute over each of these bundled games. Smaller ones run the same code. */
static inline gboolean is_too_slow_here(const char *ruleset) {
  return SANITIZED && (g_str_equal(ruleset, "foxgeese") || g_str_equal(ruleset, "baghchal"));
}

#define assert_contains(text, part)                                                                \
  do {                                                                                             \
    const char *whole_ = (text), *part_ = (part);                                                  \
    if (!whole_ || !strstr(whole_, part_))                                                         \
      fail_msg("expected \"%s\" in:\n%s", part_, whole_ ? whole_ : "(null)");                      \
  } while (0)

#define assert_no_error(error)                                                                     \
  do {                                                                                             \
    if (error) fail_msg("unexpected error: %s", (error)->message);                                 \
  } while (0)

/* A check on a random ruleset. `trial` has the `seed`, `method` and `source` that repeat a failure.
 * fail_msg() never returns, but cmocka does not tell the analyser so. */
#define expect(trial, holds, format, ...)                                                          \
  do {                                                                                             \
    if (holds) break;                                                                              \
    print_error("%s\n", (trial)->source);                                                          \
    fail_msg("seed %u, %s: " format, (trial)->seed, (trial)->method, __VA_ARGS__);                 \
    g_assert_not_reached();                                                                        \
  } while (0)
