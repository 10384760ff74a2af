"""Builds the Python package: the core as a plain shared library, which it calls by ctypes; a small
extension for the hot calls; and the command, where CMake finds the art libraries."""

import os
import re
import shutil
import subprocess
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


def build_command(scratch: Path, package: Path) -> None:
    """Failing is no error: the package then says why it cannot read art."""
    build_type = "None" if "-O" in os.environ.get("CFLAGS", "") else "Release"
    try:
        for words in (["-S", ".", "-B", str(scratch), f"-DCMAKE_BUILD_TYPE={build_type}",
                       "-DHITBOX_EXTRAS=OFF", "-DHITBOX_INSTALL=OFF"],
                      ["--build", str(scratch), "--target", "hitbox-cli", f"-j{os.cpu_count()}"]):
            subprocess.run(["cmake", *words], check=True, text=True, stdout=subprocess.PIPE,
                           stderr=subprocess.STDOUT)
        shutil.copy(scratch / "hitbox", package / "hitbox-command")
    except (OSError, subprocess.CalledProcessError) as error:
        said = getattr(error, "stdout", None) or str(error)
        missing = [line.strip("- ") for line in said.splitlines() if "not found" in line.lower()]
        cause = "; ".join(dict.fromkeys(missing)) or said[-500:]
        (package / "hitbox-command.txt").write_text(f"The build said: {cause}", encoding="utf-8")


class BuildLibrary(build_ext):
    def get_ext_filename(self, name: str) -> str:
        if not name.endswith("libhitbox"):
            return str(super().get_ext_filename(name))  # type: ignore[no-untyped-call]
        return os.path.join(*name.split(".")) + (".dll" if os.name == "nt" else ".so")

    def get_source_files(self) -> list[str]:
        return [name for each in self.extensions for name in (*each.sources, *each.depends)]

    def build_extension(self, library: Extension) -> None:
        if library is not core:
            return super().build_extension(library)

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
        build_command(Path(self.build_temp, "command"), Path(target).parent)


header = Path("include/hitbox/base.h").read_text(encoding="utf-8")
core = Extension(
    "hitbox.libhitbox",
    sources=sorted(glob("src/*/*.c")),
    depends=sorted(glob("include/hitbox/*.h") + glob("src/*/*.h") + glob("src/*/*.inc")),
)
fast = Extension(
    "hitbox._fast",
    sources=sorted(glob("bindings/python/fast/*.c")),
    depends=["bindings/python/fast/fast.h"],
    include_dirs=["include"],
)
# setuptools would otherwise work in build/, which is CMake's, and leave files in the checkout.
with tempfile.TemporaryDirectory() as scratch:
    setup(
        version=re.findall(r'#define HB_VERSION "(.*)"', header)[0],
        ext_modules=[core, fast],
        cmdclass={"build_ext": BuildLibrary},
        options={"build": {"build_base": scratch}, "egg_info": {"egg_base": scratch}},
    )
