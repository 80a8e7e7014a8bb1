import gc
import json
import os
import subprocess
import sys
import textwrap

import pytest
from hypothesis import settings

os.environ.setdefault("OMP_WAIT_POLICY", "PASSIVE")  # Spinning threads slow torch fivefold when the cores are busy.
settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=25)
settings.load_profile("seeded")


def pytest_collection_finish():
    """Otherwise each collection of garbage, in a run that judges in this process, would walk thousands of tests."""
    gc.freeze()


class Project:
    """A user's folder, outside the checkout, in which the command is run."""

    def __init__(self, path):
        self.path = path

    def write(self, name, text):
        path = self.path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text if isinstance(text, bytes) else textwrap.dedent(text).lstrip("\n").encode())
        return path

    def backend(self, body, name="mine.py"):
        """A subclass of the NumPy backend with these members."""
        header = (
            "import os, time\nimport numpy as np\nfrom opconform.backends.arrays import Tensor\n"
            "from opconform.backends.numpy_backend import NumpyBackend\n\nclass Mine(NumpyBackend):\n"
        )
        self.write(name, header + textwrap.indent(textwrap.dedent(body).strip("\n") or "pass", "    ") + "\n")
        return f"{name}:Mine"

    def plain(self, body, name="mine.py", head=""):
        """A backend on bare NumPy arrays with only these members."""
        header = (
            f"import os, time\nimport numpy as np\n{textwrap.dedent(head)}\nclass Mine:\n    inplace = False\n"
            "    def from_numpy(self, array): return array\n    def to_numpy(self, tensor): return tensor\n"
        )
        self.write(name, header + textwrap.indent(textwrap.dedent(body).strip("\n"), "    ") + "\n")
        return f"{name}:Mine"

    def run(self, op, *arguments):
        """The command, on mine.py and one operator."""
        return self.opconform("run", "--backend", "mine.py:Mine", "--op", op, *arguments)

    def pytest(self, *options, suite):
        self.write(
            "test_it.py", f"from opconform.conformance import suite\nTestIt = suite({suite})\ndef test_own(): pass"
        )
        return self.python("-m", "pytest", "-q", "-p", "no:cacheprovider", *options)

    def start(self, *arguments, **options):
        command = [sys.executable, "-B", *map(str, arguments)]
        streams = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
        return subprocess.Popen(command, cwd=self.path, **streams | options)

    def python(self, *arguments):
        process = self.start(*arguments)
        output, _ = process.communicate()
        return process.returncode, output

    def opconform(self, *arguments):
        return self.python("-m", "opconform", *arguments)

    def record(self, folder="opconform-report"):
        return json.loads((self.path / folder / "run.json").read_text())

    def results(self, folder="opconform-report"):
        return {result["op"]: result for result in self.record(folder)["results"]}

    def failures(self, folder="opconform-report"):
        return [failure for result in self.record(folder)["results"] for failure in result["failures"]]


@pytest.fixture
def project(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONDONTWRITEBYTECODE", "1")
    monkeypatch.chdir(tmp_path)
    return Project(tmp_path)
