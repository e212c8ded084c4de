import sys

import pytest

from layoutlite import LayoutliteError
from vips.analysis.language import unspaced
from vips.analysis.language.arabic import fold_arabic
from vips.analysis.language.detection import detect_language
from vips.analysis.language.words import Analyser

SENTENCES = {
    "en": "The ferry leaves the harbour when the tide is high, and it comes back at night.",
    "es": "El barco sale del puerto cuando la marea está alta, y vuelve por la noche.",
    "fr": "Le bateau quitte le port quand la marée est haute, et il revient dans la nuit.",
    "de": "Die Fähre verlässt den Hafen, wenn die Flut kommt, und sie kehrt am Abend zurück.",
    "pt": "O barco sai do porto quando a maré está alta, e não volta até à noite.",
    "it": "La barca lascia il porto quando la marea è alta, e non torna che di notte.",
    "ar": "تغادر السفينة الميناء عندما يرتفع المد، ثم تعود إلى الرصيف في الليل.",
    "fa": "کشتی وقتی آب بالا است از بندر می رود و شب را در دریا است.",
    "ru": "Паром уходит из гавани, когда вода высокая, и он возвращается только ночью.",
    "zh": "渡轮在涨潮的时候离开港口，晚上回来。 WiFi",
    "ja": "フェリーは満潮のときに港を出て、夜に戻ります。",
    "ko": "여객선은 만조 때 항구를 떠납니다.",
    "und": "12:30 — 14:45",
}


def terms_of(text, language, *tokenisers):
    return [term for _, term in Analyser(language, tokenisers).terms(text)]


@pytest.mark.parametrize("language", SENTENCES)
def test_the_text_decides_the_language_whatever_is_declared(language):
    assert detect_language(SENTENCES[language], "nl") == language


def test_the_declared_language_breaks_a_tie():
    assert detect_language("Regatta 2024") == "en"
    assert detect_language("Regatta 2024", "IT-ch") == "it"


def test_arabic_is_folded():
    assert fold_arabic("إِلَى الـــمَوْقِعِ، آمل") == "الي الموقع، امل"


@pytest.mark.parametrize(
    ("language", "text", "expected"),
    [
        ("en", "The Miller’s wheel doesn't turn: 42 x mp3, sea-wall", "miller wheel mp3 sea wall"),
        ("en", "ﬁsh and ＦＩＳＨ in the world", "fish fish world"),
        ("es", "¿Dónde están los NIÑOS y las cigu\u0308eñas?", "niños cigüeñas"),
        ("fr", "L’eau qu'il verse jusqu'au cœur d'Orléans aujourd'hui", "eau verse cœur orléans"),
        ("ar", "المَكتبة وفي بالمكتبة، للمكتبـــة إلى the ١٢٣", "مكتبة مكتبة مكتبة"),
        ("zh", "我们的图书馆，iPhone手机", "图书 书馆 iphone 手机"),
        ("ja", "これは東京のコンピューターと図書館と港です", "東京 コンピューター 図書 書館 港"),
    ],
)
def test_words(language, text, expected):
    assert terms_of(text, language) == expected.split()


def test_tokenisers_are_used_for_their_own_language_only():
    pytest.importorskip("rjieba")
    assert terms_of("我们的图书馆", "zh", "jieba") == ["图书馆"]
    assert terms_of("図書館", "ja", "jieba") == ["図書", "書館"]


def test_japanese_by_dictionary():
    pytest.importorskip("janome")
    assert terms_of("これは図書館のさくらです", "ja", "janome") == ["図書館", "さくら"]


def test_a_missing_tokeniser_names_its_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "rjieba", None)
    unspaced._jieba.cache_clear()
    with pytest.raises(LayoutliteError, match=r'pip install ".\[chinese\]"'):
        Analyser("en", ["jieba"])
