"""JavaScript's raw layer: constants, layouts, types, and code that copies each struct in and out.

A struct is a plain object with camelCase keys. An array and its count are one array, an enum is a
word, and whatever the library owns is the friendly layer's object.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from describe import Json
from model import Library, core_of, with_counts

# The friendly layer reads and writes these in its own way.
LAYOUT_ONLY = {"hb_shape", "hb_error", "hb_allocator", "hb_tasks", "hb_pair", "hb_bullets",
               "hb_hits", "hb_events", "hb_draw_options", "hb_bone_pose"}
VECTORS = {"hb_vec2", "hb_vec3", "hb_quat"}  # Every key is required, and others are let be.
# The heap's view, the bytes, and the check of a value that comes in.
NUMBERS = {"float": ("f32", 4, "number"), "double": ("f64", 8, "number"),
           "int": ("i32", 4, "integer"), "int32_t": ("i32", 4, "integer"),
           "uint32_t": ("u32", 4, "natural"), "size_t": ("u32", 4, "natural"),
           "hb_cell": ("u32", 4, "natural"), "uint8_t": ("u8", 1, "byte")}
CLASSES = {"hb_mask": "mask.js\").Mask", "hb_map": "map.js\").TileMap",
           "hb_rig": "skeleton.js\").Rig"}
SHAPE, ACTOR = 'import("./shape.js").Shape', 'import("./actor.js").Actor'

OPENING = """\
// Generated from the headers by: make generate
import { f32, f64, i32, textAt, u32, u8 } from "./memory.js";
import {
  byte, flag, integer, natural, number, onlyKeys, readList, readWide, text, word, wrappers,
  writeFixed, writeList, writeOne, writeWide,
} from "./marshal.js";
"""


def camel(name: str) -> str:
    first, *rest = name.split("_")
    return first + "".join(part.title() for part in rest)


def title(name: str) -> str:
    return "".join(part.title() for part in name.split("_")[1:])


def one_line(doc: str) -> str:
    doc = re.sub(r"0x[A-Z]+", r"`\g<0>`", doc)  # TypeScript would read it as a number.
    return " ".join(doc.replace("*/", "* /").replace("@return", "Fails with").split())


@dataclass
class Codec:
    """How one type crosses. The code is a template of {at}, {value}, {name} and {old}."""
    size: int
    given_type: str
    write: str
    read_type: str = ""
    read: str = ""


class Emitter:
    def __init__(self, library: Library) -> None:
        self.library = library
        self.given: set[str] = set()
        self.taken: set[str] = set()
        for function in library.all("function"):
            self.mark(function["result"], self.taken)
            for parameter in function["parameters"]:
                written = not parameter["type"].get("pointer", {"const": True}).get("const")
                self.mark(parameter["type"], self.taken if written else self.given)
        self.mark({"name": "hb_event"}, self.taken)

    def mark(self, type_: Json, found: set[str]) -> None:
        while "pointer" in type_ or "array" in type_:
            type_ = type_.get("pointer") or type_["array"]
        if self.library.kind_of(type_) == "struct" and type_["name"] not in LAYOUT_ONLY | found:
            found.add(type_["name"])
            for field in self.library.named[type_["name"]]["fields"]:
                self.mark(field["type"], found)

    def read_title(self, name: str) -> str:
        return title(name) + ("Read" if name in self.given and name not in VECTORS else "")

    def named_codec(self, name: str) -> Codec | None:
        kind = self.library.kind_of({"name": name})
        if name in NUMBERS:
            view, size, check = NUMBERS[name]
            place = f"{view}[{{at}}{ {1: '', 4: ' >> 2', 8: ' >> 3'}[size]}]"
            return Codec(size, "number", f"{place} = {check}({{value}}, {{name}})", "number", place)
        if name == "bool":
            return Codec(1, "boolean", "u8[{at}] = flag({value}, {name})",
                         "boolean", "u8[{at}] !== 0")
        if name == "uint64_t":
            return Codec(8, "number | bigint", "writeWide({at}, {value}, {name})",
                         "number | bigint", "readWide({at})")
        if name == "hb_actor":
            return Codec(8, ACTOR, "wrappers.writeActor({at}, {value})", f"{ACTOR} | null",
                         "wrappers.readActor({at})")
        if name == "hb_shape":
            return Codec(self.library.named[name]["size"], SHAPE,
                         "wrappers.writeShape({at}, {value})", SHAPE, "wrappers.readShape({at})")
        if kind == "enum":
            return Codec(4, title(name), f"i32[{{at}} >> 2] = word({{value}}, {name}, {{name}})",
                         title(name), f"{name}[i32[{{at}} >> 2]]")
        if kind == "struct" and name not in LAYOUT_ONLY:
            return Codec(self.library.named[name]["size"], title(name),
                         f"write_{name}({{at}}, {{value}})", self.read_title(name),
                         f"read_{name}({{at}}, {{old}})")
        return None

    def codec(self, type_: Json, field: str = "", count: Json | None = None) -> Codec | None:
        if "name" in type_:
            return self.named_codec(type_["name"])
        target = type_.get("pointer") or type_.get("array") or {}
        if "pointer" in type_ and target.get("name") == "char":
            return Codec(4, "string", "u32[{at} >> 2] = text({value}, {name})", "string",
                         "textAt(u32[{at} >> 2])")
        if target.get("name") in CLASSES:
            return Codec(4, f'import("./{CLASSES[target["name"]]}',
                         f'u32[{{at}} >> 2] = wrappers.pointerOf({{value}}, "{target["name"]}")',
                         "number", "u32[{at} >> 2]")
        item = self.codec(target) if target else None
        if not item:
            return None
        each = f"(at, item) => {{{{ {item.write.format(at='at', value='item', name='{name}')}; }}}}"
        given = f"ArrayLike<{item.given_type}>"
        if "array" in type_:
            return Codec(0, given, f"writeFixed({{at}}, {{value}}, {type_['length']}, "
                                   f"{item.size}, {each}, {{name}})")
        if not count and not field.endswith("s"):
            return Codec(4, item.given_type,
                         f"u32[{{at}} >> 2] = writeOne({{value}}, {item.size}, {each})")
        write = f"u32[{{at}} >> 2] = writeList({{value}}, {item.size}, {each}, {{name}})"
        if not count:
            return Codec(4, given, write)
        length = f"u32[(at + {count['offset']}) >> 2]"
        parameters = "(at, old)" if "{old}" in item.read else "(at)"
        return Codec(4, given, f"{{{{ {write}; {length} = {{value}}.length; }}}}",
                     f"({item.read_type})[]",
                     f"readList(u32[{{at}} >> 2], {length}, {item.size}, "
                     f"{parameters} => {item.read.format(at='at', old='old')}, {{old}})")

    def fields(self, struct: Json) -> Iterator[tuple[str, str, Codec, str]]:
        for field, count in with_counts(struct):
            codec = self.codec(field["type"], field["name"], count)
            if codec:
                at = f"(at + {field['offset']})" if field["offset"] else "at"
                yield camel(field["name"]), at, codec, one_line(field["doc"])

    def typedef(self, struct: Json, name: str, properties: list[str]) -> str:
        lines = [one_line(struct["doc"]), f"@typedef {{object}} {name}",
                 *(f"@property {line}".rstrip() for line in properties)]
        return "/**\n" + "".join(f" * {line}\n" for line in lines if line) + " */\n"

    def writer(self, struct: Json) -> str:
        name, fields = struct["name"], list(self.fields(struct))
        exact = name in VECTORS
        text = self.typedef(struct, title(name), [
            f"{{{codec.given_type}}} {key} {doc}" if exact else
            f"{{{codec.given_type} | null}} [{key}] {doc}" for key, _, codec, doc in fields])
        body = []
        if not exact:
            keys = [key for key, *_ in fields]
            text += f"const keys_{name} = new Set({keys});\n".replace("'", '"')
            body.append(f'onlyKeys(value, keys_{name}, "{title(name)}");')
        for key, at, codec, _ in fields:
            write = codec.write.format(at=at, value=f"value.{key}", name=f'"{key}"')
            test = "" if exact else f"if (value.{key} !== undefined && value.{key} !== null) "
            body.append(test + write + ("" if write.endswith("}") else ";"))
        at = "at" if fields else "_at"
        return (f"{text}/** @type {{(at: number, value: {title(name)}) => void}} */\n"
                f"export const write_{name} = ({at}, value) => {{\n"
                + "".join(f"  {line}\n" for line in body) + "};\n")

    def reader(self, struct: Json) -> str:
        name, read_title = struct["name"], self.read_title(struct["name"])
        fields = [field for field in self.fields(struct) if field[2].read]
        text = "" if name in VECTORS else self.typedef(
            struct, read_title,
            [f"{{{codec.read_type}}} {key} {doc}" for key, _, codec, doc in fields])
        fresh = ", ".join(f"{key}: {codec.read.format(at=at, old='undefined')}"
                          for key, at, codec, _ in fields)
        again = "".join(f"  out.{key} = {codec.read.format(at=at, old=f'out.{key}')};\n"
                        for key, at, codec, _ in fields)
        return (f"{text}/** @type {{(at: number, out?: {read_title} | null) => {read_title}}} */\n"
                f"export const read_{name} = (at, out) => {{\n"
                f"  if (!out) return {{ {fresh} }};\n{again}  return out;\n}};\n")

    def struct(self, struct: Json) -> str:
        name = struct["name"]
        offsets = "".join(f", {field['name']}: {field['offset']}" for field in struct["fields"])
        return (f"export const {name} = Object.freeze({{ SIZE: {struct['size']}{offsets} }});\n"
                + (self.writer(struct) if name in self.given | VECTORS else "")
                + (self.reader(struct) if name in self.taken else ""))

    def enum(self, name: str) -> str:
        words = self.library.words(name)
        union = " | ".join(f'"{word}"' for word in words)
        entries = ", ".join(f'{value}: "{word}"' for word, value in words.items())
        return (f"/** @typedef {{{union}}} {title(name)} */\n"
                f"/** @type {{Record<number, {title(name)}>}} */\n"
                f"export const {name} = {{ {entries} }};\n")

    def signature(self, function: Json) -> str:
        """As WebAssembly has it: a struct goes by its address, and so does one that is returned."""
        def spell(type_: Json) -> str:
            name = type_.get("name")
            return "bigint" if name in ("int64_t", "uint64_t", "hb_actor") else "number"

        parameters = [f"{camel(each['name'])}: {spell(each['type'])}"
                      for each in function["parameters"]]
        result = "void" if function["result"].get("name") == "void" else spell(function["result"])
        if self.library.kind_of(function["result"]) == "struct":
            parameters, result = ["result: number", *parameters], "void"
        return f" * @property {{({', '.join(parameters)}) => {result}}} {function['name']}\n"


def emit(headers: list[Json]) -> dict[str, str]:
    library = core_of(headers)
    emitter = Emitter(library)
    parts = [OPENING,
             "".join(f"export const {name} = {value}{'n' if value >= 2**32 else ''};\n"
                     for name, value in library.constants()),
             *(emitter.enum(each["name"]) for each in library.all("enum") if each["name"]),
             *map(emitter.struct, library.all("struct")),
             "/**\n * @typedef {object} Functions\n"
             + "".join(map(emitter.signature, library.all("function"))) + " */\n"]
    return {"bindings/js/src/raw.js": "\n".join(parts)}
