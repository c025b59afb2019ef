import re
from fractions import Fraction
from pathlib import Path
from typing import Annotated

from rules.calculators import calculator, inputs, results, ruleset, tables
from rules.text import words

DOCS = Path(__file__).parents[2] / "docs"


def test_the_calculator_in_the_manual_works():
    names = {"Annotated": Annotated, "Fraction": Fraction, "__name__": __name__}
    for module in (calculator, inputs, results, ruleset, tables, words):
        names = vars(module) | names
    exec(
        re.search(r"```python\n(.*?)```", (DOCS / "systems.md").read_text(encoding="utf-8"), re.DOTALL)[1],
        names,
    )
    assert names["WADE"].answer(names["WadeInput"](feet=3)).sentence == "You keep your feet 50% of the time."


def test_every_link_in_the_docs_leads_somewhere():
    for page in [DOCS.parent / "README.md", *DOCS.glob("*.md")]:
        for path, heading in re.findall(r"\]\(([\w./-]*)#?([\w-]*)\)", page.read_text(encoding="utf-8")):
            target = page.parent / path if path else page
            assert target.exists(), (page.name, path)
            if heading:
                headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE)
                assert heading in [heading.lower().replace(" ", "-") for heading in headings], (
                    page.name,
                    heading,
                )
