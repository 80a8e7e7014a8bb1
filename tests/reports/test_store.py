import codecs
import errno
import json
import os
from pathlib import Path

import jsonschema
import pytest
from report_records import HOSTILE, failure, large_run, result, run

from opconform.reports import store
from opconform.reports.schema import record_schema
from opconform.reports.store import OutputError, RecordError, read_run, write_atomically, write_run

RESULT = {"backend": "torch", "op": "PrependDim", "status": "fail", "cases": 2140, "unsupported": 0}
RESULT["failures"] = [{"id": "PrependDim/divisible", "message": "..."}]
MINIMAL = {"format": 1, "complete": True, "seed": 0, "results": [RESULT]}


def record(**changes):
    return json.dumps(MINIMAL | changes).encode()


def test_a_record_survives_a_round_trip_and_fits_the_schema(tmp_path):
    written = large_run(20, 3)
    write_run(written, tmp_path)
    assert read_run(tmp_path) == read_run(tmp_path / "run.json") == written
    jsonschema.validate(json.loads((tmp_path / "run.json").read_bytes()), record_schema())


def test_the_published_schema_is_current():
    published = Path(__file__).parents[2] / "docs/schemas/run.schema.json"
    hint = "run: opconform schema run > docs/schemas/run.schema.json"
    assert json.loads(published.read_bytes()) == record_schema(), hint


@pytest.mark.parametrize("data", [record(), codecs.BOM_UTF8 + record(), record(added_later=1)])
def test_a_minimal_record_opens(tmp_path, data):
    (tmp_path / "run.json").write_bytes(data)
    assert read_run(tmp_path).results[0].failures[0].id == "PrependDim/divisible"


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        pytest.param(b"", "truncated", id="empty"),
        pytest.param(record()[:-9], "truncated", id="truncated"),
        pytest.param(b"\xff\xfe\x00", "not JSON", id="binary"),
        pytest.param(record().replace(b"torch", b"\xff"), "not JSON", id="not UTF-8"),
        pytest.param(b'{"a":' + b"[" * 100_000, "not JSON", id="deep"),
        pytest.param(b'{"tests": []}', "not an opconform run record", id="foreign"),
        pytest.param(b"[1]", "not an opconform run record", id="list"),
        pytest.param(record(format=0), "no format 0", id="format 0"),
        pytest.param(record(format=2, results={}), "newer format 2", id="newer"),
        pytest.param(record(started="Monday"), "ISO 8601", id="date"),
        pytest.param(record(results=[RESULT | {"status": "ok"}]), r"results\[0\].status", id="status"),
        pytest.param(record(results=[RESULT, RESULT]), "two results", id="twice"),
        pytest.param(record(results=[RESULT | {"status": "pass"}]), "has failures", id="failing pass"),
        pytest.param(record(results=[RESULT | {"cases": -1}]), "negative", id="negative"),
        pytest.param(record(results=[RESULT | {"cases": 10**400}]), "out of range", id="huge"),
        pytest.param(record(backends=[{"name": "a"}] * 2), "2 times", id="backend twice"),
        pytest.param(record(backends=[{"name": "torch", "unavailable": "x"}]), "ran cases", id="unavailable"),
        pytest.param(record(results=[RESULT | {"status": "pass", "cases": 0, "failures": []}]), "no cases", id="idle"),
    ],
)
def test_a_bad_record_is_refused_with_its_file_and_the_cause(tmp_path, data, cause):
    (tmp_path / "run.json").write_bytes(data)
    with pytest.raises(RecordError, match=rf"run\.json .*{cause}"):
        read_run(tmp_path)


def test_an_absent_or_oversized_record_is_refused(tmp_path, monkeypatch):
    with pytest.raises(RecordError, match="cannot be read"):
        read_run(tmp_path)
    (tmp_path / "run.json").write_bytes(record())
    monkeypatch.setattr(store, "MAX_RECORD_BYTES", 10)
    with pytest.raises(RecordError, match="larger than the limit"):
        read_run(tmp_path)


def test_a_lone_surrogate_does_not_lose_the_record(tmp_path):
    write_run(run(result(status="fail", failures=[failure(message=HOSTILE)])), tmp_path)
    assert read_run(tmp_path).results[0].failures[0].message == HOSTILE.replace("\udc80", r"\udc80")


def test_a_full_disk_leaves_the_old_file_and_nothing_else(tmp_path, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    write_atomically(tmp_path / "file", "old")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OutputError, match="file: No space left"):
        write_atomically(tmp_path / "file", "new")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


def test_files_get_ordinary_permissions(tmp_path):
    write_atomically(tmp_path / "ours", b"")
    (tmp_path / "plain").touch()
    assert (tmp_path / "ours").stat().st_mode == (tmp_path / "plain").stat().st_mode


def test_check_writable_creates_the_folder_or_fails(tmp_path):
    store.check_writable(tmp_path / "a/b")
    assert list((tmp_path / "a/b").iterdir()) == []
    (tmp_path / "file").touch()
    with pytest.raises(OutputError, match="a file is in the way"):
        store.check_writable(tmp_path / "file")
