"""Runs every workload on every kernel set that this CPU has, prints the table and draws the chart.

usage: summary.py BUILD_FOLDER [--publish]

The results go to benchmarks.md and benchmarks.svg in the build folder. With --publish they also
replace those in docs/reference/, and those of AVX2 are medians of several runs.
"""

import json
import math
import os
import re
import subprocess
import sys
from pathlib import Path
from typing import Any
from xml.sax.saxutils import escape

Result = dict[str, Any]  # What hitbox-bench --json prints for one workload.
Runs = dict[str, dict[str, Result]]  # By kernel set, and then by workload.
Row = tuple[str, str]  # A workload, and one of its peers or figures.

KERNEL_SETS = {"avx2": "AVX2", "avx512": "AVX-512", "neon": "NEON", "scalar": "Scalar"}
JUDGED = "avx2"  # The kernel set that the targets are for.
PUBLISHED_RUNS = 5
COLOURS = ["#1f5fbf", "#3fa7d6", "#b5bcc7"]
# The rows that a user would ask for, beside any that miss a target. hitbox-bench prints the rest.
SHOWN = {
    "ratios": re.compile(r"^(poses|boxes|bullets|overlaps|walks|hordes|masks|languages) "
                         r"|^python .*_(overlap|groups)$|^rays embree(_1000_singly)?$"),
    "figures": re.compile(r"^frames .*_us$|^craters crater_|^crowd bytes|^worlds step_10+_us$"),
}
MARKER = "<!-- Everything below is written by: make bench PUBLISH=1 -->\n"


def run(program: Path, kernel_set: str, *arguments: str) -> list[Result]:
    environment = {**os.environ, "HITBOX_ISA": kernel_set}
    printed = subprocess.run([program, "--json", *arguments], env=environment, check=True,
                             stdout=subprocess.PIPE, text=True).stdout
    return [json.loads(line) for line in printed.splitlines()]


def median_of(results: list[Result]) -> Result:
    """Takes each ratio and figure, with its time and target, from the run that has its median."""
    median: Result = {"missing": results[0]["missing"], "below_target": [],
                      "ratios": {}, "figures": {}, "ns_each": {}, "targets": {}}
    for section in ("ratios", "figures"):
        for key in results[0][section]:
            middle = sorted(results, key=lambda it: float(it[section][key]))[len(results) // 2]
            for part in (section, "ns_each", "targets"):
                if key in middle[part]:
                    median[part][key] = middle[part][key]
            if key in middle["below_target"]:
                median["below_target"].append(key)
    return median


def measure(program: Path, judged_runs: int) -> Runs:
    runs: Runs = {}
    for kernel_set in KERNEL_SETS:
        if run(program, kernel_set, "--smoke", "masks")[0]["isa"] != kernel_set:
            continue
        print(f"Measuring {kernel_set}...", file=sys.stderr)
        count = judged_runs if kernel_set == JUDGED else 1
        repeats = zip(*(run(program, kernel_set) for _ in range(count)))
        runs[kernel_set] = {same[0]["workload"]: median_of(list(same)) for same in repeats}
    return runs


def number(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"


def duration(ns: float) -> str:
    unit, scale = ("ms", 1e6) if ns >= 1e6 else ("µs", 1e3) if ns >= 1e3 else ("ns", 1.0)
    return f"{number(ns / scale)} {unit}"


def first(runs: Runs) -> dict[str, Result]:
    return next(iter(runs.values()))


def rows_of(runs: Runs, section: str) -> list[Row]:
    return [(workload, key) for workload, result in first(runs).items() for key in result[section]
            if section not in SHOWN or key in result["below_target"]
            or SHOWN[section].search(f"{workload} {key}")]


def cells(runs: Runs, section: str, row: Row) -> list[str]:
    """One for each kernel set. A value that misses its target is bold."""
    workload, key = row
    missed = JUDGED in runs and key in runs[JUDGED][workload]["below_target"]
    return [("**{}**" if missed and kernel_set == JUDGED else "{}").format(
        number(results[workload][section][key])) for kernel_set, results in runs.items()]


def table(heading: list[str], rows: list[list[str]]) -> str:
    lines = [heading, ["---"] * len(heading), *rows]
    return "".join(f"| {' | '.join(line)} |\n" for line in lines)


def tables(runs: Runs) -> str:
    sets = [KERNEL_SETS[kernel_set] for kernel_set in runs]
    ratios, figures = [], []
    for workload, peer in rows_of(runs, "ratios"):
        result = first(runs)[workload]
        target = result["targets"].get(peer, {})
        ratios.append([f"`{workload}`", f"`{peer}`", duration(result["ns_each"][peer]),
                       *cells(runs, "ratios", (workload, peer)),
                       *(number(target[key]) if target else "" for key in ("at_least", "aim"))])
    for workload, name in rows_of(runs, "figures"):
        limit = first(runs)[workload]["targets"].get(name, {}).get("at_most")
        figures.append([f"`{workload}`", re.sub(r"_us$", "_µs", name).replace("_", " "),
                        *cells(runs, "figures", (workload, name)),
                        "" if limit is None else number(limit)])
    missing = "".join(f"\n`{workload}`: the peer `{peer}` is missing.\n"
                      for workload, peer in rows_of(runs, "missing"))
    return ("\n## Ratios\n\n"
            + table(["Workload", "Peer", "Peer, each", *sets, "At least", "Aim"], ratios)
            + missing + "\n## Other figures\n\n"
            + table(["Workload", "Figure", *sets, "At most"], figures))


def chart(runs: Runs) -> str:
    """Bars on a logarithmic axis, from 1x, for each ratio that has a target."""
    rows = [(workload, peer) for workload, peer in rows_of(runs, "ratios")
            if peer in first(runs)[workload]["targets"]]
    bar, top, width = 10, 56, 760
    pitch = bar * len(runs) + 10
    bottom = top + pitch * len(rows)

    def x(ratio: float) -> int:
        return round(380 + 100 * math.log10(min(max(ratio, 0.1), 2000)))

    def text(left: int, baseline: int, words: str, style: str = "") -> str:
        return f'<text x="{left}" y="{baseline}"{style}>{escape(words)}</text>'

    def rectangle(left: int, upper: int, across: int, down: int, colour: str) -> str:
        return f'<rect x="{left}" y="{upper}" width="{across}" height="{down}" fill="{colour}"/>'

    parts = [f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {bottom + 28}" '
             f'width="{width}" font-family="sans-serif" font-size="12" fill="#222">',
             rectangle(0, 0, width, bottom + 28, "#fff"),
             text(12, 24, "Times as fast as the peer", ' font-size="16" font-weight="bold"')]
    for i, kernel_set in enumerate(runs):
        parts += [rectangle(430 + 100 * i, 14, 12, 12, COLOURS[i]),
                  text(447 + 100 * i, 24, KERNEL_SETS[kernel_set])]
    for ratio in (0.1, 1, 10, 100, 1000):
        parts += [rectangle(x(ratio), top - 8, 1, bottom - top + 8, "#ddd"),
                  text(x(ratio), bottom + 16, f"{ratio:g}x", ' text-anchor="middle"')]
    for row, (workload, peer) in enumerate(rows):
        y = top + pitch * row
        parts.append(text(12, y + pitch // 2, f"{workload}: {peer}"))
        for i, results in enumerate(runs.values()):
            ratio = results[workload]["ratios"][peer]
            left, right = sorted((x(1), x(ratio)))
            parts += [rectangle(left, y + bar * i, max(right - left, 1), bar - 1, COLOURS[i]),
                      text(right + 4, y + bar * i + 8, number(ratio), ' font-size="9"')]
    return "\n".join([*parts, "</svg>\n"])


def cpu_name() -> str:
    found = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    return found[1] if found else "an unnamed CPU"


def main() -> None:
    if len(sys.argv) < 2 or sys.argv[2:] not in ([], ["--publish"]):
        sys.exit(__doc__)
    build = Path(sys.argv[1]).resolve()
    try:
        runs = measure(build / "hitbox-bench", PUBLISHED_RUNS if sys.argv[2:] else 1)
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"The benchmark did not run: {error}")
    text, picture = f"\nMeasured on: {cpu_name()}.\n{tables(runs)}", chart(runs)
    print(text)
    (build / "benchmarks.md").write_text(text)
    (build / "benchmarks.svg").write_text(picture)
    print(f"The chart is {os.path.relpath(build / 'benchmarks.svg')}.")
    if sys.argv[2:]:
        docs = Path(__file__).resolve().parent.parent / "docs" / "reference"
        method = (docs / "benchmarks.md").read_text().partition(MARKER)[0]
        (docs / "benchmarks.md").write_text(method + MARKER + text)
        (docs / "benchmarks.svg").write_text(picture)


if __name__ == "__main__":
    main()
