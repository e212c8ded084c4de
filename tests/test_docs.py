"""The examples in the manual run, and print what the manual says.

A `python` block runs after those before it on its page, and must print what the comments on its `print` lines say.
In a `console` block each `$ layoutlite` or `$ vipseg` command must print the lines below it, where `...` stands for
anything. Blocks in other languages, such as `sh`, are not run.
"""

import doctest
import re
import shlex

import pytest
from click.testing import CliRunner

import layoutlite.cli
import vips.cli
from tests.support import CORPUS

ROOT = CORPUS.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
PROGRAMS = {"layoutlite": layoutlite.cli.main, "vipseg": vips.cli.main}


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(encoding="utf-8"), re.DOTALL | re.MULTILINE)


def pages_with(language):
    return pytest.mark.parametrize(
        "page", [page for page in PAGES if blocks(page, language)], ids=lambda page: page.name
    )


def matches(expected, actual):
    return doctest.OutputChecker().check_output(expected, actual, doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE)


@pytest.fixture(autouse=True)
def scratch_folder(tmp_path, monkeypatch):
    (tmp_path / "corpus").symlink_to(CORPUS)
    monkeypatch.chdir(tmp_path)


@pages_with("python")
def test_python_examples(page, capsys):
    names = {"__name__": "example"}
    for code in blocks(page, "python"):
        exec(code, names)
        promised = re.findall(r"^\s*print\(.*\)  # (.*)$", code, re.MULTILINE)
        printed = capsys.readouterr().out
        assert matches("...".join(["", *promised, ""]), printed), printed


@pages_with("console")
def test_command_examples(page):
    for session in blocks(page, "console"):
        for command, expected in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", session, re.MULTILINE):
            program, *arguments = shlex.split(command)
            result = CliRunner().invoke(PROGRAMS[program], arguments, catch_exceptions=False)
            assert matches(expected, result.output), f"$ {command}\n{result.output}"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"```.*?```|`[^`]*`", "", page.read_text(encoding="utf-8"), flags=re.DOTALL)
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", prose)
    assert [target for target in targets if not (page.parent / target).exists()] == []
