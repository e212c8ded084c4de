from html5lib._tokenizer import HTMLTokenizer
from html5lib.constants import tokenTypes
from hypothesis import given, settings
from hypothesis import strategies as st

from layoutlite.dom.scanner import Scanner

PIECES = [
    *"<>/=\"' \r\n-!?&;#aB1é",
    *["<a", "</a", "<a b=", "<!--", "-->", "--!>", "<!doctype", "<![CDATA[", "<script>", "</script>", "</SCRIPT "],
    *["&amp", "&not", "&notin", "&#", "&#x", "&#128", "&#xD800", "&#0", "&#99999999999"],
]


class Recorder:
    def __init__(self, scanner=None):
        self.tokens = []
        self.scanner = scanner

    def text(self, data):
        if self.tokens and isinstance(self.tokens[-1], str):
            self.tokens[-1] += data
        elif data:
            self.tokens.append(data)

    def start_tag(self, name, attributes, self_closing):
        self.tokens.append((name, attributes, self_closing))
        if name == "script" and self.scanner:
            self.text(self.scanner.take_raw_text(name))

    def end_tag(self, name):
        if name != "script":
            self.tokens.append((name,))

    def comment(self):
        self.tokens.append(("#comment",))

    def doctype(self, source):
        self.tokens.append(("#doctype",))

    def allows_cdata(self):
        return False


def html5lib_tokens(source):
    recorder, tokenizer = Recorder(), HTMLTokenizer(source)
    for token in tokenizer:
        if token["type"] in (tokenTypes["Characters"], tokenTypes["SpaceCharacters"]):
            recorder.text(token["data"])
        elif token["type"] == tokenTypes["StartTag"]:
            recorder.start_tag(token["name"], token["data"], token["selfClosing"])
            if token["name"] == "script":
                tokenizer.state = tokenizer.scriptDataState
        elif token["type"] == tokenTypes["EndTag"]:
            recorder.end_tag(token["name"])
        elif token["type"] == tokenTypes["Comment"]:
            recorder.comment()
        elif token["type"] == tokenTypes["Doctype"]:
            recorder.doctype("")
    return recorder.tokens


@settings(max_examples=500)
@given(st.lists(st.sampled_from(PIECES), max_size=20).map("".join))
def test_tokens_are_those_of_html5lib(source):
    scanner = Scanner(source)
    recorder = Recorder(scanner)
    scanner.run(recorder)
    assert recorder.tokens == html5lib_tokens(source)
