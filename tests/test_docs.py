"""The manual's examples, run as they are printed.

A page is run top to bottom in an empty folder that holds a copy of `examples/`:

- a block with `title="NAME"` after its language is saved as that file;
- in a `console` block each `$` line goes to the shell, and must print what follows it,
  where `...` stands for anything;
- a `pycon` block is a doctest.
"""

import doctest
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md")), *sorted(ROOT.glob("proofs/*.md"))]
BLOCK = re.compile(r'^```(\w+)(?: title="([^"]+)")?\n(.*?)^```$', re.MULTILINE | re.DOTALL)
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def name_of(page):
    return page.relative_to(ROOT).as_posix()


def run_console(block):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    for example in re.split(r"^\$ ", block, flags=re.MULTILINE)[1:]:
        command, _, expected = example.partition("\n")
        if command.startswith("g++") and not shutil.which("g++"):
            pytest.skip("this page's example needs g++")
        printed = subprocess.run(
            command,
            shell=True,
            env={**os.environ, "PATH": path},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
        ).stdout
        assert doctest.OutputChecker().check_output(expected, printed, FLAGS), (
            f"$ {command}\n{printed}\nbut the page says:\n{expected}"
        )


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_examples_print_what_the_page_says(page, tmp_path, monkeypatch):
    if (ROOT / "examples").exists():
        shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    names = {}
    for language, title, body in BLOCK.findall(page.read_text(encoding="utf-8")):
        if title:
            Path(title).parent.mkdir(parents=True, exist_ok=True)
            Path(title).write_text(body, encoding="utf-8")
        elif language == "console":
            run_console(body)
        elif language == "pycon":
            test = doctest.DocTestParser().get_doctest(body, names, page.name, str(page), 0)
            assert not doctest.DocTestRunner(optionflags=FLAGS).run(test, clear_globs=False).failed
            names = test.globs


def prose_of(page):
    return BLOCK.sub("", page.read_text(encoding="utf-8"))


def links_of(page):
    """Each link within the project, as its file and its anchor, which may be empty."""
    for name, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose_of(page)):
        yield (page.parent / (name or page.name)).resolve(), anchor


def anchors_of(page):
    """GitHub's anchors: a heading in lower case, without punctuation, with hyphens for spaces."""
    headings = re.findall(r"^#+ (.+)", prose_of(page), flags=re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def broken_links(page):
    return [
        (target.name, anchor)
        for target, anchor in links_of(page)
        if not target.exists() or (anchor and anchor not in anchors_of(target))
    ]


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_links_lead_somewhere(page):
    assert broken_links(page) == []


def test_a_missing_file_or_heading_is_a_broken_link(tmp_path):
    (tmp_path / "other.md").write_text("## `solve` and Gambit's .nfg\n```sh\n# comment\n```\n")
    (page := tmp_path / "page.md").write_text(
        "# Top\n[a](#top) [b](other.md) [c](other.md#solve-and-gambits-nfg)\n"
        "[d](gone.md) [e](#gone) [f](other.md#top) [g](other.md#comment)\n"
    )
    assert broken_links(page) == [
        ("gone.md", ""),
        ("page.md", "gone"),
        ("other.md", "top"),
        ("other.md", "comment"),
    ]


def test_the_readme_leads_to_every_page_of_the_manual():
    linked = {target for target, _ in links_of(ROOT / "README.md")}
    assert [
        name_of(page) for page in ROOT.glob("docs/**/*.md") if page.resolve() not in linked
    ] == []
