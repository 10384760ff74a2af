"""Builds the core as a plain shared library inside the Python package, which calls it by ctypes."""

import os
import re
import sys
import sysconfig
import tempfile
from concurrent.futures import ThreadPoolExecutor
from glob import glob
from pathlib import Path

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext


def compiler_flags(compiler_type: str) -> list[str]:
    """Those of cmake/Compiler.cmake that keep the answers the same on every machine."""
    if compiler_type == "msvc":
        return ["/std:c11"]
    flags = ["-std=c11", "-ffp-contract=off", "-fvisibility=hidden"]
    if sys.maxsize < 2**32 and re.search("86|win32", sysconfig.get_platform()):
        flags += ["-msse2", "-mfpmath=sse"]
    return flags if "-O" in os.environ.get("CFLAGS", "") else flags + ["-O3", "-g0"]


class BuildLibrary(build_ext):
    def get_ext_filename(self, name: str) -> str:
        return os.path.join(*name.split(".")) + (".dll" if os.name == "nt" else ".so")

    def get_source_files(self) -> list[str]:
        return [*self.extensions[0].sources, *self.extensions[0].depends]

    def build_extension(self, library: Extension) -> None:
        def compile_one(source: str) -> str:
            objects: list[str] = self.compiler.compile(
                [source],
                output_dir=self.build_temp,
                macros=[("HB_BUILD_SHARED", None)],
                include_dirs=["include", "src"],
                extra_postargs=compiler_flags(self.compiler.compiler_type),
            )
            return objects[0]

        with ThreadPoolExecutor(os.cpu_count()) as pool:
            objects = list(pool.map(compile_one, library.sources))
        target = os.path.join(self.build_lib, self.get_ext_filename(library.name))
        self.compiler.link_shared_object(objects, target)


header = Path("include/hitbox/base.h").read_text(encoding="utf-8")
core = Extension(
    "hitbox.libhitbox",
    sources=sorted(glob("src/*/*.c")),
    depends=sorted(glob("include/hitbox/*.h") + glob("src/*/*.h") + glob("src/*/*.inc")),
)
# setuptools would otherwise work in build/, which is CMake's, and leave files in the checkout.
with tempfile.TemporaryDirectory() as scratch:
    setup(
        version=re.findall(r'#define HB_VERSION "(.*)"', header)[0],
        ext_modules=[core],
        cmdclass={"build_ext": BuildLibrary},
        options={"build": {"build_base": scratch}, "egg_info": {"egg_base": scratch}},
    )
