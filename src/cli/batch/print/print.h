/* Prints records in the format that --format names. */
#pragma once

#include "batch/record.h"

/* What comes before the records. It prints only for the first record of a run. */
void print_header(GString *out, const Record *first);
/* Appends the whole record, or nothing. */
gboolean print_record(GString *out, const Record *record, GError **error);
