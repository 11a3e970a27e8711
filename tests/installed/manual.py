"""Finds the examples in the README and the manual. docs/internals/testing.md gives the rules."""

import re
import textwrap
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PAGES = sorted(page for pattern in ("*.md", "docs/**/*.md", "gpukit/*.md") for page in ROOT.glob(pattern))

BLOCK = re.compile(
    r"^(?:<!-- (?P<marker>file|not run): (?P<note>[^\n]*?) -->\n+)?"
    r"(?:(?P<indent> *)```(?P<language>\w*)\n(?P<fenced>.*?)^(?P=indent)```$"
    r"|(?<=\n\n)(?P<indented>(?: {4}[^\n]*\n)+))",
    re.MULTILINE | re.DOTALL,
)
COMMAND = re.compile(r"^(?:\$ )?((?:flambeau|mpirun) (?:.*\\\n)*.*)", re.MULTILINE)
# It has [options], a PLACEHOLDER, or a description in a second column.
SYNOPSIS = re.compile(r"\[| [A-Z]+( |$)| {3,}[a-z]")
BUILDS_FLAMBEAU = re.compile(r"^(make\b|pip install|cmake --install|sudo apt|scripts/install-deps).*", re.MULTILINE)


@dataclass(frozen=True)
class Example:
    page: str
    line: int
    language: str
    text: str
    file: str = ""
    not_run: str = ""

    def __str__(self):
        return f"{self.page}:{self.line}"


def name_of(page):
    return page.relative_to(ROOT).as_posix()


def commands_in(page, line, text, not_run):
    for found in COMMAND.finditer(text):
        language = "synopsis" if SYNOPSIS.search(found[1].partition(" #")[0].rstrip()) else "sh"
        yield Example(page, line + text.count("\n", 0, found.start()), language, found[1], not_run=not_run)


def examples_in(path):
    page, content = name_of(path), path.read_text()
    for block in BLOCK.finditer(content):
        line = content.count("\n", 0, block.start("indented" if block["indented"] else "fenced")) + 1
        text = textwrap.dedent(block["indented"] or block["fenced"])
        file, not_run = (block["note"] if block["marker"] == marker else "" for marker in ("file", "not run"))
        if file or block["language"] in ("cpp", "python"):
            yield Example(page, line, block["language"], text, file, not_run)
        elif block["language"] == "sh":
            yield Example(page, line, "sh", BUILDS_FLAMBEAU.sub("", text), not_run=not_run)
        else:
            yield from commands_in(page, line, text, not_run)


EXAMPLES = [each for path in PAGES for each in examples_in(path)]
