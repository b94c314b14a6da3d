/* What a solve would need, in words, JSON and CSV. */
#pragma once

#include <pursuit/pursuit.h>

#define ESTIMATE_COLUMNS "positions,bytes,method,fits"

/* "at most 72 positions". */
void describe_estimated_positions(GString *out, const PursuitEstimate *estimate);
/* "the tile solver needs about 2.5 MiB, which fits". The context and flags are those of the
 * estimate. */
void describe_estimated_need(GString *out, const PursuitEstimate *estimate,
                             const PursuitContext *context, PursuitSolveFlags flags);

/* Adds `estimate` to the open object. */
void json_estimate_member(GString *out, const PursuitEstimate *estimate);
/* The cells of ESTIMATE_COLUMNS, each after a comma. */
void csv_next_estimate(GString *out, const PursuitEstimate *estimate);
