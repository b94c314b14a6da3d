#include "console.h"
#include "program.h"

int main(int argc G_GNUC_UNUSED, char **argv) {
  program_start();
  g_auto(CommandLine) options = {0};
  g_autoptr(GError) error = NULL;
  int status = options_parse(&options, argv, &error) ? program_run(&options, &error) : 0;
  if (error) status = console_fail(error);
  console_close();
  return status;
}
