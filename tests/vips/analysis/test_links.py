from typing import get_args

import pytest

import layoutlite
import vips
from tests.support import CORPUS, render_body
from vips.analysis.choices import REGIONS, ROLES
from vips.analysis.features import Role
from vips.analysis.links.domains import registrable_domain
from vips.analysis.regions import Region

URL = "https://a.example/news/today"


def links_of(html, url=URL):
    return vips.links(render_body(html, url=url))


def mirror(folder, pages):
    """A folder as wget makes it, from each page's path and the targets of its links."""
    for path, targets in pages.items():
        file = folder / path
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text("<!doctype html>" + "".join(f"<p><a href='{target}'>link</a>" for target in targets.split()))
    return layoutlite.open_archive(folder)


@pytest.mark.parametrize(
    ("href", "expected"),
    [
        ("../about#team", "https://a.example/about"),
        ("?page=2&utm_source=x", f"{URL}?page=2"),
        ("//B.example", "https://b.example/"),
        (" HTTP://me:pw@b.example.:80/%7euser/%d8%b9?", "http://b.example/~user/%D8%B9"),
        ("http://bücher.example:81/ü;jsessionid=1", "http://xn--bcher-kva.example:81/%C3%BC"),
        ("/view?file=a.pdf", "https://a.example/view?file=a.pdf"),
        ("https://example.zip", "https://example.zip/"),
        *[(href, None) for href in ("", "#top", "mailto:a@b.example", " JavaScript:go()", "tel:1", "data:,a")],
        *[(href, None) for href in ("a.JPG", "/a.pdf?v=1", "ftp://b.example/", "file:///etc/a.html", "http://[")],
    ],
)
def test_links_are_normalised_or_dropped(href, expected):
    assert [link.url for link in links_of(f"<a href='{href}'>a</a>")] == ([expected] if expected else [])


def test_base_downloads_and_a_page_without_an_address():
    assert links_of("<base href=//b.example/x/><a href=y>a</a><a href=z download>b</a>")[-1].url.endswith("/x/y")
    assert [(link.url, link.domain) for link in links_of("<a href=/y>a</a>", None)] == [("/y", None)]


@pytest.mark.parametrize(
    ("host", "domain"),
    [
        ("news.bbc.co.uk", "bbc.co.uk"),
        ("a.b.github.io", "b.github.io"),
        ("www.a.example:8080", "a.example"),
        ("co.uk", "co.uk"),
        ("192.0.2.1", "192.0.2.1"),
        ("[2001:db8::1]:80", "[2001:db8::1]"),
    ],
)
def test_registrable_domains(host, domain):
    assert registrable_domain(f"http://{host}/a.b") == domain


def test_a_citation_is_told_from_a_footer_link():
    page = layoutlite.render_file(CORPUS / "pages" / "gazette.html", url=URL)
    places = {link.text: (link.role, link.region) for link in vips.links(page)}
    assert places["tide table"] == ("information", "main")
    assert places["Privacy"] == ("navigation", "footer")
    (citation,) = vips.links(page, roles="information", regions="main")
    assert citation.rect == page.select("[href='/tides']")[0].rect
    assert (*get_args(Region), "overlay") == REGIONS
    assert set(ROLES) == set(get_args(Role))


def test_links_without_visible_text():
    hidden, image, icon, floated, area = links_of(
        "<p>Text <a href=a hidden>Menu<style>b {}</style></a><a href=b><img alt=Logo width=20 height=20></a>"
        "<a href=c aria-label=Feed style='display: inline-block; width: 9px; height: 9px'></a>"
        "<div><a href=d><span style='float: left; width: 50px'>Float</span></a></div>"
        "<img usemap=#m src=m.png width=80 height=60><map name=m><area href=e alt=North></map>"
    )
    assert [link.text for link in (hidden, image, icon, floated, area)] == ["Menu", "Logo", "Feed", "Float", "North"]
    assert (hidden.rect, hidden.role, hidden.region) == (None, None, None)
    assert all(link.role and link.region for link in (image, icon, floated, area))
    assert (floated.rect.width, area.rect.width) == (50, 80)


def test_domains_are_counted():
    found = links_of("<a href=//c.example>1</a><a href=//x.b.example>2</a><a href=//b.example>3</a><a href=/>4</a>")
    assert vips.count_domains(found) == [("b.example", 2), ("a.example", 1), ("c.example", 1)]


def test_the_graph_of_a_mirror(tmp_path):
    pages = {
        "a.example/index.html": "x/index.html https://www.a.example/x ../b.example/index.html",
        "a.example/x/index.html": "/ ../../b.example/y.html ?p=2",
        "b.example/index.html": "",
    }
    pages = [capture.render() for capture in mirror(tmp_path, pages)]
    graph = vips.link_graph(pages)
    assert graph.edges == [
        ("http://a.example/", "http://a.example/x/", 2),
        ("http://a.example/", "http://b.example/", 1),
        ("http://a.example/x/", "http://a.example/", 1),
        ("http://a.example/x/", "http://a.example/x/?p=2", 1),
        ("http://a.example/x/", "http://b.example/y.html", 1),
    ]
    assert (graph.nodes["http://b.example/"], graph.nodes["http://b.example/y.html"]) == (True, False)
    assert vips.link_graph(pages, "domains").edges == [("a.example", "a.example", 4), ("a.example", "b.example", 2)]


@pytest.fixture
def web(tmp_path):
    pages = {
        "a.example/index.html": "//gone.example/1 //gone.example/2 //gone.example/3 //b.example //c.example "
        "//c.example/lost /1.html /2.html /3.html",
        "b.example/index.html": "//a.example",
        "c.example/index.html": "//a.example //a.example //b.example",
        "unlinked.example/index.html": "",
    }
    return mirror(tmp_path, pages | {f"a.example/{number}.html": "" for number in (1, 2, 3)})


def route(walk):
    return [step.capture.url.removeprefix("http://") for step in walk.steps]


def test_a_walk_goes_to_the_most_linked_new_domain_and_then_to_what_it_gathered(web):
    walk = vips.walk(web, "a.example")
    assert route(walk)[:3] == ["a.example/", "c.example/", "b.example/"]
    assert [step.reason for step in walk.steps] == ["start", "domain", "domain", *["gathered"] * 3]
    assert (walk.end, len(walk.links), walk.domains[0]) == ("exhausted", 10, ("a.example", 4))


def test_the_seed_decides_the_walk(web):
    routes = [tuple(route(vips.walk(web, "a.example", seed=seed))) for seed in (0, 0, 1, 2, 3)]
    assert routes[0] == routes[1]
    assert len(set(routes)) > 1


def test_a_walk_ends_at_its_limits(web):
    by_links, by_attempts = vips.walk(web, "a.example", max_links=4), vips.walk(web, "a.example", max_attempts=2)
    assert (by_links.end, len(by_links.links)) == ("links", 4)
    assert (by_attempts.end, len(by_attempts.steps)) == ("attempts", 2)
    with pytest.raises(layoutlite.InputError, match="no page was captured"):
        vips.walk(web, "gone.example")


def test_a_page_past_a_limit_is_a_failed_attempt(web):
    (step,) = vips.walk(web, "a.example", limits=layoutlite.Limits(html_bytes=10)).steps
    assert "html_bytes" in step.error
