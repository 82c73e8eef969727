"""The examples in the manual."""

import doctest
import re
import shutil

import lastmove
from games import ROOT


def test_the_manuals_examples(tmp_path, monkeypatch):
    page = ROOT / "docs/python.md"
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    # A closing fence is not a part of the output.
    text = re.sub(r"^```.*", "", page.read_text("utf-8"), flags=re.MULTILINE)
    failed, tried = doctest.DocTestRunner().run(doctest.DocTestParser().get_doctest(text, {}, page.name, str(page), 0))
    assert (failed, tried) == (0, text.count(">>> "))


def test_the_packages_example():
    results = doctest.testmod(lastmove)
    assert results.failed == 0
    assert results.attempted > 0
