#include "console.h"

#include <errno.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <sys/ioctl.h>
#include <sys/time.h>
#include <unistd.h>

#include "cleanup.h"
#include "timeline.h"
#include "view/printable.h"

#define TICK_NANOSECONDS 100000000
#define GRACE_SECONDS 0.4         /* for the library to stop, and for a tick to flush */
#define TASK_MICROSECONDS 5000000 /* a task that is silent this long is taken to be over */
#define LONGEST_SECONDS 1e9

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t closing = PTHREAD_COND_INITIALIZER;
static GThread *ticker;
static gboolean closed, is_muted;

static gint64 work_began; /* 0 while there is no progress to show */
static gboolean progress_shown;
static _Atomic guint64 graphs_done;
static _Thread_local gboolean follows_tasks;

/* --timeout, and when the run began or else, at a terminal, the command in hand. */
static double time_limit;
static gint64 limited_since;
static gboolean limits_run;
static char overdue_cause[80], overdue_subject[256], overdue_prefix[256];
static const char *_Atomic overdue_message;

static void check_output(gboolean written) {
  if (written) return;
  if (errno == EPIPE) cleanup_and_exit(0); /* the reader, such as head, wants no more */
  fprintf(stderr, "engine: cannot write the output: %s\n", g_strerror(errno));
  cleanup_and_exit(PURSUIT_ERROR_INPUT);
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
  timeline_append_latest(line, ", ", MAX(work_began, now - TASK_MICROSECONDS));
  make_printable(line, "");
  cut_to_terminal_width(line);
  fprintf(stderr, "\r%s\033[K", line->str);
  progress_shown = TRUE;
}

static void append_progress_made(GString *message) {
  guint64 graphs = graphs_done;
  if (graphs)
    g_string_append_printf(message, " after %" G_GUINT64_FORMAT " graph%s,", graphs,
                           graphs == 1 ? "" : "s");
  timeline_append_account(message);
}

/* The signal handler can only write, so its message is made beforehand. */
static void prepare_overdue_message(void) {
  static char messages[2][1024]; /* the handler may be reading the one in use */
  g_autoptr(GString) message = g_string_new(NULL);
  g_string_printf(message, "engine: %s%s%s%s", overdue_subject, *overdue_subject ? ": " : "",
                  overdue_prefix, overdue_cause);
  append_progress_made(message);
  make_printable(message, "");
  char *spare = messages[overdue_message == messages[0]];
  g_snprintf(spare, sizeof messages[0], "%.1000s\n", message->str);
  overdue_message = spare;
}

static gpointer tick(gpointer unused G_GNUC_UNUSED) {
  pthread_mutex_lock(&lock);
  while (!closed) {
    gint64 wake = g_get_real_time() * 1000 + TICK_NANOSECONDS;
    pthread_cond_timedwait(&closing, &lock,
                           &(struct timespec){wake / 1000000000, wake % 1000000000});
    if (limits_run) prepare_overdue_message();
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

static void write_verbatim(GString *text) {
  if (!text->len) return;
  pthread_mutex_lock(&lock);
  erase_progress();
  check_output(fwrite(text->str, 1, text->len, stdout) == text->len && !ferror(stdout));
  pthread_mutex_unlock(&lock);
  g_string_truncate(text, 0);
}

/* Makes the text printable, apart from the colour codes in it. */
static void make_printable_in_colour(GString *text) {
  make_printable(text, "\n\t");
  for (Colour colour = 0; colour < COLOUR_COUNT; colour++) {
    g_autofree char *escaped = printable_name(colour_code(colour));
    g_string_replace(text, escaped, colour_code(colour), 0);
  }
}

void console_write(GString *text) {
  if (memchr(text->str, '\033', text->len) && console_has_colour())
    make_printable_in_colour(text);
  else
    make_printable(text, "\n\t");
  write_verbatim(text);
}

void console_write_csv(GString *text) {
  static int is_terminal = -1;
  if (is_terminal < 0) is_terminal = isatty(STDOUT_FILENO);
  if (is_terminal) make_printable(text, "\n");
  write_verbatim(text);
}

void console_flush(void) {
  check_output(fflush(stdout) == 0 && !ferror(stdout));
}

void console_mute(void) {
  is_muted = TRUE;
}

void console_note(const char *format, ...) {
  if (is_muted) return;
  va_list arguments;
  va_start(arguments, format);
  g_autoptr(GString) note = g_string_new(NULL);
  g_string_vprintf(note, format, arguments);
  va_end(arguments);
  make_printable(note, "\t");
  pthread_mutex_lock(&lock);
  erase_progress();
  console_flush();
  fprintf(stderr, "%s\n", note->str);
  pthread_mutex_unlock(&lock);
}

static gboolean is_out_of_time(void) {
  return time_limit > 0 &&
         g_get_monotonic_time() - limited_since >= (gint64)(time_limit * G_USEC_PER_SEC);
}

char *console_cause(const GError *error) {
  GString *message = g_string_new(error->message);
  if (error->code == PURSUIT_ERROR_LIMIT && is_out_of_time()) {
    append_progress_made(message);
    if (!strstr(message->str, overdue_subject))
      g_string_prepend(g_string_prepend(message, ": "), overdue_subject);
  }
  return g_string_free(message, FALSE);
}

int console_status(const GError *error) {
  gboolean is_status = error->domain == PURSUIT_ERROR && error->code <= PURSUIT_ERROR_CHECK;
  return is_status ? error->code : PURSUIT_ERROR_INPUT;
}

int console_fail(const GError *error) {
  g_autofree char *cause = console_cause(error);
  console_note("engine: %s", cause);
  return console_status(error);
}

static gboolean is_capable_terminal(int descriptor) {
  return isatty(descriptor) && g_strcmp0(g_getenv("TERM"), "dumb") != 0;
}

gboolean console_has_colour(void) {
  const char *no_colour = g_getenv("NO_COLOR");
  return is_capable_terminal(STDOUT_FILENO) && !(no_colour && *no_colour);
}

static void end_overdue_run(int signal G_GNUC_UNUSED) {
  cleanup_wait_for_turn();
  const char *message = overdue_message;
  ssize_t ignored G_GNUC_UNUSED = write(STDERR_FILENO, message, strlen(message));
  cleanup_and_exit(PURSUIT_ERROR_LIMIT);
}

void console_set_overdue_subject(const char *graph) {
  pthread_mutex_lock(&lock);
  g_strlcpy(overdue_subject, graph, sizeof overdue_subject);
  pthread_mutex_unlock(&lock);
}

void console_set_overdue_prefix(const char *prefix) {
  pthread_mutex_lock(&lock);
  g_strlcpy(overdue_prefix, prefix, sizeof overdue_prefix);
  pthread_mutex_unlock(&lock);
}

void console_restart_clock(double seconds) {
  time_limit = MIN(seconds, LONGEST_SECONDS);
  limited_since = g_get_monotonic_time();
}

void console_set_deadline(double seconds) {
  g_snprintf(overdue_cause, sizeof overdue_cause, "over the time limit of %g s (--timeout)",
             seconds);
  prepare_overdue_message();
  console_restart_clock(seconds);
  limits_run = TRUE;
  gint64 wait = (gint64)((time_limit + GRACE_SECONDS) * G_USEC_PER_SEC);
  sigaction(SIGALRM, &(struct sigaction){.sa_handler = end_overdue_run}, NULL);
  setitimer(ITIMER_REAL,
            &(struct itimerval){.it_value = {wait / G_USEC_PER_SEC, wait % G_USEC_PER_SEC}}, NULL);
  console_keep_flushing();
}

void console_limit_time(PursuitContext *context) {
  pursuit_context_set_timeout_since(context, limited_since, time_limit);
}

gint64 console_limit_time_within(PursuitContext *context, double seconds) {
  gint64 now = g_get_monotonic_time();
  gint64 end = now + (gint64)(MIN(seconds, LONGEST_SECONDS) * G_USEC_PER_SEC);
  if (time_limit > 0 && limited_since + (gint64)(time_limit * G_USEC_PER_SEC) <= end)
    console_limit_time(context);
  else
    pursuit_context_set_timeout_since(context, now, seconds);
  return end;
}

gboolean console_is_overdue(void) {
  return limits_run && is_out_of_time();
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
  timeline_note(what, done, total);
}

void console_follow_progress(PursuitContext *context, gboolean has_timeout) {
  follows_tasks = has_timeout || is_capable_terminal(STDERR_FILENO);
  if (follows_tasks) pursuit_context_set_progress(context, note_task, NULL);
}

void console_begin_task(const char *task) {
  if (follows_tasks) timeline_note(task, -1, 0);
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
  /* A network file system may report a failed write only when the file is closed. */
  int copy = dup(STDOUT_FILENO);
  check_output(copy < 0 || close(copy) == 0);
  setitimer(ITIMER_REAL, &(struct itimerval){0}, NULL);
}
