"""JUnit XML: a suite for each backend, and a test for each operator."""

from collections import Counter
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from .escaping import printable
from .matrix import Cell, Column, Matrix
from .text import format_failure, result_caveats
from .verdict import (
    KINDS,
    closing_line,
    exit_code,
    kind_of,
    known_failures,
    new_failures,
    state_of,
    unavailable_backends,
)


def junit_xml(matrix: Matrix) -> bytes:
    run = matrix.run
    root = Element("testsuites", name="opconform", time=f"{run.seconds:.3f}")
    for column in matrix.columns:
        seconds = sum(cell.result.seconds for cell in column.cells.values())
        suite = _add(root, "testsuite", name=column.label, time=f"{seconds:.3f}")
        properties = _add(suite, "properties")
        for name, value in {"device": column.info.device, **column.info.versions}.items():
            _add(properties, "property", name=name, value=value)
        kinds = Counter(kind_of(new) for cell in column.cells.values() for new in new_failures(cell.result))
        for kind, count in kinds.items():
            _add(properties, "property", name=KINDS[kind][1], value=str(count))
        for cell in column.cells.values():
            _add_result(suite, column, cell)
    for name, reason in unavailable_backends(run).items():
        _add_outcome(_add(root, "testsuite", name=name), "load", "skipped", f"unavailable: {reason}")
    if run.stale or exit_code(run) == 2:
        suite = _add(root, "testsuite", name="opconform")
        for entry in run.stale:
            name = " ".join(filter(None, ["stale baseline entry", entry.backend, entry.id]))
            _add_outcome(suite, name, "failure", entry.message)
        if exit_code(run) == 2:
            _add_outcome(suite, "verdict", "error", closing_line(run))
    for element in [root, *root]:
        counts = {"tests": "testcase", "failures": "failure", "errors": "error", "skipped": "skipped"}
        element.attrib |= {name: str(len(list(element.iter(tag)))) for name, tag in counts.items()}
    indent(root)
    xml: bytes = tostring(root, encoding="utf-8", xml_declaration=True)
    return xml


def _add_result(suite: Element, column: Column, cell: Cell) -> None:
    result, folder = cell.result, cell.source.folder
    state = state_of(result)
    test = _add(suite, "testcase", classname=column.label, name=result.op, time=f"{result.seconds:.3f}")
    known = known_failures(result)
    if failures := new_failures(result):
        message = "; ".join(f"{failure.id}: {failure.message}" for failure in failures)
        text = "\n\n".join(format_failure(column.label, failure, folder) for failure in failures)
        _add(test, "failure", type=failures[0].id, message=message).text = text
    elif state == "inconclusive":
        _add(test, "error", message=f"inconclusive: {result.reason}")
    elif state == "known":
        reasons = "; ".join(f"{failure.id}: {failure.known or failure.message}" for failure in known)
        _add(test, "skipped", message=f"known: {reasons}")
    elif result.status != "pass":
        _add(test, "skipped", message=f"{state}: {result.reason or 'no case ran'}")
    _add(test, "system-out").text = "\n".join(
        [
            f"{state}: {result.cases} cases checked, {result.unsupported} declined",
            *(printable(f"{label}: {text}") for label, text in result_caveats(result)),
            *(format_failure(column.label, failure, folder) for failure in known),
        ]
    )


def _add_outcome(suite: Element, name: str, outcome: str, message: str) -> None:
    _add(_add(suite, "testcase", classname=suite.attrib["name"], name=name), outcome, message=message)


def _add(parent: Element, tag: str, **attributes: str) -> Element:
    return SubElement(parent, tag, {name: printable(value) for name, value in attributes.items()})
