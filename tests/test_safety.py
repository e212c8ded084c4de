"""What a page cannot make the process do, and what it cannot make it spend."""

import gzip
import io
import json
import subprocess
import sys

import pytest
from PIL import Image

import layoutlite
import vips
from layoutlite import LimitError, Limits
from tests.support import CORPUS, render_body

AUDITED_RUN = """
import json, os, sys
events = []
def audit(event, arguments):
    if event.startswith(("socket.", "subprocess.", "os.system", "os.exec", "os.posix_spawn", "os.fork")):
        events.append(event)
    elif event == "open" and ("secret" in str(arguments[0]) or arguments[2] & (os.O_WRONLY | os.O_RDWR)):
        events.append(f"open {arguments[0]}")
sys.addaudithook(audit)
import layoutlite, vips
page = layoutlite.render(sys.stdin.read(), url=sys.argv[1], resources={"a.eps": b"%!PS-Adobe-3.0 EPSF-3.0\\n"})
page.paint()
print(json.dumps([events, [leaf.text for leaf in vips.segment(page).leaves()], vips.main_text(page)]))
"""


def test_a_page_from_a_string_opens_no_socket_program_or_file_and_writes_nothing(tmp_path):
    secret = tmp_path / "secret.html"
    secret.write_text("<p>leaked")
    html = "<p>shown</p><img src=a.eps width=1 height=1>" + "".join(
        f"""<div style="opacity: .5; height: 0; overflow: hidden; background: url('{url}')">
        <link rel=stylesheet href="{url}"><img src="{url}"><iframe src="{url}"></iframe><object data="{url}"></object>
        <style>@import '{url}'; @font-face {{ font-family: a; src: url('{url}') }} p {{ font-family: a }}</style></div>
        <svg width=1 height=1><image href="{url}" width=1 height=1 /><use href="{url}#a" /></svg>"""
        for url in (secret.as_uri(), str(secret), "secret.html", "../secret.html", "http://127.0.0.1:9/secret")
    )
    command = [sys.executable, "-B", "-c", AUDITED_RUN, (tmp_path / "page.html").as_uri()]
    run = subprocess.run(command, input=html, cwd=CORPUS.parent, capture_output=True, text=True, check=True)
    assert json.loads(run.stdout) == [[], ["shown"], "shown"]


@pytest.mark.parametrize(
    ("name", "html", "resources"),
    [
        ("html_bytes", "<p>" + "a" * 2000, None),
        ("html_bytes", gzip.compress(b"<p>" + b"a" * 2000), None),
        ("html_bytes", "<iframe src=a></iframe>" * 3, {"a": "a" * 400}),
        ("css_bytes", f"<style>{'p { color: red }' * 100}</style>", None),
        ("resource_bytes", "<img src=a>", {"a": b"a" * 2000}),
        ("nodes", "<p>a" * 600, None),
        ("generated_characters", "<style>p::before { content: 'ten letters' }</style>" + "<p>" * 100, None),
    ],
    ids=lambda value: value if isinstance(value, str) and value.isidentifier() else "",
)
def test_input_past_a_limit_is_refused_by_its_name(name, html, resources):
    assert layoutlite.render(html, resources=resources).root.rect is not None
    with pytest.raises(LimitError, match=f"{name}=1000"):
        layoutlite.render(html, resources=resources, limits=Limits(**{name: 1000}))


@pytest.mark.parametrize(
    "html",
    [
        "<div style='display: grid; aspect-ratio: 2; padding: 1px'>a" * 100,
        "<div style='display: grid'>" + "".join(f"<p style='grid-area: {n} / 1 / span 300'>" for n in range(1, 300)),
        "<div style='columns: 1000'>" + "<p style='float: left; width: 0; height: 9999px'>" * 100,
    ],
    ids=["ratios", "spans", "columns"],
)
def test_layout_that_outgrows_its_page_is_refused(html):
    limits = Limits(layout_steps=5)
    assert render_body("<div style='display: grid; padding: 1px'>a" * 100, limits=limits).root.rect is not None
    with pytest.raises(LimitError, match="layout_steps=5"):
        render_body(html, limits=limits)


def test_custom_properties_cannot_double_without_end():
    doublings = "".join(f"--a{level + 1}: var(--a{level}) var(--a{level});" for level in range(40))
    page = render_body(f"<p style='--a0: x x; {doublings} width: 9px; font-family: var(--a40)'>a")
    assert page.select("p")[0].rect.width == 9


def test_huge_lengths_are_clamped():
    assert render_body("<p style='width: 1e30px'>a").select("p")[0].rect.width == pytest.approx(2**25, abs=8)


@pytest.mark.parametrize("tag", ["font color=#{:06}", "div"])
def test_thousands_of_unclosed_tags_are_ordinary(tag):
    page = render_body("".join(f"<{tag.format(number)}>a " for number in range(5000)))
    assert sum(leaf.text.count("a") for leaf in vips.segment(page).leaves()) == 5000


def test_a_refused_picture_leaves_the_old_file(tmp_path):
    image = io.BytesIO()
    Image.new("RGB", (50, 50)).save(image, "PNG")
    page = render_body("<img src=a>", resources={"a": image.getvalue()}, limits=Limits(image_pixels=1000))
    (tmp_path / "page.png").write_text("old")
    with pytest.raises(LimitError, match="image_pixels"):
        page.picture().save(tmp_path / "page.png")
    assert (tmp_path / "page.png").read_text() == "old"
