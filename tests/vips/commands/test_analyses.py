import csv
import hashlib
import json
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest
from click.testing import CliRunner

import layoutlite
import vips
from tests.support import CORPUS
from vips.cli import main
from vips.views.safe import csv_line

GAZETTE = CORPUS / "pages" / "gazette.html"


def run(*arguments, status=0, stdin=None):
    result = CliRunner().invoke(main, list(map(str, arguments)), stdin, catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result.output if status else result.stdout


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "index.html").write_text("<p>tide tide seal <a href=b/index.html>=SUM(1,2)&#27;[0m</a>")
    (tmp_path / "b").mkdir()
    (tmp_path / "b" / "index.html").write_text("<p>seal <a href='//c.example/?a=1&amp;b=<'>&lt;ferry></a>")
    return tmp_path


@pytest.mark.parametrize("text", ["=1+1", "+1", "-1", "@A1", " =1", "\t=1", "\r\n=1", "＝1"])
def test_a_formula_stays_text(text):
    (cells,) = csv.reader([csv_line([text, -1.5])])
    assert (cells[0][0], cells[1]) == ("'", "-1.5")


def test_links_as_csv(folder):
    rows = csv.DictReader(run("links", folder, "--csv", "--base-url", "https://a.example/x").splitlines())
    assert {(row["page"], row["url"], row["text"]) for row in rows} == {
        ("https://a.example/x/", "https://a.example/x/b/", "'=SUM(1,2)\ufffd[0m"),
        ("https://a.example/x/b/", "https://c.example/?a=1&b=%3C", "<ferry>"),
    }


@pytest.mark.parametrize(
    ("inputs", "base", "paths"),
    [
        (["index.html"], "x/y.php?z", ["x/y.php?z"]),
        (["index.html", "b/index.html"], "x", ["x/", "x/b/"]),
        (["."], "x/index.html?z", ["x/", "x/b/"]),
        (["b"], "", [""]),
    ],
)
def test_links_and_record_give_saved_pages_the_same_addresses(folder, inputs, base, paths):
    arguments = (*[folder / name for name in inputs], "--base-url", f"https://a.example/{base}")
    urls = [json.loads(line)["url"] for line in run("links", *arguments, "--json").splitlines()]
    assert sorted(urls) == [f"https://a.example/{path}" for path in paths]
    assert json.loads(run("record", *arguments, "--format", "json"))["records"][0]["url"] == min(urls)


@pytest.mark.parametrize("path", [CORPUS / "sites", CORPUS / "archives"])
def test_mirrors_and_archives_keep_their_addresses(path):
    assert run("links", path, "--base-url", "https://a.example/") == run("links", path)


def test_a_page_on_standard_input(folder, monkeypatch):
    monkeypatch.chdir(folder)
    (folder / "a.css").write_text("p { display: none }")
    html = "<link rel=stylesheet href=a.css><p>tide me@a.test <a href=b.html>ferry</a>"
    assert "tide" in run("terms", "-", stdin=html)
    assert "https://a.example/x/b.html  ferry" in run("links", "-", "--base-url", "https://a.example/x/", stdin=html)
    assert "<value>me@a.test</value>" in run("record", "-", stdin=html)
    assert "standard input holds one page" in run("walk", "-", stdin=html, status=2)


@pytest.mark.parametrize("command", ["links", "terms", "walk", "record"])
@pytest.mark.parametrize("option", [("--font", "absent.ttf"), ("--limit", "html_bytes=1")])
def test_it_is_an_error_if_no_page_can_be_rendered(command, option):
    assert "Error: " in run(command, GAZETTE, *option, status=1)


def test_links_as_json_and_counts():
    document = json.loads(run("links", GAZETTE, "--json", "--region", "footer"))
    assert (document["format"], document["settings"]["regions"]) == ("vips-links", ["footer"])
    assert [link["url"] for link in document["links"]] == ["/about", "/contact", "/privacy"]
    assert (
        run("links", GAZETTE, "--domains", "--csv", "--base-url", "http://a.example") == "domain,links\na.example,18\n"
    )


def test_graphml_is_well_formed_whatever_a_name_holds():
    name = "<a>&]]>\x00\ud800"
    graph = vips.Graph("pages", {name: True, "b": False}, [vips.Edge(name, "b", 2)])
    root = ElementTree.fromstring(vips.graphml(graph).encode())
    assert [data.text for data in root.findall(".//{*}node/{*}data")] == ["<a>&]]>\ufffd\ufffd", "true", "b", "false"]
    assert root.find(".//{*}edge").attrib == {"source": "n0", "target": "n1"}


def test_a_walk_over_files_without_addresses(folder):
    document = json.loads(run("walk", folder, "--json", "--start", f"file:///{folder.name}/index.html"))
    assert [step["reason"] for step in document["steps"]] == ["start", "gathered"]
    assert document["domains"] == {"c.example": 1}


@pytest.mark.parametrize(
    ("arguments", "library"),
    [
        ("walk --json", "publicsuffixlist"),
        ("links --json", "publicsuffixlist"),
        ("links --domains --json", "publicsuffixlist"),
        ("links --graphml", "publicsuffixlist"),
        ("terms --scheme tf-idf --json", "stopwordsiso"),
        ("record --format json", "stopwordsiso"),
    ],
)
def test_a_result_names_its_libraries_and_added_fonts(arguments, library):
    font = min(Path(layoutlite.__file__).parent.glob("text/fonts/*.ttf"))
    output = run(*arguments.split(), GAZETTE, "--font", font)
    made = json.loads(ElementTree.fromstring(output).findtext(".//{*}data") if "graphml" in arguments else output)
    made = made.get("records", [made])[0]
    assert made["rendering"]["fonts"] == [hashlib.sha256(font.read_bytes()).hexdigest()]
    assert "uharfbuzz" in made["rendering"]["versions"]
    assert library in made["versions"]


def test_idf_is_over_the_whole_input(folder):
    rows = csv.DictReader(run("terms", folder, "--scheme", "tf-idf", "--csv").splitlines())
    weights = {row["term"]: float(row["weight"]) for row in rows}
    assert (weights["tide"], weights["ferry"], weights["seal"]) == (1.386294, 0.693147, 0)


def test_explanations_in_json_and_csv():
    arguments = ("terms", GAZETTE, "--explain", "--region", "main", "--top", 1, "--coefficients", "0,1,1,1")
    explanation = json.loads(run(*arguments, "--json"))["explanations"]["mill"]
    assert explanation["title"] == 0.25
    assert list(explanation["passages"][0]["causes"][0].values())[:3] == ["h1", "font-size", "36px"]
    (row,) = csv.DictReader(run(*arguments, "--csv").splitlines())
    assert row["causes"].startswith("h1 { font-size: 36px }")


@pytest.mark.parametrize(
    "arguments",
    [
        "terms --coefficients 1,2",
        "terms --coefficients 0,0,0,0",
        "terms --language xx",
        "terms --csv --json",
        "links --graph pages --json",
        "links --base-url a.example",
        "record --base-url a.example",
        "links -",
        "batch - -o absent",
        "walk --max-links 0",
    ],
)
def test_wrong_options_are_explained(arguments):
    assert "Error: " in run(*arguments.split(), GAZETTE, status=2)


def test_no_socket_opens_and_no_extra_is_imported():
    program = """
import sys
events = []
sys.addaudithook(lambda event, _: events.append(event) if event.startswith("socket.") else None)
import layoutlite, vips
page = layoutlite.render("<p>图书馆 <a href=http://a.example/>港口</a>")
print(vips.links(page)[0].domain, vips.terms(page).language, events, {"rjieba", "janome", "numpy"} & set(sys.modules))
"""
    result = subprocess.run([sys.executable, "-"], input=program.encode(), capture_output=True, cwd=CORPUS.parent)
    assert result.stdout.decode().strip() == "a.example zh [] set()"
