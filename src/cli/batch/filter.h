/* --where KEY=VALUE. */
#pragma once

#include "batch/record.h"

GArray *filters_parse(const Request *request, const PursuitRuleset *ruleset, GError **error);
/* Whether the record passes every filter of its request. */
gboolean filters_pass(const Record *record);
