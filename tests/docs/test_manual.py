"""Holds the manual's commands, names and links to the product. It runs from the project's root."""
import os
import re
import shlex
import subprocess
import tempfile
import unittest
from pathlib import Path

COMMAND = Path(os.environ.get("HITBOX_BINARY_DIR", "build"), "hitbox").resolve()
PAGES = {page: page.read_text() for page in [Path("README.md"), *Path("docs").rglob("*.md")]}
# These work in a folder of the reader's own, and have tests that follow them there.
WALK_THROUGHS = {"tutorial.md", "javascript.md", "lua.md", "python.md"}
BAD_INPUT = 1


def commands_in(text):
    """Each `hitbox` command in a block, and for a console's, the lines that it is said to print."""
    for language, block in re.findall(r"^```(sh|console)\n(.*?)^```", text, re.M | re.S):
        if language == "sh":
            yield from ((line, None) for line in re.findall(r"^hitbox .*", block, re.M))
        else:
            yield from re.findall(r"^\$ (hitbox .*)\n((?:[^$].*\n)*)", block, re.M)


def anchors_of(text):
    headings = re.findall(r"^#+ (.*)", text, re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


class Manual(unittest.TestCase):
    def check_command(self, line, shown, folder):
        arguments = shlex.split(line, comments=True)[1:]
        done = subprocess.run([COMMAND, *arguments], cwd=folder, capture_output=True, text=True,
                              timeout=60)
        if " my/" in line:
            # Its options are understood, and only the reader's file is missing.
            self.assertEqual(done.returncode, BAD_INPUT, done.stderr)
            self.assertRegex(done.stderr, r"my/.*[Nn]o such file")
            return
        self.assertEqual((done.returncode, done.stderr), (0, ""))
        if shown:
            pattern = "(?:.*\n)*".join(map(re.escape, shown.split("...\n")))
            self.assertRegex(done.stdout, rf"\A{pattern}\Z")

    def test_commands_work_as_typed(self):
        count = 0
        for page, text in PAGES.items():
            with tempfile.TemporaryDirectory() as folder:
                for name in "docs", "examples", "tests":
                    Path(folder, name).symlink_to(Path(name).resolve())
                for line, shown in [] if page.name in WALK_THROUGHS else commands_in(text):
                    count += 1
                    with self.subTest(f"{page}: {line}"):
                        self.check_command(line, shown, folder)
        self.assertGreater(count, 20)

    def test_names_are_in_the_headers(self):
        headers = "".join(header.read_text() for header in Path("include/hitbox").glob("*.h"))
        known = set(re.findall(r"\w+", headers))
        for page, text in PAGES.items():
            # The retro pages' names are those of the assembly that hitbox writes.
            if page.name not in ("c64.md", "amiga.md"):
                with self.subTest(str(page)):
                    names = set(re.findall(r"(?<![\w#])(?:hb|HB)_\w*[^\W_]\b", text))
                    self.assertEqual(names - known, set())

    def test_links_lead_to_headings(self):
        for page, text in PAGES.items():
            for path, anchor in re.findall(r"\]\(([^)#:]*)#([^)]+)\)", text):
                target = (page.parent / path if path else page).read_text()
                with self.subTest(f"{page}: {path}#{anchor}"):
                    self.assertIn(anchor, anchors_of(target))


if __name__ == "__main__":
    unittest.main()
