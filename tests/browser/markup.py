"""A page whose text and attributes are full of markup. If any of it came alive, an element of class `alive` would."""

from html import escape

MARKUP = (
    "</script></style></title>--><img class=alive src=x.png onerror=alert(1)>\"'><script>alert(2)</script>{{7*7}}<!--"
)
TEXT = escape(MARKUP)
CSS_STRING = "".join(f"\\{ord(character):06x}" for character in MARKUP)

PAGE = f"""<!doctype html>
<html lang="{TEXT}">
<title>{TEXT}</title>
<meta name="description" content="{TEXT}">
<link rel="stylesheet" href="missing.css?{TEXT}">
<style>p {{ font-family: "{CSS_STRING}", serif }} h1[title*='<img class=alive '] {{ color: red }}</style>
<script>alert(3)</script>
<body onload="alert(4)">
<nav>
  <a href="javascript:alert(5)">one</a> <a href=" JaVa&#9;Script:alert(6)">two</a>
  <a href="data:text/html,{TEXT}">three</a> <a href="&#1;javascript:alert(7)">four</a>
  <a href="vbscript:x">five</a> <a href="next.html?{TEXT}">six</a>
</nav>
<h1 id="{TEXT}" class="{TEXT}" title="{TEXT}">{TEXT}</h1>
<p>{TEXT} A paragraph that is long enough to be taken for the main text of this page, as it goes on and on.</p>
<pre>{TEXT}</pre>
<table><tr><td colspan="{TEXT}">{TEXT}<td>b<tr><td>c<td>d</table>
<img src="missing.png?{TEXT}" alt="{TEXT}" width="300" height="60">
<svg width="90" height="90" aria-label="{TEXT}" onload="alert(8)"><circle r="50" fill="teal"/></svg>
<iframe srcdoc="{escape(f"<p>{TEXT}</p><script>alert(9)</script>")}"></iframe>
"""


def assert_inert(tab):
    assert tab.locator(".alive, [onerror], [onload], iframe").count() == 0
    protocols = tab.evaluate("[...document.links].map((link) => link.protocol)")
    assert set(protocols) <= {"file:", "http:", "https:", "mailto:"}
