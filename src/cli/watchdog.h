/* Lets Lua run at full speed, and still ends a ruleset that runs away: see pursuit_tick(). */
#pragma once

#include <pursuit/pursuit.h>

/* Call it before any thread starts. */
void watchdog_start(void);

/* Tells the context that it is watched, if the watchdog has started. */
void watchdog_watch(PursuitContext *context);
