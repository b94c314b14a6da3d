/* Prints records in the format that --format names. */
#pragma once

#include "batch/record.h"

/* What comes before the first record. */
void print_header(GString *out, const Request *request, const PursuitRuleset *ruleset);
/* Appends the whole record, or nothing. */
gboolean print_record(GString *out, const Record *record, GError **error);
