/* One-line assertions on a shell command. */
#pragma once

#include "../support/command.h"

/* The command succeeds, prints exactly `text`, and is silent on standard error. */
#define expect_output(command, text)                                                               \
  do {                                                                                             \
    g_autoptr(Outcome) ran_ = run_command("set -o pipefail; %s", command);                         \
    assert_string_equal(ran_->err, "");                                                            \
    assert_string_equal(ran_->out, text);                                                          \
    assert_int_equal(ran_->status, 0);                                                             \
  } while (0)

/* The command succeeds, and its output holds `part`. */
#define expect_mention(command, part)                                                              \
  do {                                                                                             \
    g_autoptr(Outcome) ran_ = run_command("set -o pipefail; %s", command);                         \
    assert_string_equal(ran_->err, "");                                                            \
    assert_contains(ran_->out, part);                                                              \
    assert_int_equal(ran_->status, 0);                                                             \
  } while (0)

/* The command prints exactly `text`, then fails with a message that holds `cause`. */
#define expect_failure(command, exit_status, text, cause)                                          \
  do {                                                                                             \
    g_autoptr(Outcome) ran_ = run_command("%s", command);                                          \
    assert_contains(ran_->err, cause);                                                             \
    assert_string_equal(ran_->out, text);                                                          \
    assert_int_equal(ran_->status, exit_status);                                                   \
  } while (0)

#define DRAWN "'[[2,5],[3],[0,4,5],[1,4,5],[2,3],[0,2,3]]'"
#define MOUSE_IN_1 "'[[1,3],[0],[3],[0,2]]'"
#define MOUSE_IN_3 "'[[2,3],[3,4],[0,4],[0,1],[1,2]]'"
#define CAT_IN_6 "'[[4],[3,5],[4],[1,5],[0,2,5],[1,3,4]]'"
