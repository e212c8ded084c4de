import pytest

import layoutlite
import vips
from tests.support import CORPUS, render_body

WORDS = ["Home", "News", "Weather", "Letters", "Archive", "About us", "Contact"]
LINKS = [f"<a href=/{number}>{word}</a>" for number, word in enumerate(WORDS)]
MENU = "<ul>" + "".join(f"<li>{link}" for link in LINKS) + "</ul>"
PROSE = "<p>" + "The wheel of the old mill turned again on Saturday, a little after the ebb began. " * 4 + "</p>"
SEARCH = "<form><label>Search <input name=q></label> <button>Go</button></form>"

CASES = {
    "list of links": (MENU, "navigation"),
    "wrapped links": (f"<div style='width: 150px'>{' '.join(LINKS)}</div>", "navigation"),
    "links between bars": (" | ".join(LINKS), "navigation"),
    "links under a heading": (f"<h3>Sections</h3>{MENU}", "navigation"),
    "right-to-left menu": (
        "<div dir=rtl><a href=a>الرئيسية</a> <a href=b>أخبار</a> <a href=c>اتصل بنا</a></div>",
        "navigation",
    ),
    "menu of buttons": (f"<nav>{''.join(f'<button>{word}</button>' for word in WORDS)}</nav>", "navigation"),
    "menu with a search box": (f"<div>{' '.join(LINKS)} <input></div>", "navigation"),
    "menu in a form around the page": (f"<form>{MENU * 8}<input></form>", "navigation"),
    "page numbers": (" ".join(f"<a href=?{number}>{number}</a>" for number in range(1, 6)), "navigation"),
    "menu that a script follows": (f"<nav>{''.join(f'<div>{word}</div>' for word in WORDS)}</nav>", "navigation"),
    "header that unfolds": (f"<header>{'<button aria-expanded=false>Shop</button>' * 4}</header>", "navigation"),
    "search box": (SEARCH, "interaction"),
    "search box with a link": ("<form><input> <input type=submit> <a href=a>Advanced</a></form>", "interaction"),
    "search box in a nav": (f"<nav>{SEARCH}</nav>", "interaction"),
    "sign-in form": (
        "<h2>Sign in</h2><p>Name <input><p>Password <input type=password><p><button>Go</button>",
        "interaction",
    ),
    "ARIA controls": ("<div role=searchbox>Search</div><div role=button>Go</div>", "interaction"),
    "a sentence with a link": ("<p>Look at <a href=a>the tide table</a> before you set out.", "information"),
    "card that can be pressed": (f"<div role=button>{PROSE}</div>", "information"),
    "prose": (PROSE, "information"),
    "prose with links": (
        PROSE.replace("mill", "<a href=a>mill</a>").replace("ebb", "<a href=b>ebb</a>"),
        "information",
    ),
    "prose with a button": (f"{PROSE}<button>Share</button>", "information"),
    "picture": ("<img src=a width=400 height=300>", "information"),
    "linked picture": ("<a href=a><img src=a width=400 height=300></a>", "information"),
    "nothing": ("", "information"),
}


@pytest.mark.parametrize(("html", "role"), CASES.values(), ids=CASES)
def test_role(html, role):
    assert vips.segment(render_body(html)).role == role


def test_a_search_box_is_told_from_the_header_around_it():
    leaves = vips.segment(layoutlite.render_file(CORPUS / "pages" / "gazette.html")).leaves()
    roles = {node: leaf.role for leaf in leaves for outer in leaf.nodes for node in outer.walk()}
    by_name = {node.attributes.get("name") or node.attributes.get("href"): role for node, role in roles.items()}
    assert [by_name[name] for name in ("q", "/news", "/tides")] == ["interaction", "navigation", "information"]
