// hitbox-bench: our public API beside the fastest peers, in one process, on the same seeded input.
#include "report.h"

#include <getopt.h>
#include <stdio.h>
#include <string.h>

#define WORKLOAD(name, about) bench_workload bench_##name;
#include "workloads.def"
#undef WORKLOAD

static const struct workload {
    const char *name, *about;
    bench_workload *run;
} workloads[] = {
#define WORKLOAD(name, about) {#name, about, bench_##name},
#include "workloads.def" // NOLINT(readability-duplicate-include)
#undef WORKLOAD
    {0},
};

static void print_usage(FILE *to)
{
    fputs("usage: hitbox-bench [OPTION...] [WORKLOAD...]\n\n"
          "Runs the named workloads, or all of them. A ratio is the peer's time over ours.\n"
          "HITBOX_ISA=scalar|avx2|avx512 caps the kernel set.\n\n"
          "  --json         one JSON object a workload\n"
          "  --sprites DIR  use the PNGs in this folder\n"
          "  --check        exit 1 if a target is missed\n"
          "  --smoke        do just enough work to check the answers\n\n"
          "Workloads:\n",
          to);
    for (const struct workload *workload = workloads; workload->name; workload++)
        fprintf(to, "  %-14s %s\n", workload->name, workload->about);
}

static const struct workload *find_workload(const char *name)
{
    for (const struct workload *workload = workloads; workload->name; workload++)
        if (strcmp(workload->name, name) == 0)
            return workload;
    return NULL;
}

static bool run_workload(const struct workload *workload, const bench_options *options, bool json)
{
    bench_report *report = bench_report_create(workload->name);
    workload->run(options, report);
    return bench_report_finish(report, json);
}

int main(int argc, char **argv)
{
    static const struct option known[] = {
        {"json", no_argument, NULL, 'j'},  {"sprites", required_argument, NULL, 'd'},
        {"check", no_argument, NULL, 'c'}, {"smoke", no_argument, NULL, 's'},
        {"help", no_argument, NULL, 'h'},  {0}};
    bench_options options = {0};
    bool json = false, check = false, met = true;
    for (int option; (option = getopt_long(argc, argv, "h", known, NULL)) != -1;) {
        if (option == 'h' || option == '?') {
            print_usage(option == 'h' ? stdout : stderr);
            return option == 'h' ? 0 : 2;
        }
        json |= option == 'j';
        check |= option == 'c';
        options.smoke |= option == 's';
        if (option == 'd')
            options.sprites = optarg;
    }
    for (int i = optind; i < argc; i++) {
        if (!find_workload(argv[i])) {
            fprintf(stderr, "hitbox-bench: no workload is named \"%s\"; see --help\n", argv[i]);
            return 2;
        }
    }

    for (int i = optind; i < argc; i++)
        met &= run_workload(find_workload(argv[i]), &options, json);
    for (const struct workload *workload = workloads; optind == argc && workload->name; workload++)
        met &= run_workload(workload, &options, json);
    return check && !met;
}
