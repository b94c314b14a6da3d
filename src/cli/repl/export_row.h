/* The lines of an export, in CSV or JSON. */
#pragma once

#include "solve/listing.h"

/* Only CSV has one. */
void export_header(GString *out, const PursuitGame *game);

gboolean export_row(GString *out, const PursuitRuleset *ruleset, const ListedPosition *listed,
                    gboolean json, GError **error);
