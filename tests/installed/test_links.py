"""Every relative link of every page leads to a file, and to a heading if it names one."""

import re
from collections import Counter

import pytest
from manual import PAGES, ROOT, name_of

FENCED = re.compile(r"^( *)```.*?^\1```$", re.MULTILINE | re.DOTALL)


def prose_of(page):
    return FENCED.sub("", page.read_text())


def anchors_of(page):
    """As GitHub names them."""
    headings = re.findall(r"^#+ (.*)", prose_of(page), re.MULTILINE)
    counts = Counter(re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings)
    return {f"{name}-{repeat}" if repeat else name for name, count in counts.items() for repeat in range(count)}


def links_of(page):
    links = re.findall(r"\]\(([^)\s]+)\)", re.sub(r"`[^`]*`", "", prose_of(page)))
    for link in links:
        if not re.match(r"\w+:", link):
            path, _, anchor = link.partition("#")
            yield link, (page.parent / path).resolve() if path else page, anchor


def broken_links_of(page):
    return [
        link
        for link, target, anchor in links_of(page)
        if not target.exists() or (anchor and anchor not in anchors_of(target))
    ]


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_the_links_of_a_page_resolve(page):
    assert broken_links_of(page) == []


def test_a_missing_file_or_heading_is_noticed(tmp_path):
    (tmp_path / "b.md").write_text("# B\n\n## It's `here`\n\n```sh\n# Comment\n```\n")
    page = tmp_path / "a.md"
    page.write_text("# A\n[1](#a) [2](b.md#its-here) [3](b.md#comment) ![4](c.png) [5](#b) `[6](code)`\n")
    assert broken_links_of(page) == ["b.md#comment", "c.png", "#b"]


def test_every_page_can_be_reached_from_the_readme():
    reached = [ROOT / "README.md"]
    for page in reached:
        reached += {target for _, target, _ in links_of(page) if target in PAGES} - set(reached)
    assert set(reached) == set(PAGES)
