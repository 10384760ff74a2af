"""Holds the objects that it is given to the layering in docs/contributing/architecture.md."""
import graphlib
import re
import subprocess
import sys
from pathlib import Path

LAYERS = ["support", "files", "document", "import", "compile", "export", "inspect", "asset"]
CORE_LAYERS = ["base", "mask", "kernels", "geometry", "sweep"]
DISK_FILES = {"art/files/disk.c", "art/files/disk_write.c"}
OUTSIDE_CALLS = re.compile(
    r"(__)?(f?open|openat|creat|opendir|[fl]?stat|access|realpath|readlink|rename|unlink|mkdir|"
    r"printf|fprintf|puts|fputs|fwrite|getenv|exit|json_load_file|json_dump_file)(64)?(_chk|_2)?"
)
# Jansson has one allocator for the whole process, and stb_image keeps each thread's last error.
MAY_HAVE_STATE = {"art/support/json.c", "art/import/picture/bmp_tga.c"}


def may_include(source, header):
    """Whether a file may name a header between quotes."""
    top, folder = source.parts[:2]
    if top == "src":
        return header.split("/")[0] in CORE_LAYERS[: CORE_LAYERS.index(folder) + 1]
    if top == "cli":
        return header == "editor.h" or (".." not in header and Path("cli", header).exists())
    if header.startswith("base/") or header.endswith(".inc"):
        return True
    return header.split("/")[0] in LAYERS[: LAYERS.index(folder) + 1] and ".." not in header


def check_includes():
    for root in "art", "cli", *(f"src/{layer}" for layer in CORE_LAYERS):
        for source in sorted(Path(root).rglob("*.[ch]")):
            for header in re.findall(r'^#include "(.*)"', source.read_text(), re.M):
                if not may_include(source, header):
                    yield f"{source} may not include {header}"


def read_symbols(objects):
    """For each source, its symbols as (name, nm's letter, section)."""
    symbols = {}
    listing = subprocess.check_output(["nm", "--format=sysv", *objects], text=True)
    for section in listing.split("Symbols from ")[1:]:
        found = re.match(r".*/(art|cli|src)/CMakeFiles/[^/]*/(.*)\.o:", section)
        source = Path(found[1], found[2])
        rows = [[cell.strip() for cell in line.split("|")] for line in section.splitlines()]
        if source.exists() and (found[1] != "src" or source.parts[1] in CORE_LAYERS[1:]):
            symbols[str(source)] = [(row[0], row[2], row[6]) for row in rows if len(row) == 7]
    return symbols


def check_calls(symbols):
    owners = {name: source for source, own in symbols.items()
              for name, letter, _ in own if letter in "TDRB"}
    uses = {source: {owners[name] for name, letter, _ in own if letter == "U" and name in owners}
            for source, own in symbols.items()}
    while True:
        try:
            graphlib.TopologicalSorter(uses).prepare()
            return
        except graphlib.CycleError as error:
            cycle = error.args[1][::-1]
            yield "these call each other: " + " -> ".join(cycle)
            uses[cycle[0]].remove(cycle[1])


def check_library(symbols):
    for source, own in symbols.items():
        for name, letter, section in own if source.startswith("art/") else []:
            if letter == "U" and OUTSIDE_CALLS.fullmatch(name) and source not in DISK_FILES:
                yield f"{source} calls {name}, and not the caller's functions"
            if section in (".data", ".data.rel", ".data.rel.local", ".bss", ".tdata", ".tbss"):
                if source not in MAY_HAVE_STATE:
                    yield f"{source} has global state: {name}"


def main():
    symbols = read_symbols(sys.argv[1:])
    unseen = {str(path) for root in ("art", "cli") for path in Path(root).rglob("*.c")}
    faults = [f"{source} has no object" for source in sorted(unseen - symbols.keys())]
    faults += [*check_includes(), *check_calls(symbols), *check_library(symbols)]
    print("\n".join(faults) or f"{len(symbols)} files keep to their layers")
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main())
