"""What fills each field of a record, and what must not."""

import pytest

import layoutlite
import vips
from vips.analysis.records.languages import read_languages
from vips.analysis.records.words import sentences_of

STATEMENTS = ("description", "presentation", "objective", "explanation", "offer")


def record_of(body, title="Acme", **arguments):
    page = layoutlite.render(f"<!doctype html><title>{title}</title><main>{body}</main>", "https://acme.test/")
    return vips.page_record(page, **arguments)


def stated(record):
    return [field for field in STATEMENTS if record.values(field)]


@pytest.mark.parametrize(
    ("field", "sentence"),
    [
        ("description", "الموقع الذي بين يديك، يسلط الموقع الضوء على تاريخ المدينة القديمة"),
        ("description", "هذا الموقع الصغير يروي حكايات البحارة في الخليج"),
        ("presentation", "الموقع عبارة عن أرشيف للصحف القديمة"),
        ("presentation", "نحن شركة عائلية لصناعة الصابون البلدي"),
        ("presentation", "تأسست مؤسسة الريان سنة 1990 في عمان"),
        ("objective", "يَهْدِفُ المَوْقِعُ إلى نشر الثقافة العلمية"),
        ("objective", "ويهـــدف الموقع الي نشر الثقافة العلمية"),
        ("objective", "فنسعي الى نشر الثقافة العلمية بين الناس"),
        ("objective", "إن الهدف من الموقع هو نشر الثقافة"),
        ("explanation", "الموقع يتركب من ثلاثة أقسام رئيسية"),
        ("offer", "تقدم شركتنا خدمات النقل البري والبحري"),
        ("offer", "الريان توفر قطع الغيار لكل السيارات"),
        ("offer", "يضع الموقع بين يديك آلاف الكتب النادرة"),
        ("presentation", "We’re a small family business in Leeds."),
        ("presentation", "The Acme is a club for weavers of wool."),
        ("objective", "Our company has long worked here and aims to cut waste."),
        ("offer", "We also supply spare parts for old looms."),
        ("presentation", "L’association est un collectif de jardiniers bénévoles."),
        ("objective", "Notre société a pour but de sauver les haies."),
        ("offer", "Nous vous proposons des ateliers de reliure."),
    ],
)
def test_a_marker_fills_its_field(field, sentence):
    record = record_of(f"<p>{sentence}</p>", "مؤسسة الريان | Association Acme")
    assert stated(record) == [field]
    assert record.values(field) == [sentence]


@pytest.mark.parametrize(
    "body",
    [
        "<p>نحن نحب السفر في فصل الصيف كثيرا</p>",
        "<p>لا نقدم أي ضمان على المنتجات المستعملة</p>",
        "<p>نعلم أن الطريق طويل وشاق على الجميع</p>",
        "<p>تقدم الشركة هاتفا جديدا بشاشة أكبر</p>",
        "<p>قال الوزير: نسعى إلى خفض الأسعار هذا العام</p>",
        "<p>الحارس في الموقع يقدم تقريرا كل يوم</p>",
        "<nav><a href=/a>من نحن</a> <a href=/b>نقدم لكم أفضل الخدمات في المدينة</a></nav>",
        "<a href=/a>About us</a><p>The river rose by two metres in the night and took the old bridge.</p>",
        "<p>Do we offer refunds on sale items?</p>",
        "<p>We provide a better service by using cookies.</p>",
        "<p hidden>We offer the cheapest watches in town.</p>",
        "<div class=testimonial><p>We are a small shop and love their flour.</p></div>",
        "<article><p>We aim to win the cup this year.</p></article><article><p>Rain is due.</p></article>",
        "<h2>What we do</h2><p>We do not work on Sundays at all.</p>",
    ],
)
def test_a_false_match_fills_nothing(body):
    record = record_of(body)
    assert (stated(record), record.values("persons")) == ([], [])


def test_a_heading_gives_its_field_to_the_list_under_it():
    items = ["Teach every child to swim", "Keep the pool open all year"]
    record = record_of(f"<h2>Our goals</h2><ul><li>{items[0]}<li>{items[1]}</ul><p>The pool is closed on Mondays.</p>")
    assert record.values("objective") == items


def test_an_entry_names_its_page_sentence_and_marker():
    (entry,) = record_of("<p>It rains. Write to Post@Acme.test today.</p>").fields["email"]
    assert entry == ("post@acme.test", "https://acme.test/", "Write to Post@Acme.test today.", "write to")


@pytest.mark.parametrize(
    ("text", "address"),
    [
        ("Ann.O’Brien@acme.test", "ann.o'brien@acme.test"),
        ("müller@acme.test", "müller@acme.test"),
        ("'info@acme.test'", "info@acme.test"),
        ("l'info@acme.test", "info@acme.test"),
        ("البريدinfo@acme.test", "info@acme.test"),
    ],
)
def test_an_address_is_taken_whole(text, address):
    assert record_of(text).values("email") == [address]


def test_a_blank_listing_under_a_heading_is_passed():
    sentence = "Keep the pool open all year"
    assert record_of(f"<h2>Our goals</h2><pre>  </pre><p>{sentence}").values("objective") == [sentence]


def test_a_malformed_canonical_link_is_no_address():
    assert vips.page_record(layoutlite.render("<link rel=canonical href='http://[x'><p>Text")).url == ""


def test_addresses_come_from_links_but_not_from_templates():
    hidden = bytes([7, *(byte ^ 7 for byte in b"c@acme.test")]).hex()
    body = f"""<p>you@example.com logo@2x.png</p><a href="mailto:old@theme.test">a@acme.test</a>
        <p><a href="mailto:b%40acme.test?subject=x">Write</a>
        <a href="/cdn-cgi/l/email-protection#{hidden}">Mail</a></p>
        <p>Designed by web@studio.test</p>"""
    assert record_of(body).values("email") == ["a@acme.test", "b@acme.test", "c@acme.test"]


@pytest.mark.parametrize(
    ("footer", "notices"),
    [
        (
            "<a href=/a>Jobs</a> | © 2020 Acme Ltd. All rights reserved. <a href=/t>Terms</a>",
            ["© 2020 Acme Ltd. All rights reserved."],
        ),
        ("<span>©</span> 2020 Acme", ["© 2020 Acme"]),
        ("جميع الحقوق محفوظه للموقع", ["جميع الحقوق محفوظه للموقع"]),
        ("<a href=/c>Copyright policy</a>", []),
        ("<figure><figcaption>© Photo agency</figcaption></figure>", []),
    ],
)
def test_copyright(footer, notices):
    assert record_of(f"<footer>{footer}</footer>").values("copyright") == notices


def test_a_title_that_only_says_home_is_none():
    assert record_of("", "الصفحة الرئيسية").values("title") == []
    assert record_of("", "Home | Acme - Fine looms").values("title") == ["Acme - Fine looms"]


def test_research_fields_are_filled_only_where_several_agree():
    sections = [
        f"<h2>{name}</h2><p>هذه فقرة قصيرة عن {name} وحدها</p>" for name in ("النتائج", "مقدمة", "الفرضية", "الطريقة")
    ]
    assert list(record_of("".join(sections)).fields)[11:] == ["hypothesis", "introduction", "method", "results"]
    assert len(record_of("".join(sections[:3])).fields) == 11


def test_sentences_do_not_end_at_abbreviations():
    assert sentences_of("Ask Dr. Marsh. She knows؟ أسسها د. سمير") == ["Ask Dr. Marsh.", "She knows؟", "أسسها د. سمير"]


def test_arabic_has_over_120_markers_before_inflection():
    arabic = next(read_languages([]))
    assert len({marker for forms in arabic.fields.values() for markers in forms.values() for marker in markers}) > 120


def test_a_file_adds_markers_in_a_shipped_grammar(tmp_path):
    (tmp_path / "more.toml").write_text('extends = "ar"\n[fields.offer]\nverbs = ["يؤجر"]', encoding="utf-8")
    body = "<p>ونؤجر السيارات باليوم أو بالشهر</p>"
    assert stated(record_of(body)) == []
    assert stated(record_of(body, markers=vips.Markers(tmp_path / "more.toml"))) == ["offer"]


@pytest.mark.parametrize(
    "text",
    [
        "= nonsense",
        "[fields.ofer]",
        "[fields.offer]\nphrases = 'we lend'",
        "[fields.offer]\nphrases = ['…']",
        "[fields.offer]\nphrases = ['{us} lend']",
        "[fields.offer]\nverbs = ['lend']",
        "[grammar]\nverb = [['(', '']]",
        "extends = 'xx'",
    ],
)
def test_a_malformed_file_is_named(tmp_path, text):
    (tmp_path / "bad.toml").write_text(text, encoding="utf-8")
    with pytest.raises(layoutlite.InputError, match=r"bad\.toml"):
        vips.Markers(tmp_path / "bad.toml")
