"""Lua's raw layer: the declarations that LuaJIT's FFI reads, and the types of options."""

import re

from describe import Json
from model import Library, core_of, with_counts

# Those that a game gives as plain tables.
OPTIONS = ["hb_pose", "hb_rule", "hb_actor_options", "hb_filter", "hb_move_options", "hb_arc",
           "hb_world_swarm_options"]
TYPES = {"float": "number", "bool": "boolean", "hb_pose": "hitbox.Pose", "hb_actor": "hitbox.Actor",
         "hb_vec2": "number[]"}
# Where the friendly layer takes something other than C does. None: it fills the field in itself.
FIELDS = {"roles": "string[]", "yields_to": "hitbox.Rule[]", "a": "string", "b": "string",
          "kind": None, "at": None, "types": None, "solid_roles": None, "one_way_roles": None,
          "any": None}


def declaration_of(each: Json) -> str:
    source = re.sub(r"//.*|HB_API ", "", each["source"])
    return " ".join(source.split())


def class_of(struct: Json) -> str:
    name = "".join(part.title() for part in struct["name"].split("_")[1:])
    lines = [f"---@class hitbox.{name}"]
    for field, _ in with_counts(struct):
        kind = FIELDS.get(field["name"], TYPES.get(field["type"].get("name"), "integer"))
        if kind:
            lines.append(" ".join([f"---@field {field['name']}? {kind}", *field["doc"].split()]))
    return "\n".join(lines) + "\n"


def emit(headers: list[Json]) -> dict[str, str]:
    library: Library = core_of([header for header in headers if header["name"] != "skeleton.h"])
    declared = [each for each in library.declarations if each["kind"] not in ("note", "macro")]
    # A struct that is defined after its first use.
    early = [f"typedef struct {each['name']} {each['name']};" for each in library.all("struct")
             if not each["source"].startswith("typedef")]
    version = library.named["HB_VERSION"]["source"].split()[-1]
    return {"bindings/lua/raw.lua": "\n".join([
        "-- Generated from the headers by: make generate",
        f"local VERSION = {version}",
        *(f"local {name[3:]} = {value:#x}" for name, value in library.constants()
          if name.startswith("HB_CELL_")),
        "local DECLARATIONS = [[", *early, *map(declaration_of, declared), "]]\n",
        *(class_of(library.named[name]) for name in OPTIONS)])}
