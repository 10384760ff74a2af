"""Runs the manual's samples."""

import os
import re
import subprocess
import sys
import unittest
from pathlib import Path

PAGE = Path(__file__).parents[2] / "docs" / "guides" / "python.md"
SAMPLES = re.findall(r"^```python\n(.*?)^```", PAGE.read_text(encoding="utf-8"), re.M | re.S)


class Samples(unittest.TestCase):
    def setUp(self):
        self.addCleanup(os.chdir, os.getcwd())
        os.chdir(PAGE.parents[2])

    def test_each_runs(self):
        self.assertGreater(len(SAMPLES), 3)
        for sample in SAMPLES:
            with self.subTest(sample):
                exec(sample, {"__name__": "__main__"})

    def test_numpy_and_pygame_are_not_needed(self):
        plain = [sample for sample in SAMPLES if not re.search("import (numpy|pygame)", sample)]
        self.assertGreater(len(plain), 1)
        absent = "import sys; sys.modules['numpy'] = sys.modules['pygame'] = None\n"
        subprocess.run([sys.executable, "-B", "-S", "-c", absent + "".join(plain)], check=True)
