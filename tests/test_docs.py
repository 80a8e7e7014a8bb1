"""The generated pages are current, and the links between pages lead somewhere."""

import re
import runpy
from pathlib import Path

import jsonschema
import pytest

from opconform.spec.documents import Document
from opconform.spec.functions import BOUNDS, DRAWS, FUNCTIONS
from opconform.spec.templates import BUILT_IN

ROOT = Path(__file__).parent.parent
PAGES = runpy.run_path(str(ROOT / "docs/generate.py"))["pages"]()


def test_generated_pages_are_current():
    assert [name for name, text in PAGES.items() if (ROOT / "docs" / name).read_text() != text] == [], "run nox -s docs"


def test_the_language_s_page_lists_every_function():
    text = (ROOT / "docs/specs.md").read_text()
    assert [name for name in (*FUNCTIONS, *DRAWS, *BOUNDS) if not re.search(rf"`{name}[`(]", text)] == []


def test_the_published_schema_accepts_the_built_in_specs():
    validator = jsonschema.Draft202012Validator(Document(ROOT / "docs/schemas/spec.schema.json").data)
    for path in BUILT_IN.glob("*/[!_]*.yaml"):
        validator.validate(Document(path).data)


@pytest.mark.parametrize(
    "page", [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"), *ROOT.glob("docs/findings/*.md")], ids=lambda path: path.name
)
def test_links_lead_somewhere(page):
    prose = re.sub(r"```.*?```|`[^`]*`", "", page.read_text(), flags=re.DOTALL)
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", prose):
        path = page.parent / (target or page.name)
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", path.read_text(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]
