/* --where: comparisons that a record must pass to be kept. */
#pragma once

#include "batch/record.h"

GArray *filters_parse(const Request *request, const PursuitRuleset *ruleset, GError **error);
/* Whether the record passes every one of the filters. */
gboolean filters_pass(const GArray *filters, const Record *record);
