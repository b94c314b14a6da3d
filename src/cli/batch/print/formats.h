/* A function for each detailed format. Each appends one record to `out`. */
#pragma once

#include "batch/record.h"

gboolean print_text(GString *out, const Record *record, const RecordDetails *details,
                    GError **error);
gboolean print_map(GString *out, const Record *record, const RecordDetails *details,
                   GError **error);
gboolean print_json(GString *out, const Record *record, const RecordDetails *details,
                    GError **error);

void print_csv_header(GString *out, const Request *request, const PursuitRuleset *ruleset);
void print_csv(GString *out, const Record *record, const RecordDetails *details);
