"""Files that a released version wrote open whole."""

import json
import shutil
from pathlib import Path

import msgspec
import pytest

from opconform.reports.store import read_run

RELEASED = Path(__file__).parents[1] / "released" / "0.2.0"
RUN = ("run", "--backend", "faulty.py:Faulty", *(f"--op={op}" for op in ("regroup", "Neg", "Sign", "Exp")))


@pytest.fixture
def released(project):
    shutil.copytree(RELEASED, project.path, dirs_exist_ok=True)
    return project


def holds(whole, part):
    if isinstance(part, dict):
        return all(key in whole and holds(whole[key], value) for key, value in part.items())
    if isinstance(part, list):
        return len(whole) == len(part) and all(map(holds, whole, part))
    return whole == part


@pytest.mark.parametrize("name", ["failed.json", "known.json", "merged.json"])
def test_a_record_loses_nothing(released, name):
    assert holds(json.loads(msgspec.json.encode(read_run(name))), json.loads(Path(name).read_text()))
    code, output = released.opconform("report", name)
    assert (code, "1 crash or hang" in output, "1 invalid call accepted" in output) == (0, True, True), output
    assert released.opconform("compare", name, "opconform-merged")[0] == 0


def test_a_baseline_still_applies_and_its_run_compares_with_a_new_one(released):
    code, output = released.opconform(*RUN, "--baseline", "known.yaml")
    assert len([failure for failure in released.failures() if failure.get("known")]) == 5, output
    (new,) = [failure for failure in released.failures() if not failure.get("known")]
    assert (code, new["calls"]) == (1, ["prepend_dim(x=uint8[1])"]), "the entry lists every dtype but this one"
    _, output = released.opconform("compare", "known.json", "opconform-report")
    assert "Fixes" not in output, output


def test_a_record_is_replayed_and_baselined(released):
    assert released.opconform("replay", "failed.json", "--backend", "faulty.py:Faulty")[0] == 1
    assert len(released.failures("opconform-replay")) == 5
    assert released.opconform("replay", "failed.json", "--backend", "numpy")[0] == 0
    assert released.opconform("baseline", "known.yaml", "failed.json")[1].endswith("0 added, 0 removed\n")


def test_a_spec_loads(released):
    assert released.opconform("lint", "--spec", "spec")[0] == 0
