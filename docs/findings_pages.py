"""The pages of docs/findings: the counts, and each library's faults."""

from collections.abc import Iterator
from typing import NamedTuple

from findings_faults import COUNTED, Fault, Library, findings

from opconform.conformance.triage.baseline import FindingKind


class Section(NamedTuple):
    title: str
    meaning: str


SECTIONS: dict[FindingKind, Section] = {
    "wrong": Section(
        "Wrong results",
        "A valid call gives a value, shape or dtype that the standard's text, or the library's own, rules out",
    ),
    "crash": Section("Crashes", "A valid call kills the process or never returns"),
    "refused": Section("Refusals", "A valid call raises an error"),
    "unchecked": Section(
        "Unchecked input",
        "An invalid call gives a result or a crash. Few texts say that such a call must be rejected",
    ),
    "accuracy": Section(
        "Accuracy",
        "A float on the way rounds, overflows or underflows. The text leaves its precision open, and "
        "[the bound](../accuracy.md) is opconform's",
    ),
    "flushing": Section("Flushing", "Subnormals are read or written as zero, as the processor or the library declares"),
    "ours": Section(
        "Our demands",
        "The text is silent, as on NaN in a maximum or on time and memory, or the library documents what it does",
    ),
    "symbolic": Section("Symbolic extents", "It goes away if the model has static extents and constant parameters"),
    "missing": Section("Missing kernels", "An operator lacks some dtypes or forms, or is absent"),
    "repeat": Section("Repeats", "Another way in which a fault shows that is listed elsewhere"),
}
ONLY_IN_A_GRAPH = "Only in a graph or with constants"

INDEX = """\
# Findings

opconform has found **{wrong} wrong results and {crash} crashes on valid calls** in other libraries. Each has a proof
that uses only that library, and can be pasted into a report to its makers.

{counted}
The [shipped baselines](../baselines.md#shipped-baselines) hold more, which that figure leaves out:

{others}
## Kinds

{kinds}
## Method

Entries that share a proof are one fault, and so are those without a proof that share an id. Repeats are in neither
table. Faults have not been traced to the libraries' source, so two may yet have one cause. Many need unusual input,
such as an empty tensor, a NaN or an integer beyond 2^53.

A fault's kind follows from its entries: the check in their ids, how the proof ends, the size of the error, and the
spec's [`ours`](../specs.md#demands-that-are-not-the-sources). Where those mislead, one of the entries states its
`kind`. The kinds are model-labelled, against the text of ONNX, the Array API or the library; the libraries' makers have
not confirmed them. A formula in such a text is read in IEEE arithmetic. A fault shows {graph}
if each of its entries has an id `graph/...`, or a `when` that asks for `constants`.

Where a fault shows, its proof fails its last assertion, or ends with the exception or signal that is named beside it.
Some faults need a particular processor; an earlier assertion is such a precondition. The pages show the proofs of wrong
results and crashes; the others stand in `backends/baselines/`. `nox -s runtime` runs them.
"""


def findings_pages() -> Iterator[tuple[str, str]]:
    yield "findings/README.md", _index(findings())
    for library in findings():
        yield f"findings/{library.name}.md", _page(library)


def _of_kind(faults: list[Fault], *kinds: FindingKind) -> list[Fault]:
    return [fault for fault in faults if fault.kind in kinds]


def _versions(library: Library) -> str:
    return "; ".join(f"{name} {', '.join(numbers)}" for name, numbers in library.versions.items())


def _table(head: list[str], rows: list[list[str | int]]) -> str:
    rule = "|".join("--:" if isinstance(cell, int) else "---" for cell in rows[0])
    first, *rest = (f"| {' | '.join(map(str, row))} |\n" for row in (head, *rows))
    return f"{first}|{rule}|\n{''.join(rest)}"


def _index(libraries: list[Library]) -> str:
    everything = [fault for library in libraries for fault in library.faults]
    groups = [(f"[{each.name}]({each.name}.md)", _versions(each), each.faults) for each in libraries]
    groups.append(("All", "", everything))
    others = tuple(kind for kind in SECTIONS if kind not in (*COUNTED, "repeat"))

    def counts(faults: list[Fault], kinds: tuple[FindingKind, ...]) -> list[int]:
        return [len(_of_kind(faults, kind)) for kind in kinds]

    def in_a_graph(faults: list[Fault]) -> int:
        return sum(fault.needs_a_graph for fault in _of_kind(faults, *COUNTED))

    return INDEX.format(
        wrong=len(_of_kind(everything, "wrong")),
        crash=len(_of_kind(everything, "crash")),
        graph=ONLY_IN_A_GRAPH.lower(),
        counted=_table(
            [
                "Library",
                "Versions",
                *(SECTIONS[kind].title for kind in COUNTED),
                f"Of those, {ONLY_IN_A_GRAPH.lower()}",
            ],
            [[name, versions, *counts(faults, COUNTED), in_a_graph(faults)] for name, versions, faults in groups],
        ),
        others=_table(
            ["Library", *(SECTIONS[kind].title for kind in others)],
            [[name, *counts(faults, others)] for name, _, faults in groups],
        ),
        kinds=_table(
            ["Section", "`kind`", "Meaning"],
            [[title, f"`{kind}`", meaning] for kind, (title, meaning) in SECTIONS.items()],
        ),
    )


def _page(library: Library) -> str:
    blocks = [
        f"# Findings in {library.name}\n",
        f"For {_versions(library) or 'any version'}. [The counts and the method](README.md) cover all libraries.\n",
    ]
    for kind, section in SECTIONS.items():
        if faults := _of_kind(library.faults, kind):
            blocks += [f"## {section.title}\n", f"{section.meaning}.\n", *_described(faults, kind in COUNTED)]
    return "\n".join(blocks)


def _described(faults: list[Fault], with_proofs: bool) -> Iterator[str]:
    """A paragraph and a proof for each fault, or else a list with an item for each reason."""
    ids_by_reason: dict[str, list[str]] = {}
    for fault in faults:
        first, ids = fault.entries[0], [entry.id for entry in fault.entries]
        reason = " ".join(first.reason.split()) + (f" **{ONLY_IN_A_GRAPH}.**" if fault.needs_a_graph else "")
        if not with_proofs:
            ids_by_reason.setdefault(reason, []).extend(ids)
            continue
        title = f"Proof (ends with <code>{first.raises}</code>)" if first.raises else "Proof"
        yield f"{_listed(ids)}: {reason}\n"
        yield f"<details><summary>{title}</summary>\n\n```python\n{first.proof}```\n\n</details>\n"
    if ids_by_reason:
        yield "".join(f"- {_listed(ids)}: {reason}\n" for reason, ids in ids_by_reason.items())


def _listed(ids: list[str]) -> str:
    return ", ".join(f"`{id_}`" for id_ in dict.fromkeys(ids))
