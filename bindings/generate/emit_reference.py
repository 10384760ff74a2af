"""The manual's reference: a page for each header, and an index of every function."""

import re
from collections.abc import Iterator

from describe import Json

FOLDER = "docs/reference/api"
NOTICE = "<!-- Generated from the headers by: make generate -->\n"


def groups_of(header: Json) -> Iterator[list[Json]]:
    """Declarations that share one comment."""
    group: list[Json] = []
    for declaration in header["declarations"]:
        if group and not declaration.get("continues"):
            yield group
            group = []
        group.append(declaration)
    yield group


def names_in(group: list[Json]) -> list[str]:
    return [declaration["name"] for declaration in group if declaration.get("name")]


def page_of(header: Json) -> str:
    return f"{header['name'].removesuffix('.h')}.md"


def link_targets(headers: list[Json]) -> dict[str, str]:
    return {name: f"{page_of(header)}#{names_in(group)[0].lower()}"
            for header in headers for group in groups_of(header) for name in names_in(group)}


def markdown(doc: str, targets: dict[str, str]) -> str:
    def mark(found: re.Match[str]) -> str:
        if not found[1]:
            return found[0]
        return f"[`{found[0]}`]({targets[found[1]]})" if found[1] in targets else f"`{found[0]}`"

    # Code, whether indented or in backticks, is left as it is.
    text = re.sub(r"^    .*$|`[^`]*`|\b((?:hb|HB)_\w+)(?:\.\w+)?", mark, doc, flags=re.MULTILINE)
    return text.replace("@return ", "\nReturns ")


def without_marker(source: str) -> str:
    if not source.startswith("HB_API "):
        return source
    return re.sub(r"^(HB_API | {7})", "", source, flags=re.MULTILINE)


def page(header: Json, targets: dict[str, str]) -> str:
    parts = [f"{NOTICE}# hitbox/{header['name']}", markdown(header["doc"], targets)]
    for group in groups_of(header):
        if group[0]["kind"] != "note":
            source = "\n".join(without_marker(declaration["source"]) for declaration in group)
            parts += [f"## {(names_in(group) or ['Constants'])[0]}", f"```h\n{source}\n```"]
        else:
            parts.append("---")
        parts.append(markdown(group[0]["doc"], targets))
    return "\n\n".join(part for part in parts if part) + "\n"


def index(headers: list[Json], targets: dict[str, str]) -> str:
    rows = []
    for header in headers:
        about = re.split(r"(?<=\.)\s", header["doc"])[0].replace("\n", " ")
        calls = ", ".join(f"[{declaration['name']}]({targets[declaration['name']]})"
                          for declaration in header["declarations"]
                          if declaration["kind"] == "function")
        rows.append(f"## [{header['name']}]({page_of(header)})\n\n"
                    f"{markdown(about, targets)}\n\n{calls}\n")
    return f"{NOTICE}# The C API\n\n" + "\n".join(rows)


def emit(headers: list[Json]) -> dict[str, str]:
    targets = link_targets(headers)
    pages = {f"{FOLDER}/{page_of(header)}": page(header, targets) for header in headers}
    return {f"{FOLDER}/README.md": index(headers, targets), **pages}
