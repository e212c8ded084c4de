import os

import pytest

from layoutlite.diagnostics import Diagnostics
from layoutlite.errors import InputError, LimitError
from layoutlite.limits import Limits
from layoutlite.resources import Loader, resolve_url
from layoutlite.sources import open_page_file, source_from

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs pipes and symbolic links")


class Fetcher:
    def __init__(self, source, base, limits=None):
        self.loader = Loader(source, Diagnostics(), limits or Limits())
        self.base = base

    def __call__(self, reference, kind="stylesheet"):
        resource = self.loader.fetch(resolve_url(self.base, reference), kind)
        return resource and resource.data

    def missing(self):
        return [found.subject for found in self.loader.diagnostics]


def given(resources, url=""):
    return Fetcher(source_from(resources, url), url)


def around(page, root=None):
    resource, source = open_page_file(page, root, Limits())
    return Fetcher(source, resource.url)


@pytest.fixture
def site(tmp_path):
    (tmp_path / "site/pages").mkdir(parents=True)
    for name in ("outside.css", "site/top.css", "site/pages/page.html", "site/pages/near.css"):
        (tmp_path / name).write_text(name.split("/")[-1])
    return tmp_path / "site"


@pytest.mark.parametrize(
    ("reference", "url"),
    [
        (" ../c d.css\n", "https://example.com/c%20d.css"),
        ("\\\\Other.example\\x", "https://other.example/x"),
        ("?q", "https://example.com/a/b?q"),
        ("http://[", ""),
    ],
)
def test_resolve_url(reference, url):
    assert resolve_url("https://example.com/a/b", reference) == url


@pytest.mark.parametrize(
    ("url", "data"),
    [("data:,a%20b#c", b"a b"), ("DATA:text/css;base64,YW\n I", b"ab"), ("data:;base64,Y", None), ("data:a", None)],
)
def test_data_urls(url, data):
    assert given(None)(url) == data


def test_mapping_keys_are_urls_of_the_page():
    fetch = given({"a b.css": "é", "https://cdn.example": b"x"}, "https://example.com/")
    assert [fetch("/a%20b.css?v=2"), fetch("//cdn.example/#top"), fetch("c")] == ["é".encode(), b"x", None]
    assert fetch.missing() == ["https://example.com/c"]


def test_function_is_asked_once():
    asked = []
    fetch = given(asked.append)
    assert (fetch("a.css"), fetch("/a.css#b")) == (None, None)
    assert asked == fetch.missing() == ["/a.css"]


def test_mounted_folder_holds(site):
    fetch = given({"/static": site})
    assert fetch("/static/pages/near.css") == b"near.css"
    assert (fetch("/static/../outside.css"), fetch("/static/..%2Foutside.css")) == (None, None)


def test_page_from_a_string_reads_no_file(site):
    fetch = given(None, (site / "pages/page.html").as_uri())
    assert (fetch("near.css"), fetch((site / "top.css").as_uri())) == (None, None)


def test_page_from_a_file_follows_relative_references_only(site):
    fetch, top = around(site / "pages/page.html"), site / "top.css"
    assert (fetch("near.css?v=1"), fetch("../../outside.css")) == (b"near.css", b"outside.css")
    for reference in (top.as_uri(), top.as_posix(), f"//localhost{top.as_posix()}", "fi\nle:near.css", "a%00"):
        assert fetch(reference) is None
    assert fetch.missing()[:2] == [top.as_uri(), top.as_posix()]


def test_base_leads_no_further_than_a_reference(site):
    fetch = around(site / "pages/page.html")
    page = fetch.base
    for base in (site.as_uri(), site.as_posix()):
        fetch.base = resolve_url(page, base + "/")
        assert fetch("top.css") is None


def test_root_serves_absolute_paths_and_confines(site):
    fetch = around(site / "pages/page.html", site)
    assert [fetch("/top.css"), fetch("../top.css"), fetch("../../outside.css")] == [b"top.css", b"top.css", None]


@posix_only
def test_root_holds_against_symbolic_links(site):
    (site / "link.css").symlink_to(site.parent / "outside.css")
    assert around(site / "pages/page.html", site)("/link.css") is None
    with pytest.raises(InputError, match="outside the root"):
        around(site / "link.css", site)


@posix_only
def test_pipes_are_not_opened(site):
    os.mkfifo(site / "pipe")
    assert around(site / "pages/page.html")("../pipe") is None
    with pytest.raises(InputError, match="Not a regular file"):
        around(site / "pipe")


def test_frame_shows_only_pages(site):
    fetch = around(site / "pages/page.html")
    assert (fetch("page.html", "frame"), fetch("near.css", "frame")) == (b"page.html", None)


def test_awkward_names(tmp_path):
    folder = tmp_path / "100% #1 صفحة"
    folder.mkdir()
    for name in ("a #2.html", "نمط 1%.css"):
        (folder / name).write_text("x")
    fetch = around(folder / "a #2.html")
    assert (fetch("نمط 1%25.css"), fetch("no such.css")) == (b"x", None)
    assert fetch.missing()[0].endswith("100% #1 صفحة/no such.css")


@pytest.mark.parametrize(("name", "cause"), [("absent.html", "absent.html: "), ("pages", "Is a directory")])
def test_unreadable_page(site, name, cause):
    with pytest.raises(InputError, match=cause):
        around(site / name)


def test_limit_on_a_resource():
    with pytest.raises(LimitError, match="resource_bytes"):
        Fetcher(source_from({"a": b"x" * 11}), "", Limits(resource_bytes=10))("a")
