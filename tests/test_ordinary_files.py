"""The same page gives the same blocks and text, however it was saved."""

import gzip
import os
import re
import subprocess
import sys

import pytest

import layoutlite
import vips
from tests.support import CORPUS

FRENCH = "Voilà une recette très simple, où l'on mélange des œufs, de la crème et du sucre à feu doux."
ARABIC = "تعمل الطاحونة نحو خمس ساعات في كل مد، ويملأ البحر البركة ثم يخرج الماء من تحت العجلة."
JAPANESE = "この水車は潮が引くたびに五時間ほど回ります。海の水が池を満たし、それが車の下を流れていきます。"
CHINESE = "这座磨坊每次退潮时大约工作五个小时。海水先把池塘灌满，然后从水轮下面流出去。"
ENCODED = [
    *[(text, encoding) for text in (FRENCH, ARABIC) for encoding in ("utf-8", "utf-16", "utf-16le")],
    *[(FRENCH, "windows-1252"), (ARABIC, "windows-1256"), (JAPANESE, "shift_jis"), (CHINESE, "gbk")],
]


def page_of(text, head=""):
    return f"""<!DOCTYPE html>
<html xmlns="http://www.w3.org/1999/xhtml"><head>{head}<style>
div {{ background: silver; padding: 20px }}
</style></head>
<body><nav><a href="a">A</a> <a href="b">B</a></nav>
<div><h1>{text[:9]}</h1><p>{text}</p><pre>a
b</pre></div></body></html>"""


def reading(page):
    return [(leaf.rect, leaf.text) for leaf in vips.segment(page).leaves()], vips.main_text(page)


def saved(folder, data, name="page.html"):
    (folder / name).write_bytes(data)
    return reading(layoutlite.render_file(folder / name))


@pytest.mark.parametrize("is_declared", [True, False])
@pytest.mark.parametrize(("text", "encoding"), ENCODED, ids=[encoding for _, encoding in ENCODED])
def test_encodings(tmp_path, text, encoding, is_declared):
    html = page_of(text, f'<meta charset="{encoding}"/>' * is_declared)
    assert saved(tmp_path, html.encode(encoding)) == reading(layoutlite.render(page_of(text)))


@pytest.mark.parametrize(
    ("name", "change"),
    [
        ("crlf.html", lambda data: data.replace(b"\n", b"\r\n")),
        ("UPPER.HTM", lambda data: re.sub(rb"</?\w+", lambda tag: tag[0].upper(), data)),
        ("page.xhtml", lambda data: b'<?xml version="1.0"?>\n' + data),
        ("page.html.gz", gzip.compress),
        ("a b 100% #1 صفحة.html", bytes),
    ],
)
def test_forms_and_names(tmp_path, name, change):
    assert saved(tmp_path, change(page_of(FRENCH).encode()), name) == reading(layoutlite.render(page_of(FRENCH)))


def test_a_frameset_gives_its_frames_content(tmp_path):
    (tmp_path / "menu.html").write_text("<a href=a>Menu</a>")
    (tmp_path / "story.html").write_text("<p>Story")
    leaves, _ = saved(tmp_path, b"<frameset cols='200,*'><frame src=menu.html><frame src=story.html></frameset>")
    assert " ".join(text for _, text in leaves).split() == ["Menu", "Story"]


def vipseg(*arguments, **options):
    return subprocess.Popen(
        [sys.executable, "-m", "vips", *arguments],
        cwd=CORPUS.parent,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        **options,
    )


def test_the_c_locale(tmp_path):
    path = tmp_path / "صفحة.html"
    path.write_text(page_of(ARABIC), encoding="utf-8")
    environment = {**os.environ, "LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    output, errors = vipseg("text", path, env=environment).communicate()
    assert (ARABIC in output.decode(), errors) == (True, b"")


def test_a_closed_pipe_is_quiet():
    with vipseg("segment", CORPUS / "pages" / "gazette.html") as process:
        process.stdout.close()
        assert process.stderr.read() == b""
