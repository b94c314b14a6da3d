/* What the library's hidden copy of Lua gets for the standard streams: see meson.build. Only
 * functions that rulesets lack would use them. */
#include <stdio.h>

/* NOLINTNEXTLINE(clang-diagnostic-reserved-identifier): the linker's names. */
__attribute__((visibility("hidden"))) FILE *__wrap_stdin, *__wrap_stdout, *__wrap_stderr;
