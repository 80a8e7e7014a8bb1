"""`nox` runs lint, types and tests. `nox -l` lists the other sessions; arguments after -- go to their commands."""

import shutil
import subprocess
import tempfile
import zipfile
from pathlib import Path

import nox

nox.options.sessions = ["lint", "types", "tests"]
nox.options.reuse_venv = "yes"

PROJECT = nox.project.load_toml("pyproject.toml")
FOLDERS = ("spec", "backends", "conformance", "reports", "src")
TORCH = nox.project.dependency_groups(PROJECT, "torch")
NEEDS = {"numpy": [], "torch": TORCH, "torch@cuda": ["torch"], "cupy": ["cupy-cuda13x"]}
COMPILED_OPS = ("Add", "Cast", "Clip", "Conv", "Gelu", "MatMul", "MaxPool", "ReduceSum", "Softmax", "graph")
"""Inductor takes seconds for each signature, so it gets only these."""
RUNTIMES = {
    "onnxruntime": (["onnx==1.24.0", "onnxruntime==1.32.*"], []),
    "onnx.reference": (["onnx==1.24.0"], ["--signatures", "150", "--timeout", "60"]),
    "jax": (["jax==0.10.*"], ["--signatures", "30"]),
    "openvino": (["onnx==1.24.0", "openvino==2026.5.*"], ["--signatures", "20"]),
    "opencv": (["onnx==1.24.0", "opencv-python-headless==5.1.*"], ["--signatures", "20"]),
    "tract": (["onnx==1.24.0", "tract==0.23.*"], ["--signatures", "20"]),
    "onnxscript": (["onnx==1.24.0", "onnxscript==0.7.*"], ["--op", "graph", "--signatures", "100"]),
    "torch.compile": (TORCH, ["--signatures", "4", "--timeout", "60", *(f"--op={op}" for op in COMPILED_OPS)]),
    "tensorflow": (["tensorflow-cpu==2.22.*"], []),
    "array_api_strict": (["array-api-strict==2.6.*"], []),
}
"""The versions that the shipped baselines were made for, and the budgets of the slow runtimes."""


def install(session: nox.Session, *groups: str, also: list[str] | None = None) -> None:
    """setuptools would add the leftovers of an earlier build to this one."""
    shutil.rmtree("build", ignore_errors=True)
    session.install(".", *nox.project.dependency_groups(PROJECT, *groups), *(also or []))


@nox.session
def tests(session: nox.Session) -> None:
    """Our own tests but the slow ones, and all but the sweep on numpy, torch and the CuPy stand-in."""
    install(session, "test")
    session.run("pytest", "-n", "auto", "--dist", "loadgroup", "-m", "not slow", *session.posargs)


@nox.session
def slow(session: nox.Session) -> None:
    """The tests that `tests` leaves out."""
    install(session, "test")
    session.run("pytest", "-n", "auto", "--dist", "loadgroup", "-m", "slow", *session.posargs)


@nox.session(reuse_venv=False)
def lowest(session: nox.Session) -> None:
    """A quick part of the tests, on the lowest declared versions. It leaves out torch, CuPy, JAX and TensorFlow."""
    project, extras = PROJECT["project"], ("pytest", "cluster", "onnx", "onnxruntime", "array-api-strict")
    declared = project["dependencies"] + [each for extra in extras for each in project["optional-dependencies"][extra]]
    install(session, also=[*(each.replace(">=", "==") for each in declared), "jsonschema", "pytest-xdist"])
    out = f"{session.create_tmp()}/report"
    session.run("opconform", "run", "--backend", "numpy", "--strict", "--no-sweep", "--cases", "100", "--out", out)
    files = ("adapters_arrays", "adapters_onnx", "baselines", "export", "float_defaults", "ours", "python_api")
    tests = [f"tests/test_{name}.py" for name in (*files, "scale", "spec_files")]
    session.run("pytest", "-q", "-n", "auto", *tests, *session.posargs)


@nox.session
def lint(session: nox.Session) -> None:
    """ruff, and the direction of imports."""
    install(session, "lint")
    session.run("ruff", "check", ".")
    session.run("ruff", "format", "--check", ".")
    session.run("lint-imports", "--no-cache")


@nox.session
def types(session: nox.Session) -> None:
    """Strict mypy, on the installed package."""
    install(session, "types")
    session.run("mypy")


@nox.session
@nox.parametrize("backend", list(NEEDS), ids=list(NEEDS))
def conformance(session: nox.Session, backend: str) -> None:
    """A strict run on one built-in backend."""
    install(session, also=NEEDS[backend])
    out = f"opconform-report/{backend}"
    session.run("opconform", "run", "--backend", backend, "--strict", "--out", out, *session.posargs)


@nox.session
@nox.parametrize("backend", list(RUNTIMES), ids=list(RUNTIMES))
def runtime(session: nox.Session, backend: str) -> None:
    """Someone else's runtime against its shipped baseline, and the proof of each entry."""
    needs, options = RUNTIMES[backend]
    install(session, also=[*needs, "pytest"])
    out = f"opconform-report/{backend}"
    session.run("opconform", "run", "--backend", backend, "--out", out, *options, *session.posargs)
    session.run("pytest", "-q", "tests/test_findings.py", *map(str, Path("tests").glob("test_adapters_*.py")))


@nox.session
def specs(session: nox.Session) -> None:
    """`opconform lint` on every spec."""
    install(session)
    session.run("opconform", "lint", *session.posargs)


@nox.session
def onnx(session: nox.Session) -> None:
    """ONNX's own node tests and schemas. It says how many node tests are left out, and why."""
    install(session, "torch", also=["onnx==1.24.0", "pytest"])
    session.run("pytest", "-q", "-rsx", "--no-fold-skipped", "tests/test_onnx_nodes.py", "tests/test_onnx_schemas.py")
    session.run("python", "tests/test_onnx_nodes.py")


@nox.session
def power(session: nox.Session) -> None:
    """The fault zoos on ten seeds and by budget of signatures, then 200 mutants of the torch backend."""
    install(session, "torch", also=["expecttest", "pytest"])
    session.run("python", "benchmarks/power.py", *session.posargs)


@nox.session
def functions(session: nox.Session) -> None:
    """`check_function` on its zoo, on ten seeds and beside `allclose`; then on Triton kernels; then its times."""
    install(session, "torch", also=["pytest", "triton"])
    session.run("python", "benchmarks/functions.py", *session.posargs)
    session.run("pytest", "-q", "benchmarks/triton_kernels.py")
    session.run("python", "benchmarks/function_times.py")


@nox.session
def graphs(session: nox.Session) -> None:
    """The zoo of wrong rewrites; then 20,000 graphs each on eager torch and on ONNX Runtime with no optimiser."""
    install(session, "torch", also=RUNTIMES["onnxruntime"][0])
    session.run("python", "benchmarks/graphs.py")
    backends = ("--backend", "torch", "--backend", "onnxruntime.unoptimised")
    session.run("opconform", "run", *backends, "--op", "graph", "--cases", "7500", "--out", "opconform-report/graphs")


@nox.session
def models(session: nox.Session) -> None:
    """`run --model` on three models from torch, timed."""
    install(session, "torch", also=["onnx==1.24.0", "onnxruntime==1.32.*"])
    session.run("python", "benchmarks/models.py", "numpy", "torch", "onnxruntime")


@nox.session
def baselines(session: nox.Session) -> None:
    """Whether a baseline of each fault of the zoo holds on other seeds, and lets a worse fault through."""
    install(session, "torch")
    session.run("python", "benchmarks/baselines.py", *session.posargs)


@nox.session
def bench(session: nox.Session) -> None:
    """Speed, beside PyTorch's OpInfo, plain Hypothesis and 0.2.0."""
    install(session, "torch", also=["expecttest", "pytest"])
    session.run("python", "benchmarks/speed.py", *session.posargs, env={"OPENBLAS_NUM_THREADS": "1"})


@nox.session
def report(session: nox.Session) -> None:
    """Merge the runs that other sessions left in opconform-report, or those named after --."""
    install(session)
    runs = session.posargs or [str(path) for path in sorted(Path("opconform-report").glob("**/run.json"))]
    session.run("opconform", "report", *runs)


@nox.session
def docs(session: nox.Session) -> None:
    """Write the generated pages and schemas anew."""
    install(session)
    session.run("python", "docs/generate.py")


@nox.session(reuse_venv=False)
@nox.parametrize("source", ["wheel", "git"], ids=["wheel", "git"])
def package(session: nox.Session, source: str) -> None:
    """Install with no extras, from a built wheel or from this repository's HEAD, and run outside the checkout."""
    with tempfile.TemporaryDirectory() as folder:
        if source == "wheel":
            session.install("build")
            session.run("python", "-m", "build", "--outdir", folder, silent=True)
            (wheel,) = Path(folder).glob("*.whl")
            tracked = subprocess.check_output(["git", "ls-files", *FOLDERS], text=True).splitlines()
            packed = {name for name in zipfile.ZipFile(wheel).namelist() if ".dist-info/" not in name}
            if difference := packed ^ {f"opconform/{name.removeprefix('src/opconform/')}" for name in tracked}:
                session.error(f"the wheel and the repository differ in {sorted(difference)}")
            session.install(str(wheel))
        else:
            session.install(f"git+{Path.cwd().as_uri()}")
        with session.chdir(folder):
            session.run("opconform", "run", *(session.posargs or ["--time", "10"]))
