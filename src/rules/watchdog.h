/* Lets Lua run without its hook, which slows every instruction. A thread of ours looks at the calls
 * in progress a few times a second, and turns the hook on in any that has lasted since it last
 * looked. Lua allows that from a signal handler and not from another thread, so it sends SIGURG,
 * which is otherwise ignored. */
#pragma once

#include <glib.h>
#include <lua.h>

#include <pthread.h>

/* One thread's calls. */
typedef struct {
  pthread_t thread;
  guint ticket;             /* odd during a call, and different for each */
  guint last_seen;          /* the ticket when the watchdog last looked */
  lua_State *volatile lua;  /* NULL between calls */
  void (*arm)(lua_State *); /* runs in the signal handler */
} Watch;

/* The calling thread's watch. NULL if the program has its own use for the signal, or blocks it, or
 * no thread can be started: the hook must then stay on. */
Watch *watchdog_watch(void (*arm)(lua_State *));

static inline void watch_begin(Watch *watch, lua_State *lua) {
  watch->lua = lua;
  __atomic_store_n(&watch->ticket, watch->ticket + 1, __ATOMIC_RELAXED);
}

static inline void watch_end(Watch *watch) {
  __atomic_store_n(&watch->ticket, watch->ticket + 1, __ATOMIC_RELAXED);
  watch->lua = NULL;
}
