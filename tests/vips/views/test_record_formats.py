"""Records as XML, HTML, JSON and Dublin Core, and the command that writes them."""

import json

import pytest
from click.testing import CliRunner
from lxml import etree, html

import layoutlite
import vips
from tests.support import CORPUS
from vips.cli import main

SITES = CORPUS / "sites"
TITLE = "</bdi><script>a && b</script> ]]> {@url} \x01\x1b\x9b\uffff"


@pytest.fixture(scope="module")
def records():
    awkward = layoutlite.render(f"<title>{TITLE}</title>", 'https://a.test/%00"><b>')
    return [*vips.site_records(SITES), vips.page_record(awkward)]


def run(*arguments):
    return CliRunner().invoke(main, ["record", *map(str, arguments)])


def test_the_html_is_what_libxslt_makes_of_the_xml_and_its_sheet(records):
    def outline(text):
        body = html.fromstring(text).body
        return [
            (node.tag, dict(node.attrib), (node.text or "").strip(), (node.tail or "").strip()) for node in body.iter()
        ]

    transform = etree.XSLT(etree.fromstring(vips.records_sheet().encode()))
    theirs = str(transform(etree.fromstring(vips.records_xml(records).encode())))
    assert outline(vips.records_html(records)) == outline(theirs)


def test_each_record_has_its_own_direction_and_labels(records):
    sections = html.fromstring(vips.records_html(records[:2])).findall(".//section")
    assert [(section.get("dir"), section.findtext(".//th")) for section in sections] == [
        ("ltr", "URL"),
        ("rtl", "الرابط"),
    ]


def test_text_stays_text(records):
    shown = TITLE[:-4] + "\ufffd" * 4
    assert etree.fromstring(vips.records_xml(records[2:]).encode()).findtext(".//field[@name='title']//value") == shown
    assert etree.fromstring(vips.records_dublin_core(records[2:]).encode()).findtext(".//{*}title") == shown
    page = html.fromstring(vips.records_html(records[2:]))
    assert (page.findtext(".//h1/bdi"), page.xpath("//script | //b")) == (shown, [])


def test_dublin_core():
    root = etree.fromstring(run(SITES / "millbrook.example", "--format", "dc", "--date", "2024-05-01").stdout_bytes)
    values = {etree.QName(node).localname: node.text for node in root.iter("{http://purl.org/dc/elements/1.1/}*")}
    assert (values["identifier"], values["date"][:10], values["language"]) == (
        "http://millbrook.example/",
        "2024-05-01",
        "en",
    )


def test_xml_gets_its_sheet_beside_it_unless_one_is_there(tmp_path):
    run(SITES, "-o", tmp_path / "sites.xml")
    assert len(etree.parse(tmp_path / "sites.xml").getroot()) == 2
    assert (tmp_path / "records.xsl").read_bytes() == run("--sheet").stdout_bytes
    (tmp_path / "records.xsl").write_text("mine")
    run(SITES, "-o", tmp_path / "sites.xml")
    assert (tmp_path / "records.xsl").read_text() == "mine"


def test_the_output_s_name_chooses_the_format(tmp_path):
    run(SITES / "millbrook.example", "--pages", 1, "-o", tmp_path / "sites.json")
    (record,) = json.loads((tmp_path / "sites.json").read_bytes())["records"]
    assert (len(record["fields"]), len(record["pages"]), record["settings"]["most_pages"]) == (11, 1, 1)


@pytest.mark.parametrize(
    "arguments", [("--base-url", "http://a.test"), ("--markers", "absent.toml"), ("--limit", "html_bytes=1")]
)
def test_errors_end_in_one_line(arguments):
    result = run(SITES, *arguments)
    assert (result.exit_code, result.stderr.splitlines()[-1][:6]) == (1, "Error:")
