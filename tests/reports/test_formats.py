import html
import io
import re
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest
from markdown_it import MarkdownIt
from report_records import HOSTILE, failure, hostile_run, large_run, missing, result, run
from rich.console import Console

from opconform.reports.escaping import printable
from opconform.reports.files import write_reports
from opconform.reports.record import BackendInfo, StaleEntry
from opconform.reports.terminal import print_run
from opconform.reports.text import format_failure
from opconform.reports.verdict import closing_line, exit_code

STALE = [StaleEntry(id="Add/value", message="its case passes now")]


def printed(record, folder=None, width=80):
    console = Console(file=io.StringIO(), width=width)
    print_run(record, console, folder)
    return console.file.getvalue()


@pytest.fixture
def formats(tmp_path):
    def render(record):
        write_reports(record, tmp_path)
        files = {path.name: path.read_text("utf-8") for path in tmp_path.iterdir() if path.is_file()}
        files["report.html"] = re.sub(r"(?s)<(style|script type=.module.)>.*?</s", "", files["report.html"])
        return files | {"terminal": printed(record)}

    return render


@pytest.mark.parametrize(
    ("record", "code"),
    [
        (run(result(), result("Mul", "known"), missing("Div")), 0),
        (run(result(), result("Mul", "fail")), 1),
        (run(result(status="fail", cases=0)), 1),
        (run(result(), stale=STALE), 1),
        (run(), 2),
        (run(missing("Add"), result("Mul", "unavailable")), 2),
        (run(result(), complete=False), 2),
        (run(result(status="fail"), complete=False), 2),
    ],
)
def test_exit_code(record, code):
    assert exit_code(record) == code


def test_the_closing_line_says_what_is_missing():
    gone = BackendInfo(name="cupy", unavailable="no GPU")
    results = result(), result("Mul", unsupported=3), missing("Div"), result("Pow", "unsupported")
    assert closing_line(run(*results, backends=[gone], seconds=1.5)) == (
        "PASSED: 1 passed, 1 partial, 0 known, 0 failed; 200 cases in 1.5 s; "
        "1 operator missing, 1 operator unsupported, 3 cases declined, 1 backend unavailable"
    )


def test_a_failure_reads_in_a_few_lines():
    found = failure(spec="rule", calls=["first()", "second()"], got="3", reproducer="repro/a.py")
    assert format_failure("mine", found, Path("my out")).splitlines() == [
        "FAIL mine  Add/value  wrong value",
        "  spec      rule",
        "  call      first()",
        "            second()",
        "  got       3",
        "  rerun     python 'my out/repro/a.py'",
    ]


def test_the_terminal_never_wraps_a_command_or_cuts_a_column():
    text = printed(large_run(40, 10), Path("x" * 90), width=60)
    assert re.search(r"  rerun     python x{90}/repro/\S+\.py\n", text)
    assert len(re.findall(r"backend\d", "".join(re.findall(r".*\noperator.*", text)))) == 10
    assert "…" not in text


def test_the_terminal_gives_no_rows_to_what_is_missing_or_unavailable():
    ops = [f"Op{index}" for index in range(122)]
    absent = [result(op, "unavailable", "cupy", reason="no GPU") for op in ops]
    text = printed(run(result(), *map(missing, ops), *absent))
    assert text.count("no GPU") == 1
    assert len(text.splitlines()) < 12


def test_an_ascii_terminal_gets_escapes():
    console = Console(file=io.TextIOWrapper(io.BytesIO(), encoding="ascii"))
    print_run(run(result(status="fail", backend="café")), console)
    assert rb"FAIL caf\xe9" in console.file.buffer.getvalue()


@pytest.mark.parametrize(
    ("record", "shown"),
    [
        (run(result(unsupported=1)), r"1 partial|partial: 100"),
        (run(result(relaxed=["bounds doubled"])), "bounds doubled"),
        (run(result(not_run={"aliasing": "no storage"})), "aliasing: no storage"),
        (run(result(status="fail", failures=[failure(repeats=False)])), "did not (fail again|repeat)"),
        (run(result(status="fail", failures=[], reason="not implemented")), "not implemented"),
        (run(result(status="known")), "accepted"),
        (run(result(status="fail", failures=[failure(), failure(known="accepted")])), "accepted"),
        (run(result(), stale=STALE), "its case passes now"),
        (run(backends=[BackendInfo(name="cupy", unavailable="no GPU")]), "no GPU"),
        (run(result(), complete=False), "INCOMPLETE"),
        (run(), "NOTHING CHECKED"),
    ],
)
def test_every_format_shows_each_caveat(formats, record, shown):
    for name, text in formats(record).items():
        assert re.search(shown, text), name
        assert exit_code(record) == 0 or "PASSED" not in text


@pytest.mark.parametrize(
    ("record", "counts"),
    [
        (run(result(), result("Mul", "known"), missing("Div")), "3 0 0 2"),
        (run(result(status="fail"), stale=STALE), "2 2 0 0"),
        (run(result(), complete=False), "2 0 1 0"),
        (run(), "1 0 1 0"),
    ],
)
def test_junit_is_green_only_if_the_run_is(formats, record, counts):
    root = ElementTree.fromstring(formats(record)["junit.xml"])
    assert [root.get(name) for name in ("tests", "failures", "errors", "skipped")] == counts.split()


def test_hostile_text_stays_text(formats):
    texts, shown = formats(hostile_run()), printable(HOSTILE)
    for name, text in texts.items():
        assert text.replace("\n", "").isprintable(), name
    assert f"FAIL {shown}  {shown}  {shown}" in texts["terminal"]
    assert ElementTree.fromstring(texts["junit.xml"]).find("testsuite").get("name") == shown
    assert "<img" not in texts["report.html"]
    page = MarkdownIt("commonmark").enable("table").render(texts["summary.md"])
    assert shown in html.unescape(page)
    assert page.count("<td") == page.count("<th") - page.count("<thead")
    outside_code = re.sub(r"(?s)<code.*?</code>", "", page)
    assert not re.search(r"octocat|script|img|title|\||`", outside_code)


def test_markdown_fits_a_comment_and_says_what_it_cut(formats):
    faults = [failure(message="é" * 5000, calls=["f()"] * 20), failure(known="x" * 900)]
    record = run(*(result(f"Op{n}", "fail", failures=faults) for n in range(100)), stale=STALE)
    text = formats(record)["summary.md"]
    assert 50_000 < len(text.encode()) <= 65_536
    assert len(re.findall(r"\d+ of 100 cut to fit", text)) == 2
    assert "its case passes now" in text
    assert text.count("```") % 2 == 0


@pytest.mark.parametrize("path", ["../secret.py", "{root}/secret.py", "link.py", "big.py", "a.txt", "\0", "."])
def test_the_page_holds_only_small_scripts_under_the_records_folder(tmp_path, path):
    out = tmp_path / "out"
    out.mkdir()
    for file in (tmp_path / "secret.py", out / "a.txt"):
        file.write_text("CONTENT")
    (out / "link.py").symlink_to(tmp_path / "secret.py")
    (out / "big.py").write_text("CONTENT" * 10_000)
    (out / "good.py").write_text("WANTED")
    faults = [failure(reproducer=path.format(root=tmp_path)), failure(reproducer="good.py")]
    write_reports(run(result(status="fail", failures=faults)), out)
    page = (out / "report.html").read_text("utf-8")
    assert "WANTED" in page
    assert "CONTENT" not in page


def test_slow_imports_are_left_until_needed():
    code = "import sys, opconform.reports.files; print({'numpy', 'jinja2', 'rich'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
