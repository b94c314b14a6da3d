/* cmocka with the headers that it needs first, and assertions on text. */
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include <cmocka.h>
#include <glib.h>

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
