#include "repl/repl.h"

#include <signal.h>
#include <stdio.h>
#include <unistd.h>

#include "cleanup.h"
#include "console.h"
#include "repl/parse.h"
#include "repl/prompt.h"
#include "timeline.h"
#include "view/escape.h"

typedef struct {
  Session session;
  gboolean reads_commands; /* from standard input, after those of -e */
  gboolean on_terminal;    /* and a person types them */
  char **given;            /* the commands of -e that are still to run */
  guint64 piped_lines;
  int status;
} Repl;

static PursuitContext *interruptible;
static volatile sig_atomic_t interrupted, at_prompt;

static void interrupt(int number) {
  if (interrupted && !at_prompt) cleanup_and_raise(number); /* a second Ctrl-C ends the process */
  interrupted = TRUE;
  pursuit_context_set_cancelled(interruptible, TRUE);
}

static void clear_interrupt(Repl *repl) {
  interrupted = FALSE;
  pursuit_context_set_cancelled(repl->session.context, FALSE);
}

/* At the prompt, Ctrl-C must interrupt the read. At other times system calls restart, so that no
 * output is lost. */
static void catch_interrupts(Repl *repl, gboolean prompting) {
  int flags = prompting ? 0 : SA_RESTART;
  at_prompt = prompting;
  interruptible = repl->session.context;
  sigaction(SIGINT, &(struct sigaction){.sa_handler = interrupt, .sa_flags = flags}, NULL);
}

static char *read_typed(Repl *repl) {
  const Session *session = &repl->session;
  g_autofree char *prompt = g_strconcat(
      session->human == NOBODY ? "pursuit" : view_winner(&session->view, session->human), "> ",
      NULL);
  catch_interrupts(repl, TRUE);
  clear_interrupt(repl);
  char *line = prompt_read(prompt);
  if (!line) g_string_append_c(session->out, '\n');
  if (!line && interrupted) line = g_strdup("");
  clear_interrupt(repl);
  catch_interrupts(repl, FALSE);
  return line;
}

static char *read_piped(Repl *repl) {
  g_autofree char *line = NULL;
  size_t room = 0;
  if (getline(&line, &room, stdin) < 0) return NULL;
  gboolean marked = repl->piped_lines++ == 0 && g_str_has_prefix(line, "\xef\xbb\xbf");
  return g_strdup(line + (marked ? 3 : 0));
}

static char *read_command(Repl *repl) {
  if (*repl->given) return g_strdup(*repl->given++);
  if (!repl->reads_commands) return NULL;
  return repl->on_terminal ? read_typed(repl) : read_piped(repl);
}

static void begin_command(Repl *repl) {
  clear_interrupt(repl);
  /* At a terminal --timeout applies to each command, so that time spent typing does not count. */
  if (repl->on_terminal) {
    console_restart_clock(repl->session.options->timeout);
    console_limit_time(repl->session.context);
    timeline_restart();
  }
  console_begin_task("answering the command");
  console_begin_work();
}

/* A mistyped command is bad input: the usage of the program itself was right. */
static int status_of(const GError *error) {
  int status = console_status(error);
  return status == PURSUIT_ERROR_USAGE ? PURSUIT_ERROR_INPUT : status;
}

static void answer_with_failure(Session *session, const GError *error) {
  g_autofree char *cause = console_cause(error);
  session_open_json(session);
  json_text_member(session->out, "error", cause);
  json_count_member(session->out, "status", status_of(error));
  session_close_json(session);
}

static void end_command(Repl *repl, GError *error) {
  console_end_work();
  if (error && repl->session.json) answer_with_failure(&repl->session, error);
  console_write(repl->session.out);
  console_flush();
  if (!error) return;
  if (repl->piped_lines) g_prefix_error(&error, "line %" G_GUINT64_FORMAT ": ", repl->piped_lines);
  console_fail(error);
  if (!repl->on_terminal) repl->status = status_of(error);
  if (console_is_overdue()) repl->session.quit = TRUE;
}

static void run_commands(Repl *repl) {
  Session *session = &repl->session;
  while (!session->quit) {
    g_autofree char *line = read_command(repl);
    if (!line) break;
    g_autoptr(GError) error = NULL;
    g_auto(Invocation) invocation = {0};
    begin_command(repl);
    if (invocation_parse(&invocation, line, session->human != NOBODY, &error))
      invocation_run(&invocation, session, &error);
    end_command(repl, error);
  }
  console_write(session->out);
}

static gboolean check_usage(const Repl *repl, const CommandLine *options, GError **error) {
  const char *misfit = options_batch_only(options);
  if (misfit)
    return refuse(error, PURSUIT_ERROR_USAGE, "%s does not go with -i or -e; see -e help", misfit);
  if (options->graphs[0] && options->graphs[1])
    return refuse(error, PURSUIT_ERROR_USAGE, "-i and -e take one graph at a time");
  if (repl->reads_commands && g_strcmp0(options->graphs[0], "-") == 0)
    return refuse(error, PURSUIT_ERROR_USAGE,
                  "-i reads commands from standard input, so the graph needs a file; or use -e");
  return TRUE;
}

/* At a terminal, a first game that is too large or is interrupted still leaves a session. */
static gboolean open_game(Repl *repl, GError **error) {
  Session *session = &repl->session;
  g_autoptr(GError) cause = NULL;
  begin_command(repl);
  if (!session_load(session, session->options->graphs[0], &cause) &&
      (!repl->on_terminal || cause->code < PURSUIT_ERROR_LIMIT)) {
    g_propagate_error(error, g_steal_pointer(&cause));
    return FALSE;
  }
  if (repl->on_terminal) {
    g_string_append(session->out, "Pursuit " PURSUIT_VERSION
                                  ". Type help for the commands; Tab completes, Ctrl-D leaves.\n");
    if (!cause && !session->json) session_introduce(session, &cause);
  }
  end_command(repl, cause);
  return TRUE;
}

int repl_run(const CommandLine *options, GError **error) {
  Repl repl = {.reads_commands = options->interactive || !options->commands[0],
               .given = options->commands};
  repl.on_terminal = repl.reads_commands && isatty(STDIN_FILENO);
  if (!check_usage(&repl, options, error)) return 0;
  if (options->timeout > 0 && !repl.on_terminal) console_set_deadline(options->timeout);

  if (session_init(&repl.session, options, error)) {
    repl.session.may_read_stdin = !repl.reads_commands && !isatty(STDIN_FILENO);
    if (repl.on_terminal) {
      prompt_open(&repl.session);
      catch_interrupts(&repl, FALSE);
    }
    if (open_game(&repl, error)) run_commands(&repl);
    if (repl.on_terminal) signal(SIGINT, SIG_DFL);
  }
  session_clear(&repl.session);
  return repl.status;
}
