"""Holds the ctypes declarations to the headers, by having the C compiler check each of them."""

import ctypes
import subprocess
import unittest
from pathlib import Path

from hitbox import _c, _swarm

INCLUDE = Path(__file__).parents[2] / "include"
SCALARS = {
    "?": "bool", "c": "char", "B": "unsigned char", "i": "int", "I": "unsigned", "l": "long",
    "L": "unsigned long", "q": "long long", "Q": "unsigned long long", "f": "float", "d": "double",
    "z": "const char *", "P": "void *",
}
PRELUDE = """
#include <hitbox/hitbox.h>
#include <hitbox/skeleton.h>
#define CHECK(condition) _Static_assert(condition, #condition)
#define CLASS(value) _Generic((value), bool: -1, default: __builtin_classify_type(value))
#define ALIKE(a, b) (sizeof(a) == sizeof(b) && CLASS(a) == CLASS(b))
"""


def spell(kind):
    if issubclass(kind, ctypes.Structure):
        return kind.__name__
    if issubclass(kind, ctypes.Array):
        return f"__typeof__({spell(kind._type_)}[{kind._length_}])"
    if isinstance(kind._type_, str):
        return SCALARS[kind._type_]
    # An `out` for an opaque object is any pointer, so far as ctypes knows.
    return "void *" if kind._type_ is ctypes.c_void_p else f"{spell(kind._type_)} *"


def value(kind):
    return f"(*({spell(kind)} *)anything)"


def check_struct(struct):
    name = struct.__name__
    yield f"CHECK(sizeof({name}) == {ctypes.sizeof(struct)});"
    for field, kind in struct._fields_:
        yield f"CHECK(offsetof({name}, {field}) == {getattr(struct, field).offset});"
        yield f"CHECK(ALIKE({value(struct)}.{field}, {value(kind)}));"


def check_function(function):
    call = f"{function.__name__}({', '.join(map(value, function.argtypes))})"
    yield f"CHECK(ALIKE({call}, {value(function.restype)}));" if function.restype else ""
    yield f"(void){call};"


def compile_checks(lines):
    source = PRELUDE + "void check(void *anything) {\n" + "\n".join(lines) + "\n}\n"
    flags = ["-std=c11", "-Wall", "-Wconversion", "-Werror", "-fsyntax-only", f"-I{INCLUDE}"]
    return subprocess.run(["cc", *flags, "-xc", "-"], input=source, text=True, capture_output=True)


class Declarations(unittest.TestCase):
    def test_every_constant_struct_and_function_is_as_the_headers_say(self):
        lines = []
        for name, item in vars(_c).items():
            if name.startswith("HB_"):
                lines.append(f"CHECK({name} == {item});")
            elif name.startswith("hb_"):
                lines += check_struct(item) if isinstance(item, type) else check_function(item)
        self.assertGreater(len(lines), 400)
        result = compile_checks(lines)
        self.assertEqual(result.returncode, 0, result.stderr)

    def test_wrong_declarations_are_noticed(self):
        real, whole = ctypes.c_float, ctypes.c_int
        for fields in ({"y": real, "x": real}, {"x": real}, {"x": real, "y": whole}):
            result = compile_checks(check_struct(_c._struct("hb_vec2", **fields)))
            self.assertIn("static", result.stderr, fields)
        for types in ((whole,), (whole, ctypes.c_void_p), (ctypes.c_int64, _c.hb_vec2)):
            result = compile_checks(check_function(_c._bind("hb_mask_area", *types)))
            self.assertNotEqual(result.returncode, 0, types)

    def test_hits_are_unpacked_as_they_are_laid_out(self):
        hit = _c.hb_hit(bullet=1, target=2, time=0.5)
        self.assertEqual(_swarm._HIT.unpack(bytes(hit)), (1, 2, 0.5))
