import vips
from tests.browser.markup import MARKUP, PAGE, assert_inert
from tests.support import CORPUS, render_body

PHONE = 360


def test_main_content_comes_first_and_navigation_unfolds(show, vipseg):
    tab = show(vipseg("reflow", CORPUS / "pages/gazette.html"), PHONE)
    assert tab.locator("main h1").bounding_box()["y"] < 400
    assert tab.evaluate("document.images[0].naturalWidth") == 340
    sport = tab.locator("a[href='/sport']")
    assert not sport.is_visible()
    tab.click("summary:has-text('Header')")
    assert sport.is_visible()


def test_the_contents_lead_into_a_folded_section_by_keyboard(show, vipseg):
    tab = show(vipseg("reflow", CORPUS / "pages/gazette.html"), PHONE)
    tab.evaluate("document.querySelector('header details').open = true")
    tab.press("a[href='#footer']", "Enter")
    notice = tab.get_by_text("All rights reserved")
    notice.wait_for()
    assert 0 <= notice.bounding_box()["y"] < 768


def test_nothing_is_wider_than_the_screen(show):
    row = f"<tr>{'<td>column' * 30}"
    nested = "<ul><li>item" * 40
    page = render_body(f"<p>{'w' * 300}</p><pre>{'code ' * 90}</pre><table>{row * 3}</table>{nested}")
    tab = show(vips.reflow(page), PHONE)
    tab.evaluate("document.querySelectorAll('details').forEach((details) => details.open = true)")
    assert tab.evaluate("document.documentElement.scrollWidth") <= PHONE


def test_right_to_left_text_starts_at_the_right(show):
    tab = show(vips.reflow(render_body("<p dir=rtl><b>مرحبا</b> بكم في موقع الطاحونة القديمة</p>")), PHONE)
    assert tab.locator("b").bounding_box()["x"] > PHONE / 2


def test_markup_stays_text(show, vipseg, tmp_path):
    (tmp_path / "page.html").write_text(PAGE, encoding="utf-8")
    tab = show(vipseg("reflow", tmp_path / "page.html"), PHONE)
    assert tab.title() == tab.text_content("h1") == tab.text_content("pre") == MARKUP
    assert tab.get_attribute("img", "alt") == MARKUP
    assert tab.locator("a:not([href^='#'])").all_text_contents() == ["six"]
    assert_inert(tab)
