#include "report.h"

#include <hitbox/base.h>
#include <jansson.h>

#include <stdio.h>
#include <stdlib.h>

struct bench_report {
    json_t *root;
};

static json_t *section(const bench_report *report, const char *name)
{
    return json_object_get(report->root, name);
}

bench_report *bench_report_create(const char *workload)
{
    bench_report *report = bench_allocate(1, sizeof *report);
    report->root = json_pack("{ss ss s{} s{} s{} s{} s{} s[] s[]}", "workload", workload, "isa",
                             hb_kernel_set(), "ratios", "ms", "ns_each", "targets", "figures",
                             "missing", "below_target");
    if (!report->root)
        bench_fail("no memory");
    return report;
}

void bench_missing(bench_report *report, const char *name)
{
    json_array_append_new(section(report, "missing"), json_string(name));
}

void bench_report_side(bench_report *report, const bench_side *side, const bench_side *ours,
                       double items)
{
    if (!side->run) {
        bench_missing(report, side->name);
        return;
    }
    json_object_set_new(section(report, "ms"), side->name, json_real(side->seconds * 1e3));
    json_object_set_new(section(report, "ns_each"), side->name,
                        json_real(side->seconds * 1e9 / items));
    if (side == ours)
        return;
    const double ratio = side->seconds / ours->seconds;
    json_object_set_new(section(report, "ratios"), side->name, json_real(ratio));
    if (side->must_reach > 0)
        json_object_set_new(section(report, "targets"), side->name,
                            json_pack("{sf sf}", "at_least", side->must_reach, "aim",
                                      side->aim > 0 ? side->aim : side->must_reach));
    if (ratio < side->must_reach)
        json_array_append_new(section(report, "below_target"), json_string(side->name));
}

void bench_figure(bench_report *report, const char *name, double value)
{
    json_object_set_new(section(report, "figures"), name, json_real(value));
}

void bench_figure_at_most(bench_report *report, const char *name, double value, double limit)
{
    bench_figure(report, name, value);
    json_object_set_new(section(report, "targets"), name, json_pack("{sf}", "at_most", limit));
    if (value > limit)
        json_array_append_new(section(report, "below_target"), json_string(name));
}

static double number_in(const json_t *object, const char *key)
{
    return json_number_value(json_object_get(object, key));
}

static void print_target(const bench_report *report, const char *name)
{
    const json_t *target = json_object_get(section(report, "targets"), name);
    if (json_object_get(target, "at_most"))
        printf("  (at most %g)", number_in(target, "at_most"));
    else if (target)
        printf("  (at least %g, aim %g)", number_in(target, "at_least"), number_in(target, "aim"));
    putchar('\n');
}

static void print_text(const bench_report *report)
{
    const char *name;
    json_t *value;
    size_t index;
    printf("%s, on %s\n", json_string_value(section(report, "workload")),
           json_string_value(section(report, "isa")));
    json_object_foreach (section(report, "ms"), name, value) {
        printf("  %-28s %10.3f ms %10.2f ns each", name, json_number_value(value),
               number_in(section(report, "ns_each"), name));
        if (json_object_get(section(report, "ratios"), name))
            printf(" %8.2fx", number_in(section(report, "ratios"), name));
        print_target(report, name);
    }
    json_array_foreach (section(report, "missing"), index, value)
        printf("  %-28s missing\n", json_string_value(value));
    json_object_foreach (section(report, "figures"), name, value) {
        printf("  %-40s %12.6g", name, json_number_value(value));
        print_target(report, name);
    }
    json_array_foreach (section(report, "below_target"), index, value)
        printf("  MISSED ITS TARGET: %s\n", json_string_value(value));
}

bool bench_report_finish(bench_report *report, bool json)
{
    if (json) {
        json_dumpf(report->root, stdout, JSON_REAL_PRECISION(6));
        putchar('\n');
    } else {
        print_text(report);
    }
    fflush(stdout);
    const bool met = json_array_size(section(report, "below_target")) == 0;
    json_decref(report->root);
    free(report);
    return met;
}
