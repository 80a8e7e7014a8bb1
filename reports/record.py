"""The run record: what `run.json` holds."""

from typing import Literal, TypeAlias

from msgspec import Struct, field

from .evidence import Evidence
from .frozen import FrozenCase

FORMAT = 1

Status: TypeAlias = Literal["pass", "fail", "known", "inconclusive", "unsupported", "unavailable"]
Kind: TypeAlias = Literal["wrong", "crash", "refused", "accepted", "mishandled"]


class Effort(Struct, kw_only=True, omit_defaults=True):
    """How thoroughly one result was searched for."""

    seed: int
    random_cases: int
    sweep: bool = True
    huge: bool = False
    signatures: int | None = None
    """The budget of them."""
    opset: int | None = None
    model: str | None = None
    """The file whose calls were made, in place of the sweep."""
    revision: int = 1
    """Of the way in which sweeps are made."""
    strict: bool = False
    whole: bool = True
    """False if a time budget or lost workers ended the search."""
    plan: str = ""
    """A digest of all that the cases before the random ones depend on."""
    swept: int = 0
    """How many those are."""
    declined: tuple[int, int] | None = None
    """The cases whose first call was declined: before the random ones, and among them."""
    gaps: list[str] = []
    """What was not run, or was relaxed."""
    replayed: list[list[str]] | None = None
    """In a replay, the `calls` of each failure whose case was judged again."""


class Failure(Struct, kw_only=True):
    """One fault, shown by the smallest case that was found for it."""

    id: str
    """`Operator/clause`. Two distinct faults can break the same clause."""
    message: str
    """What went wrong, in one line."""
    kind: Kind | None = None
    """A wrong result, a crash or hang, a valid call refused, or an invalid call accepted or wrongly rejected."""
    spec: str = ""
    """The rule that was broken, with its file and line if a spec states it."""
    ours: str = ""
    """Says so if the demand is opconform's, and not that of the operator's source."""
    origin: str = ""
    """The node of the user's model at which it was first seen."""
    calls: list[str] = []
    """The case, one line for each call."""
    want: str = ""
    got: str = ""
    repeats: bool = True
    """False if the case did not fail again in a new process."""
    known: str | None = None
    """The reason that a baseline gives for it; None for a new failure."""
    outgrown: str = ""
    """How it differs from a baseline entry that would otherwise cover it."""
    condition: str | None = None
    """A baseline condition that covers all its failing cases."""
    evidence: Evidence | None = None
    reproducer: str | None = None
    """The path of its script, relative to the record's folder."""
    reproduces: bool | None = None
    """Whether that script failed when it was run; None if it could not be run."""
    case: FrozenCase | None = None
    found_with: Effort | None = None
    """Only in a merged record, for a failure of an earlier run that no later one has rechecked."""


class EntryShare(Struct, kw_only=True):
    """How much of an operator's cases a baseline entry covers."""

    id: str
    when: str
    covered: int
    failing: int


class Coverage(Struct, kw_only=True):
    """How many judged cases exercised each thing. Only valid calls count, except under `checks`."""

    checks: dict[str, int] = {}
    """By clause, law or built-in check, without the operator's name."""
    dtypes: dict[str, int] = {}
    layouts: dict[str, int] = {}
    ranks: dict[str, int] = {}
    sizes: dict[str, int] = {}
    """By the element count of the largest operand: `0`, `1`, `<=64`, `<=1024`, `<=65536` or `>65536`."""
    signatures: int = 0
    """The distinct ones that the backend was given, shrinking aside, counted up to about 100,000."""
    pairs: tuple[int, int] | None = None
    """Of the pairs of choices that the plan has found the spec to offer: those that were judged, and all."""


class Result(Struct, kw_only=True):
    """One operator on one backend."""

    backend: str
    op: str
    family: str = ""
    status: Status
    cases: int = 0
    """Cases that ran on the backend and were judged, shrinking aside."""
    unsupported: int = 0
    """Cases that the backend declined. One that left off only an optional output was judged as well."""
    failures: list[Failure] = []
    reason: str = ""
    """Why it is unsupported or inconclusive, or why the search ended early."""
    declined: dict[str, int] = {}
    """The backend's reasons for its unsupported cases, each with its count."""
    not_run: dict[str, str] = {}
    """The checks that could not run, each with the reason."""
    warnings: list[str] = []
    """The first few distinct Python warnings that its calls raised."""
    coverage: Coverage = field(default_factory=Coverage)
    worst_error: float | None = None
    """The largest error as a share of its bound, 1e30 if it has no measure; None where results must be exact."""
    relaxed: list[str] = []
    """How the user's settings loosened the judging, a sentence each."""
    excluded: list[str] = []
    """The kinds of call that the user's narrowing kept from it."""
    entries: list[EntryShare] = []
    effort: Effort | None = None
    seconds: float = 0.0


class BackendInfo(Struct, kw_only=True):
    name: str
    device: str = ""
    """The hardware as the backend names it, such as `cpu` or `NVIDIA H100 80GB HBM3`."""
    versions: dict[str, str] = {}
    """Of its libraries and driver."""
    opset: int | None = None
    """The one at which it was checked; None for each operator's default."""
    unavailable: str | None = None
    """Why it could not be loaded."""


class StaleEntry(Struct, kw_only=True):
    """A baseline entry that no longer describes a failure. It fails the run."""

    id: str
    backend: str | None = None
    when: str = ""
    """Its condition."""
    message: str
    """Why it is stale, where it is, and how to remove it."""


class Run(Struct, kw_only=True):
    format: int
    complete: bool
    """False while the run is going, and if it was cut short. An incomplete run has no verdict."""
    seed: int
    results: list[Result]
    started: str = ""
    """UTC, in ISO 8601."""
    seconds: float = 0.0
    random_cases: int = 0
    signatures: int | None = None
    """The budget of them for each operator."""
    sweep: bool = True
    strict: bool = False
    shard: tuple[int, int] | None = None
    """I and N, if this is only the I-th of N parts of a run."""
    versions: dict[str, str] = {}
    """Of opconform, Python and NumPy, and the platform."""
    backends: list[BackendInfo] = []
    specs: dict[str, str] = {}
    """The digest of each selected operator's spec."""
    stale: list[StaleEntry] = []
