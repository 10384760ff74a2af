// The results of one workload, as text or as JSON.
#ifndef BENCH_REPORT_H
#define BENCH_REPORT_H

#include "bench.h"

bench_report *bench_report_create(const char *workload);
void bench_report_side(bench_report *report, const bench_side *side, const bench_side *ours,
                       double items);

// Prints the report and frees it. False if a target was missed.
bool bench_report_finish(bench_report *report, bool json);

#endif
