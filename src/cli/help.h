/* What --help and --list print. */
#pragma once

#include <pursuit/pursuit.h>

void help_usage(GString *out);
void help_ruleset(GString *out, const PursuitRuleset *ruleset);
/* A line for each parameter, after `prefix`. */
void help_parameters(GString *out, const PursuitRuleset *ruleset, const char *prefix);
gboolean help_catalogues(GString *out, PursuitContext *context, GError **error);
