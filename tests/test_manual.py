"""The examples in the README, the manual and the docstrings run, and print what they show."""

import doctest
import importlib
import pkgutil
import re
import shlex
from pathlib import Path

import pytest

import badugi

ROOT = Path(__file__).resolve().parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.M | re.S)


def pages_with(language):
    return [pytest.param(page, id=page.name) for page in PAGES if blocks(page, language)]


@pytest.mark.parametrize("page", pages_with("pycon"))
def test_python_examples(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = "\n".join(blocks(page, "pycon"))
    examples = doctest.DocTestParser().get_doctest(text, {}, page.name, str(page), 0)
    failed, attempted = doctest.DocTestRunner(optionflags=FLAGS).run(examples)
    assert attempted
    assert not failed


@pytest.mark.parametrize("page", pages_with("console"))
def test_command_examples(page, cli):
    """In a `console` block, each `$ badugi` line is followed by its output."""
    for block in blocks(page, "console"):
        for command, shown in re.findall(r"^\$ (.*)\n((?:[^$].*\n|\n)*)", block, re.M):
            program, *words = shlex.split(command)
            assert program == "badugi"
            done = cli(*words)
            printed = done.stdout + done.stderr
            assert doctest.OutputChecker().check_output(shown, printed, FLAGS), printed


def test_docstring_examples():
    names = [module.name for module in pkgutil.walk_packages(badugi.__path__, "badugi.")]
    modules = [badugi, *map(importlib.import_module, names)]
    results = [doctest.testmod(module, optionflags=FLAGS) for module in modules]
    assert sum(result.attempted for result in results) > 10
    assert not any(result.failed for result in results)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
