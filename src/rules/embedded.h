/* Lua files that are built into the library. embed.c writes the definitions. */
#pragma once

#include <stddef.h>

typedef struct {
  const char *name; /* without ".lua" */
  const unsigned char *bytes;
  size_t size;
} Embedded;

/* Each list is in name order, and ends with a NULL name. */
extern const Embedded embedded_modules[];  /* src/rules/lua, as bytecode, which loads faster */
extern const Embedded embedded_rulesets[]; /* rulesets, as text */
