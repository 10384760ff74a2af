"""Describes the public headers, as clang's parser reads them.

The description is plain JSON: a list of headers, each with its `name`, its opening `doc`, whether
it belongs to the `art` library, and its `declarations` in order. Each of those has a `kind`:

  note       A comment that stands alone. It has only `doc`.
  function   `name`, `result` and `parameters`, each with a `name` and a `type`.
  struct     `name` and `fields`, and its `size` and each field's `offset` in WebAssembly. The
             members of an anonymous union are fields with the same offset.
  opaque     `name`: a struct that only the library can see into.
  enum       `name`, which may be empty, and `values`.
  alias      `name` and `type`: a typedef of a number, or of a function.
  macro      `name`, and `value` if it is a number.

They also have `doc`, `source` (the text that declares them), and `continues` if they share the
comment of the one before. A type is one of {"name"}, {"pointer": type}, {"array": type, "length"}
and {"result", "parameters"}, with "const" where that holds. Names are the header's own.
"""

import re
from collections.abc import Iterator
from itertools import chain, repeat
from pathlib import Path
from typing import Any

from clang import cindex  # type: ignore[import]

Json = dict[str, Any]
Kind, TypeKind = cindex.CursorKind, cindex.TypeKind

ART_HEADERS = {"art.h", "editor.h", "fit.h"}
# The headers' own includes, so that the answer does not depend on what a machine has installed.
STANDARD_HEADERS = {
    "stdbool.h": "#define bool _Bool\n#define true 1\n#define false 0\n",
    "stddef.h": "typedef __SIZE_TYPE__ size_t;\n#define NULL ((void *)0)\n",
    "stdint.h": "#define UINT32_MAX 0xffffffffU\n#define UINT64_C(number) number##ULL\n" + "".join(
        f"typedef __{name.upper()}{bits}_TYPE__ {name}{bits}_t;\n"
        for name in ("int", "uint") for bits in (8, 16, 32, 64)),
}


def parse(include: Path, text: str) -> Any:
    files = [(f"/standard/{name}", f"#pragma once\n{body}")
             for name, body in STANDARD_HEADERS.items()]
    return cindex.Index.create().parse(
        "all.c", ["-std=c11", "--target=wasm32", "-nostdinc", "-I/standard", f"-I{include}"],
        [("all.c", text), *files], cindex.TranslationUnit.PARSE_DETAILED_PROCESSING_RECORD)


def type_of(kind: Any, names: list[str] | None = None) -> Json:
    const = {"const": True} if kind.is_const_qualified() else {}
    if kind.kind == TypeKind.POINTER:
        return {"pointer": type_of(kind.get_pointee(), names), **const}
    if kind.kind == TypeKind.CONSTANTARRAY:
        return {"array": type_of(kind.element_type), "length": kind.element_count}
    if kind.kind == TypeKind.INCOMPLETEARRAY:
        return {"pointer": type_of(kind.element_type)}
    if kind.get_result().kind != TypeKind.INVALID and kind.kind != TypeKind.TYPEDEF:
        return {"result": type_of(kind.get_result()),
                "parameters": [{"name": name, "type": type_of(parameter)}
                               for name, parameter in zip(chain(names or [], repeat("")),
                                                          kind.argument_types())]}
    name = re.sub(r"^(const )?(struct |enum )?", "", kind.spelling)
    return {"name": "bool" if name == "_Bool" else name, **const}


def declared_type(cursor: Any, kind: Any) -> Json:
    return type_of(kind, [child.spelling for child in cursor.get_children()
                          if child.kind == Kind.PARM_DECL])


def prose(comment: str | None) -> str:
    return "\n".join(re.sub(r"^\s*//[/]?<? ?", "", line) for line in (comment or "").splitlines())


def fields_of(record: Any, start: int = 0) -> Iterator[Json]:
    for field in record.get_fields():
        offset = start + field.get_field_offsetof() // 8
        if field.spelling:
            yield {"name": field.spelling, "type": declared_type(field, field.type),
                   "offset": offset, "doc": prose(field.raw_comment)}
        else:
            yield from fields_of(field.type, offset)


def describe_enum(cursor: Any, name: str) -> Json:
    return {"kind": "enum", "name": name,
            "values": [{"name": value.spelling, "value": value.enum_value,
                        "doc": prose(value.raw_comment)} for value in cursor.get_children()]}


def describe_struct(record: Any, name: str) -> Json:
    return {"kind": "struct", "name": name, "size": record.get_size(),
            "fields": list(fields_of(record))}


def describe_typedef(cursor: Any) -> Json | None:
    target = cursor.underlying_typedef_type
    record = target.get_canonical()
    if target.kind != TypeKind.ELABORATED:
        return {"kind": "alias", "name": cursor.spelling, "type": declared_type(cursor, target)}
    if record.kind == TypeKind.ENUM:
        return describe_enum(record.get_declaration(), cursor.spelling)
    definition = record.get_declaration().get_definition()
    if definition is None:
        return {"kind": "opaque", "name": cursor.spelling}
    # A struct that is named first and defined later is described where it is defined.
    defined_here = definition.location.line >= cursor.extent.start.line and (
        definition.extent.end.offset <= cursor.extent.end.offset
        and definition.location.file.name == cursor.location.file.name)
    return describe_struct(record, cursor.spelling) if defined_here else None


def describe_cursor(cursor: Any, first_line: str) -> Json | None:
    if cursor.kind == Kind.TYPEDEF_DECL:
        return describe_typedef(cursor)
    if cursor.kind == Kind.FUNCTION_DECL and first_line.startswith("HB_API"):
        return {"kind": "function", "name": cursor.spelling, **declared_type(cursor, cursor.type)}
    if cursor.kind == Kind.MACRO_DEFINITION and re.match("HB_(?!API)", cursor.spelling):
        return {"kind": "macro", "name": cursor.spelling}
    if first_line.startswith("typedef"):
        return None
    if cursor.kind == Kind.ENUM_DECL:
        return describe_enum(cursor, "")
    if cursor.kind == Kind.STRUCT_DECL and cursor.is_definition():
        return describe_struct(cursor.type, cursor.spelling)
    return None


def comment_blocks(lines: list[str]) -> dict[int, str]:
    """The comments that start at the margin, by the number of the line after each."""
    blocks: dict[int, str] = {}
    for number, line in enumerate(lines, 1):
        if line.startswith("//"):
            blocks[number + 1] = blocks.pop(number, "") + line + "\n"
    return {number: prose(block) for number, block in blocks.items()}


def describe_header(unit: Any, path: Path) -> Json:
    lines = path.read_text(encoding="utf-8").splitlines()
    comments = comment_blocks(lines)
    doc = comments.pop(min(comments))
    found: dict[int, Json] = {}
    for cursor in unit.cursor.get_children():
        if not cursor.location.file or Path(cursor.location.file.name) != path:
            continue
        first, last = cursor.extent.start.line, cursor.extent.end.line
        declaration = describe_cursor(cursor, lines[first - 1])
        if declaration:
            found[first] = {**declaration, "doc": comments.get(first, ""),
                            "source": "\n".join(lines[first - 1:last])}
            if first not in comments and lines[first - 2].strip():
                found[first]["continues"] = True
    for after, comment in comments.items():
        if not lines[after - 1].strip():
            found[after] = {"kind": "note", "doc": comment}
    return {"name": path.name, "art": path.name in ART_HEADERS, "doc": doc,
            "declarations": [found[line] for line in sorted(found)]}


def evaluate_macros(include: Path, everything: str, macros: list[Json]) -> None:
    """Has clang work each out, as an enumerator. One that is no number gives an error there."""
    probes = "".join(f"enum : unsigned long long {{ probe_{i} = {macro['name']} }};\n"
                     for i, macro in enumerate(macros))
    unit = parse(include, everything + probes)
    failed = {problem.location.line for problem in unit.diagnostics if problem.severity > 2}
    for cursor in unit.cursor.walk_preorder():
        if cursor.spelling.startswith("probe_") and cursor.location.line not in failed:
            macros[int(cursor.spelling[6:])]["value"] = cursor.enum_value


def describe(include: Path) -> list[Json]:
    """The headers come in an order in which each follows those that it includes."""
    paths = sorted((include / "hitbox").glob("*.h"),
                   key=lambda path: (path.name in ART_HEADERS, path.name != "hitbox.h", path))
    everything = "".join(f"#include <hitbox/{path.name}>\n" for path in paths)
    unit = parse(include, everything)
    for problem in unit.diagnostics:
        raise SystemExit(str(problem))
    used = dict.fromkeys(Path(cursor.location.file.name) for cursor in unit.cursor.get_children()
                         if cursor.kind.is_declaration())
    headers = [describe_header(unit, path) for path in used if path in paths]
    evaluate_macros(include, everything, [declaration for header in headers
                                          for declaration in header["declarations"]
                                          if declaration["kind"] == "macro"])
    return headers
