#include "console.h"

#include <errno.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <sys/ioctl.h>
#include <sys/time.h>
#include <unistd.h>

#include "printable.h"

#define TICK_NANOSECONDS 100000000
#define GRACE_SECONDS 0.4         /* for the library to stop, and for a tick to flush */
#define TASK_MICROSECONDS 1500000 /* after this long without a report, a task is taken to be over  \
                                   */
#define LONGEST_SECONDS 1e9

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t closing = PTHREAD_COND_INITIALIZER;
static GThread *ticker;
static gboolean closed;

static gint64 work_began; /* 0 while there is no progress to show */
static gboolean progress_shown;
static _Atomic guint64 graphs_done;
static char task[256]; /* what the library last reported that it was doing */
static gint64 task_reported;

static gint64 deadline;
static char overdue_message[96];

static void check_output(gboolean written) {
  if (written) return;
  if (errno == EPIPE) _exit(0); /* the reader has seen enough */
  fprintf(stderr, "engine: cannot write the output: %s\n", g_strerror(errno));
  _exit(PURSUIT_ERROR_INPUT);
}

static void erase_progress(void) {
  if (progress_shown) fputs("\r\033[K", stderr);
  progress_shown = FALSE;
}

/* A line that wrapped could not be erased. */
static void cut_to_terminal_width(GString *line) {
  struct winsize size;
  if (ioctl(STDERR_FILENO, TIOCGWINSZ, &size) != 0 || !size.ws_col) return;
  if (g_utf8_strlen(line->str, -1) >= size.ws_col)
    g_string_truncate(line, g_utf8_offset_to_pointer(line->str, size.ws_col - 1) - line->str);
}

static void show_progress(void) {
  gint64 now = g_get_monotonic_time(), seconds = (now - work_began) / G_USEC_PER_SEC;
  if (!work_began || seconds < 1) return;
  guint64 graphs = graphs_done;
  g_autoptr(GString) line = g_string_new(NULL);
  g_string_printf(line, "solving: %" G_GINT64_FORMAT " s", seconds);
  if (graphs) g_string_append_printf(line, ", %" G_GUINT64_FORMAT " graphs done", graphs);
  if (task_reported > work_began && now - task_reported < TASK_MICROSECONDS)
    g_string_append_printf(line, ", %s", task);
  make_printable(line, "");
  cut_to_terminal_width(line);
  fprintf(stderr, "\r%s\033[K", line->str);
  progress_shown = TRUE;
}

static gpointer tick(gpointer unused G_GNUC_UNUSED) {
  pthread_mutex_lock(&lock);
  while (!closed) {
    gint64 wake = g_get_real_time() * 1000 + TICK_NANOSECONDS;
    pthread_cond_timedwait(&closing, &lock,
                           &(struct timespec){wake / 1000000000, wake % 1000000000});
    check_output(fflush(stdout) == 0);
    show_progress();
  }
  pthread_mutex_unlock(&lock);
  return NULL;
}

void console_keep_flushing(void) {
  if (ticker) return;
  /* Ctrl-C must interrupt the thread that reads the prompt, so this one takes no signals. */
  sigset_t all, before;
  sigfillset(&all);
  pthread_sigmask(SIG_SETMASK, &all, &before);
  ticker = g_thread_try_new("console", tick, NULL, NULL);
  pthread_sigmask(SIG_SETMASK, &before, NULL);
}

void console_write(GString *text) {
  if (!text->len) return;
  pthread_mutex_lock(&lock);
  erase_progress();
  check_output(fwrite(text->str, 1, text->len, stdout) == text->len && !ferror(stdout));
  pthread_mutex_unlock(&lock);
  g_string_truncate(text, 0);
}

void console_flush(void) {
  check_output(fflush(stdout) == 0);
}

void console_note(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *note = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  pthread_mutex_lock(&lock);
  erase_progress();
  console_flush();
  fprintf(stderr, "%s\n", note);
  pthread_mutex_unlock(&lock);
}

int console_fail(const GError *error) {
  if (error->code == PURSUIT_ERROR_LIMIT && console_is_overdue())
    console_note("%.*s", (int)strlen(overdue_message) - 1, overdue_message);
  else
    console_note("engine: %s", error->message);
  gboolean is_status = error->domain == PURSUIT_ERROR && error->code <= PURSUIT_ERROR_CHECK;
  return is_status ? error->code : PURSUIT_ERROR_INPUT;
}

static gboolean is_capable_terminal(int descriptor) {
  return isatty(descriptor) && g_strcmp0(g_getenv("TERM"), "dumb") != 0;
}

gboolean console_has_colour(void) {
  const char *no_colour = g_getenv("NO_COLOR");
  return is_capable_terminal(STDOUT_FILENO) && !(no_colour && *no_colour);
}

static void end_overdue_run(int signal G_GNUC_UNUSED) {
  ssize_t ignored G_GNUC_UNUSED = write(STDERR_FILENO, overdue_message, strlen(overdue_message));
  _exit(PURSUIT_ERROR_LIMIT);
}

void console_set_deadline(double seconds) {
  g_snprintf(overdue_message, sizeof overdue_message,
             "engine: over the time limit of %g s (--timeout)\n", seconds);
  seconds = MIN(seconds, LONGEST_SECONDS);
  deadline = g_get_monotonic_time() + (gint64)(seconds * G_USEC_PER_SEC);
  gint64 wait = (gint64)((seconds + GRACE_SECONDS) * G_USEC_PER_SEC);
  sigaction(SIGALRM, &(struct sigaction){.sa_handler = end_overdue_run}, NULL);
  setitimer(ITIMER_REAL,
            &(struct itimerval){.it_value = {wait / G_USEC_PER_SEC, wait % G_USEC_PER_SEC}}, NULL);
  console_keep_flushing();
}

double console_seconds_left(void) {
  return deadline ? (double)MAX(deadline - g_get_monotonic_time(), 1) / G_USEC_PER_SEC : 0;
}

gboolean console_is_overdue(void) {
  return deadline && g_get_monotonic_time() >= deadline;
}

void console_begin_work(void) {
  if (!is_capable_terminal(STDERR_FILENO)) return;
  console_keep_flushing();
  pthread_mutex_lock(&lock);
  work_began = g_get_monotonic_time();
  pthread_mutex_unlock(&lock);
}

void console_end_work(void) {
  pthread_mutex_lock(&lock);
  work_began = 0;
  erase_progress();
  pthread_mutex_unlock(&lock);
}

static void note_task(const char *what, double done, double total, gpointer unused G_GNUC_UNUSED) {
  pthread_mutex_lock(&lock);
  if (total > 0)
    g_snprintf(task, sizeof task, "%s: %d%%", what, (int)(100 * MIN(done / total, 1)));
  else
    g_snprintf(task, sizeof task, "%s: %.0f so far", what, done);
  task_reported = g_get_monotonic_time();
  pthread_mutex_unlock(&lock);
}

void console_follow_progress(PursuitContext *context) {
  if (is_capable_terminal(STDERR_FILENO)) pursuit_context_set_progress(context, note_task, NULL);
}

void console_count_graphs(guint64 graphs) {
  atomic_store_explicit(&graphs_done, graphs, memory_order_relaxed);
}

void console_close(void) {
  console_end_work();
  pthread_mutex_lock(&lock);
  closed = TRUE;
  pthread_cond_signal(&closing);
  pthread_mutex_unlock(&lock);
  if (ticker) g_thread_join(ticker);
  console_flush();
}
