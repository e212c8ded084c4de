import gzip

import pytest

from layoutlite.diagnostics import Diagnostics
from layoutlite.errors import InputError, LimitError
from tests.dom.trees import parse

ARABIC = "مرحبا بكم في موقعنا، حيث تجدون آخر الأخبار والمقالات كل يوم"
TEXTS = {
    "utf-8": ARABIC,
    "utf-16": ARABIC,
    "utf-16-be": ARABIC,
    "windows-1252": "Le café de la gare est fermé à cause des fêtes d’été",
    "windows-1256": ARABIC,
    "shift_jis": "今日は天気がよいので、公園まで散歩に出かけました。",
    "gbk": "今天天气很好，我们一起去公园散步，然后回家吃饭。",
}


@pytest.mark.parametrize("is_declared", [True, False])
@pytest.mark.parametrize("encoding", TEXTS)
def test_text_survives_its_encoding(encoding, is_declared):
    meta = f"<meta charset={encoding}>" if is_declared else ""
    assert parse(f"{meta}<p>{TEXTS[encoding]}".encode(encoding)).nodes[-1].data == TEXTS[encoding]


@pytest.mark.parametrize(
    ("data", "content_type", "encoding"),
    [
        (b"\xef\xbb\xbf<meta charset=gbk>", "text/html; charset=koi8-r", "UTF-8"),
        (b"<meta charset=gbk>", "text/html; charset=koi8-r", "KOI8-R"),
        (b"<meta charset=latin1>", "text/html; charset=nonsense", "windows-1252"),
        (b'<?xml version="1.0" encoding="shift_jis"?><meta charset=gbk>', "", "GBK"),
        (b'<?xml version="1.0" encoding="shift_jis"?><p>', "", "Shift_JIS"),
    ],
)
def test_order_of_declarations(data, content_type, encoding):
    assert parse(data, content_type=content_type).encoding == encoding


@pytest.mark.parametrize(
    ("declared", "actual", "text"), [("latin1", "utf-8", "Ã©"), ("utf-8", "latin1", "\ufffd"), ("utf-8", "utf-8", "é")]
)
def test_a_false_declaration_wins_and_is_reported(declared, actual, text):
    diagnostics = Diagnostics()
    assert parse(f"<meta charset={declared}>é".encode(actual), diagnostics=diagnostics).nodes[-1].data == text
    assert [found.kind for found in diagnostics] == ["wrong-encoding"] * (declared != actual)


@pytest.mark.parametrize(
    ("data", "cause"),
    [(b"\x89PNG\r\n\x1a\n", "image"), (b"%PDF-1.7", "PDF"), (b"PK\x03\x04", "archive"), (bytes(range(256)), "binary")],
)
def test_other_formats_are_refused(data, cause):
    with pytest.raises(InputError, match=cause):
        parse(data)


def test_gzip_is_undone_as_far_as_it_goes():
    assert parse(gzip.compress(b"<p>hello")[:-8]).nodes[-1].data == "hello"


def test_limit_holds_after_decompression():
    with pytest.raises(LimitError, match="html_bytes"):
        parse(gzip.compress(b" " * 10_000), html_bytes=1000)
