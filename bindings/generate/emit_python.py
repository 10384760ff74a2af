"""Python's raw layer: the C API as ctypes sees it, under its C names."""

import textwrap

from describe import Json
from model import Library, core_of

NUMBERS = {"bool": "c_bool", "char": "c_char", "int": "c_int", "float": "c_float",
           "double": "c_double", "size_t": "c_size_t", "int32_t": "c_int32", "int64_t": "c_int64",
           "uint8_t": "c_uint8", "uint32_t": "c_uint32", "uint64_t": "c_uint64", "void": "None"}

OPENING = '''\
"""Generated from the headers by: make generate"""

from ctypes import POINTER, c_bool, c_char, c_char_p, c_double, c_float, c_int, c_int32, c_int64
from ctypes import c_size_t, c_uint8, c_uint32, c_uint64, c_void_p

from ._library import bind as _bind
from ._library import struct as _struct
'''


def spell(library: Library, type_: Json, is_field: bool = False) -> str:
    kind = library.kind_of(type_)
    if "array" in type_:
        return f"{spell(library, type_['array'])} * {type_['length']}"
    if "name" in type_:
        if kind == "alias":
            return spell(library, library.named[type_["name"]]["type"])
        return "c_int" if kind == "enum" else str(NUMBERS.get(type_["name"], type_["name"]))
    if "pointer" not in type_:
        return "None"
    target = type_["pointer"]
    if target.get("name") == "char":
        return "c_char_p"
    item = "None" if library.kind_of(target) == "opaque" else spell(library, target)
    # A game's own arrays go by their addresses.
    is_array = item == "c_float" if is_field else item == "c_uint32" or target.get("const")
    by_address = item == "None" or (item in NUMBERS.values() and is_array)
    return "c_void_p" if by_address else f"POINTER({item})"


def statement(name: str, function: str, arguments: list[str]) -> str:
    listed = ", ".join([f'"{name}"', *(each.replace(" ", "~") for each in arguments)])
    lines = textwrap.wrap(f"{listed})", 96, break_long_words=False)
    return f"{name} = {function}(\n" + "".join(f"    {line}\n" for line in lines).replace("~", " ")


def emit(headers: list[Json]) -> dict[str, str]:
    library = core_of(headers)
    # A struct that is defined after its first use goes before the one that points to it.
    structs: dict[str, Json] = {}

    def add(struct: Json) -> None:
        for field in struct["fields"]:
            target = field["type"].get("pointer") or field["type"].get("array") or field["type"]
            if library.kind_of(target) == "struct" and target["name"] not in structs:
                add(library.named[target["name"]])
        structs[struct["name"]] = struct

    for struct in library.all("struct"):
        add(struct)
    return {"bindings/python/hitbox/_c.py": "\n".join([
        OPENING,
        "".join(f"{name} = {value}\n" for name, value in library.constants()),
        "".join(statement(name, "_struct", [f"{field['name']}={spell(library, field['type'], True)}"
                                            for field in struct["fields"]])
                for name, struct in structs.items()),
        "".join(statement(each["name"], "_bind", [spell(library, type_) for type_ in [
            each["result"], *(parameter["type"] for parameter in each["parameters"])]])
            for each in library.all("function"))])}
