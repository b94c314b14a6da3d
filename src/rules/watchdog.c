#include "rules/watchdog.h"

#include <signal.h>

#define INTERVAL (50 * G_TIME_SPAN_MILLISECOND)

static pthread_once_t once = PTHREAD_ONCE_INIT;
static gboolean is_running;
static pthread_key_t thread_exit;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static GSList *watches; /* a thread takes its own off before it exits */

static _Thread_local Watch own;
static _Thread_local enum { UNASKED, WATCHED, UNWATCHED } own_status;

static void on_signal(G_GNUC_UNUSED int number) {
  lua_State *lua = own.lua;
  if (lua) own.arm(lua);
}

static void *look_for_long_calls(G_GNUC_UNUSED void *data) {
  for (;;) {
    g_usleep(INTERVAL);
    pthread_mutex_lock(&lock);
    for (GSList *item = watches; item; item = item->next) {
      Watch *watch = item->data;
      guint ticket = __atomic_load_n(&watch->ticket, __ATOMIC_RELAXED);
      if (ticket % 2 && ticket == watch->last_seen) pthread_kill(watch->thread, SIGURG);
      watch->last_seen = ticket;
    }
    pthread_mutex_unlock(&lock);
  }
  return NULL;
}

static void remove_watch(void *watch) {
  pthread_mutex_lock(&lock);
  watches = g_slist_remove(watches, watch);
  pthread_mutex_unlock(&lock);
}

/* The child of a fork has no watchdog. */
static void after_fork(void) {
  is_running = FALSE;
  own_status = UNWATCHED;
  pthread_setspecific(thread_exit, NULL);
}

static void start(void) {
  struct sigaction action = {.sa_handler = on_signal, .sa_flags = SA_RESTART}, before;
  if (sigaction(SIGURG, NULL, &before) != 0 || before.sa_handler != SIG_DFL ||
      pthread_key_create(&thread_exit, remove_watch) != 0 ||
      pthread_atfork(NULL, NULL, after_fork) != 0 || sigaction(SIGURG, &action, NULL) != 0)
    return;
  /* The program's signals must go to its own threads. */
  sigset_t all, mask;
  sigfillset(&all);
  pthread_sigmask(SIG_SETMASK, &all, &mask);
  pthread_t thread;
  is_running = pthread_create(&thread, NULL, look_for_long_calls, NULL) == 0;
  if (is_running) pthread_detach(thread);
  pthread_sigmask(SIG_SETMASK, &mask, NULL);
}

static gboolean add_own_watch(void (*arm)(lua_State *)) {
  sigset_t mask;
  pthread_once(&once, start);
  pthread_sigmask(SIG_SETMASK, NULL, &mask);
  if (!is_running || sigismember(&mask, SIGURG) || pthread_setspecific(thread_exit, &own) != 0)
    return FALSE;
  own.thread = pthread_self();
  own.arm = arm;
  pthread_mutex_lock(&lock);
  watches = g_slist_prepend(watches, &own);
  pthread_mutex_unlock(&lock);
  return TRUE;
}

Watch *watchdog_watch(void (*arm)(lua_State *)) {
  if (own_status == UNASKED) own_status = add_own_watch(arm) ? WATCHED : UNWATCHED;
  return own_status == WATCHED ? &own : NULL;
}
