import json
import subprocess
import sys

import pytest
from click.testing import CliRunner

from layoutlite.cli import main as layoutlite
from tests.support import CORPUS
from vips.cli import main as vipseg

GAZETTE = str(CORPUS / "pages" / "gazette.html")
COMMANDS = [(layoutlite, "boxes"), (vipseg, "segment")]


def run(program, *arguments, stdin=None):
    return CliRunner().invoke(program, arguments, input=stdin, catch_exceptions=False)


def test_boxes_lists_selected_nodes_with_their_styles():
    result = run(
        layoutlite, "boxes", "-", "--select", "p", "--style", "display,color", "--viewport", "500x400", stdin="<p>a"
    )
    assert result.stdout.splitlines()[1].split(maxsplit=5) == [
        "8", "8", "484", "18", "/html[1]/body[1]/p[1]", "display: block;  color: rgb(0, 0, 0);",
    ]  # fmt: skip


def test_boxes_as_json_says_how_it_was_made():
    document = json.loads(run(layoutlite, "boxes", GAZETTE, "--select", "h1", "--json").stdout)
    assert (document["version"], document["rendering"]["viewport"]) == (1, [1366, 768])
    assert document["nodes"][0]["rect"]["x"] == 123


def test_segment_as_json_has_the_whole_tree():
    document = json.loads(run(vipseg, "segment", GAZETTE, "--json").stdout)
    root = document["root"]
    assert root.keys() >= {"id", "doc", "rect", "text", "xpaths", "separators", "children"}
    assert len(root["separators"]) == len(root["children"]) - 1 > 0


@pytest.mark.parametrize(("program", "command"), COMMANDS)
@pytest.mark.parametrize(("content", "cause"), [(None, "No such file"), (b"", "empty"), (b"%PDF-1.7\n\0\1\2", "PDF")])
def test_a_file_that_is_no_page_gets_one_line(tmp_path, program, command, content, cause):
    path = tmp_path / "page.html"
    if content is not None:
        path.write_bytes(content)
    result = run(program, command, str(path))
    assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (1, "", 1)
    assert cause in result.stderr
    assert "page.html" in result.stderr


@pytest.mark.parametrize(
    "option", [("--select", "p["), ("--style", "colour"), ("--viewport", "wide"), ("--limit", "x=1")]
)
def test_a_bad_option_is_named(option):
    result = run(layoutlite, "boxes", GAZETTE, *option)
    assert result.exit_code == 2
    assert option[0] in result.stderr


def test_a_missing_resource_is_a_note():
    result = run(vipseg, "segment", "-", stdin="<link rel=stylesheet href=a.css><p>a")
    assert result.exit_code == 0
    assert result.stderr.startswith("note: missing-stylesheet")


@pytest.mark.parametrize(("program", "command"), COMMANDS)
def test_a_page_cannot_steer_the_terminal(program, command):
    assert "\x9b" not in run(program, command, "-", stdin="<meta charset=utf-8><p>a\x9b2Jb".encode()).stdout


def test_help_imports_no_engine():
    code = "import sys, layoutlite.cli, vips.cli; print(*[m for m in sys.modules if m.startswith('layoutlite.')])"
    modules = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert "layoutlite.cli" in modules
    assert not {f"layoutlite.{name}" for name in ("css", "dom", "geometry", "layout", "text")} & set(modules)
