"""html5lib's parser, brought up to the HTML standard and building our tree.

Its insertion modes do the work, but for templates, foreign content, raw text and the rules in `body_mode`. A mode
returns a token to have it processed again, in the mode that it has switched to.
"""

from typing import Any, Final

from html5lib import constants, html5parser
from html5lib._tokenizer import HTMLTokenizer

from layoutlite.dom.attributes import WHITESPACE, ascii_lower
from layoutlite.dom.body_mode import END_RULES, START_RULES, Attributes, end_ordinary
from layoutlite.dom.construction import TABLE_STRUCTURE, Construction, OpenElement, Token, names
from layoutlite.dom.foreign import child_namespace, holds_html
from layoutlite.dom.scanner import Scanner
from layoutlite.dom.tree import DocumentMode, Element, Text
from layoutlite.limits import Limits

_PHASES: Final[dict[str, Any]] = html5parser.getPhases(False)
_Html5libInBody: Any = _PHASES["inBody"]
_Html5libInHead: Any = _PHASES["inHead"]
_Html5libInTable: Any = _PHASES["inTable"]
_HTML5LIB_END_RULES: Final = frozenset(vars(_Html5libInBody)["endTagHandler"])
_DOCUMENT_MODES: Final[dict[str, DocumentMode]] = {
    "no quirks": "no-quirks",
    "limited quirks": "limited-quirks",
    "quirks": "quirks",
}
_MODE_WITHIN: Final = {
    **dict.fromkeys(("td", "th"), "inCell"),
    **dict.fromkeys(("tbody", "thead", "tfoot"), "inTableBody"),
    "tr": "inRow",
    "caption": "inCaption",
    "colgroup": "inColumnGroup",
    "table": "inTable",
    "head": "inHead",
    "body": "inBody",
}
_TEMPLATE_MODE_FOR: Final = {
    **dict.fromkeys(("caption", "colgroup", "tbody", "tfoot", "thead"), "inTable"),
    **dict.fromkeys(("td", "th"), "inRow"),
    "col": "inColumnGroup",
    "tr": "inTableBody",
}
_HEAD_CONTENT: Final = names("base basefont bgsound link meta noframes script style title")
_RULES_OUT_FRAMESET: Final = names("area br button dd dt embed hr img input keygen li listing pre select wbr")


def parse_html(text: str, limits: Limits) -> tuple[Element, DocumentMode]:
    parser = _Parser(text, limits)
    try:
        return parser.run(), _DOCUMENT_MODES[parser.compatMode]
    finally:
        parser.unlink()


def _doctype_token(source: str) -> object:
    tokenizer: Any = HTMLTokenizer(source)
    *_, token = tokenizer
    tokenizer.state = tokenizer.stream.reportCharacterErrors = None  # methods of their own, and so cycles
    return token


class _InBody(_Html5libInBody):  # type: ignore[misc]
    def processStartTag(self, token: Token) -> Token | None:
        name = token["name"]
        if name in START_RULES:
            self.parser.start_in_body(name, token["data"])
        elif name in ("svg", "math"):
            self.tree.reconstructActiveFormattingElements()
            self.parser.insert_foreign(token)
        elif name == "frameset":
            self._replace_body(token)
        elif name in ("textarea", "plaintext"):
            self._start_raw_text(token)
        else:
            return super().processStartTag(token)  # type: ignore[no-any-return]
        return None

    def processEndTag(self, token: Token) -> Token | None:
        name = token["name"]
        if name in _HTML5LIB_END_RULES and name not in END_RULES:
            return super().processEndTag(token)  # type: ignore[no-any-return]
        END_RULES.get(name, end_ordinary)(self.tree, name)
        return None

    def _replace_body(self, token: Token) -> None:
        if self.parser.framesetOK:
            self.tree.root.children.remove(self.tree.openElements[1].element)
            del self.tree.openElements[1:]
            self.tree.insertElement(token)
            self.parser.phase = self.parser.phases["inFrameset"]

    def _start_raw_text(self, token: Token) -> None:
        if token["name"] == "textarea":
            self.parser.framesetOK = False
            self.parser.scanner.skip_newline()
        else:
            self.tree.close_in_scope("p", "button")
        self.parser.parseRCDataRawtext(token, "")


class _InHead(_Html5libInHead):  # type: ignore[misc]
    def processStartTag(self, token: Token) -> Token | None:
        """html5lib's rules for these two reach into its tokenizer."""
        if token["name"] == "script":
            self.parser.parseRCDataRawtext(token, "")
        elif token["name"] == "meta":
            self.tree.insert_leaf("meta", token["data"])
        else:
            return super().processStartTag(token)  # type: ignore[no-any-return]
        return None


class _InTable(_Html5libInTable):  # type: ignore[misc]
    def processStartTag(self, token: Token) -> Token | None:
        if token["name"] != "table":
            return super().processStartTag(token)  # type: ignore[no-any-return]
        if not self.tree.close_in_scope("table", "table"):
            return None
        self.parser.resetInsertionMode()
        return token


class _InTemplate(_Html5libInBody):  # type: ignore[misc]
    """§13.2.6.4.18: the first tag decides what the template holds."""

    def processStartTag(self, token: Token) -> Token | None:
        if token["name"] in _HEAD_CONTENT:
            return self.parser.phases["inHead"].processStartTag(token)  # type: ignore[no-any-return]
        self.parser.phase = self.parser.phases[_TEMPLATE_MODE_FOR.get(token["name"], "inBody")]
        self.parser.template_modes[-1] = self.parser.phase
        return token

    def processEndTag(self, token: Token) -> None:
        pass


class _Parser:
    """Dispatches tokens, §13.2.6, and is to html5lib's insertion modes what its `HTMLParser` is."""

    scripting = False

    def __init__(self, text: str, limits: Limits) -> None:
        self.scanner = Scanner(text)
        self.tree = Construction(limits)
        classes = {**_PHASES, "inBody": _InBody, "inHead": _InHead, "inTable": _InTable, "inTemplate": _InTemplate}
        self.phases = {name: phase(self, self.tree) for name, phase in classes.items()}
        self.phase = self.phases["initial"]
        self.compatMode = "no quirks"
        self.framesetOK = True
        self.firstStartTag = False
        self.template_modes: list[Any] = []
        self._outer_forms: list[OpenElement | None] = []
        self._flow_modes = self._modes("inBody inCell inCaption")
        self._table_modes = self._modes("inTable inTableBody inRow")
        self._after_body_modes = self._modes("afterBody afterAfterBody")
        self._template_parents = (
            self._flow_modes | self._table_modes | self._modes("inHead afterHead inColumnGroup inTemplate")
        )

    def _modes(self, mode_names: str) -> set[Any]:
        return {self.phases[name] for name in mode_names.split()}

    def run(self) -> Element:
        self.scanner.run(self)
        while self.template_modes:
            self._close_template()
        while self.phase.processEOF():
            pass
        return self.tree.finish()

    def unlink(self) -> None:
        """html5lib's modes hold the parser and methods of their own, in cycles that would keep the tree alive."""
        for phase in self.phases.values():
            phase.__init__(None, None)
            if isinstance(phase, _Html5libInBody):
                del phase.processSpaceCharacters

    # What html5lib's modes call

    @property
    def innerHTML(self) -> bool:
        """To html5lib, the content of a template is a fragment, and the template is its `html` element."""
        return bool(self.template_modes)

    def parseError(self, *details: object) -> None:
        pass

    def parseRCDataRawtext(self, token: Token, kind: str) -> None:
        element = self.tree.insert_leaf(token["name"], token["data"])
        if text := self.scanner.take_raw_text(element.tag):
            element.children.append(Text(text))

    def resetInsertionMode(self) -> None:
        for entry in reversed(self.tree.openElements):
            if entry.name in _MODE_WITHIN:
                self.phase = self.phases[_MODE_WITHIN[entry.name]]
                return
            if entry.name == "html":
                self.phase = self.template_modes[-1] if self.template_modes else self.phases["afterHead"]
                return

    # Tokens

    def doctype(self, source: str) -> None:
        if self.phase is self.phases["initial"]:
            self.phase.processDoctype(_doctype_token(source))

    def comment(self) -> None:
        if self.tree.openElements and self.phase not in self._after_body_modes:
            self.tree.insert_comment()

    def allows_cdata(self) -> bool:
        return bool(self.tree.openElements) and not holds_html(self.tree.openElements[-1].element)

    def text(self, data: str) -> None:
        tree = self.tree
        if tree.openElements and tree.openElements[-1].foreign and not holds_html(tree.openElements[-1].element):
            self._insert_text(data.replace("\0", "\ufffd"))
        elif "\0" in data:
            if data := data.replace("\0", ""):
                self.text(data)
        elif self.phase in self._flow_modes or self.phase is self.phases["inTemplate"]:
            tree.reconstructActiveFormattingElements()
            self._insert_text(data)
        elif self.phase in self._table_modes:
            self._text_in_table(data)
        else:
            self._text_outside_body(data)

    def _insert_text(self, data: str) -> None:
        self.tree.insertText(data)
        if self.framesetOK and data.strip(WHITESPACE):
            self.framesetOK = False

    def _text_in_table(self, data: str) -> None:
        tree = self.tree
        if tree.openElements[-1].name not in TABLE_STRUCTURE or data.strip(WHITESPACE):
            tree.insertFromTable = True
            tree.reconstructActiveFormattingElements()
        tree.insertText(data)
        tree.insertFromTable = False

    def _text_outside_body(self, data: str) -> None:
        rest = data.lstrip(WHITESPACE)
        if len(rest) < len(data):
            phase = self.phases["inBody"] if self.phase in self._after_body_modes else self.phase
            phase.processSpaceCharacters({"data": data[: len(data) - len(rest)]})
        if rest and self.phase.processCharacters({"data": rest}):
            self.text(rest)

    def start_tag(self, name: str, attributes: dict[str, str], self_closing: bool) -> None:
        stack = self.tree.openElements
        in_foreign = bool(stack) and stack[-1].foreign and not holds_html(stack[-1].element, name)
        if not in_foreign and self.phase in self._flow_modes and name in START_RULES:
            self.start_in_body(name, attributes)
            return
        token = {"name": name, "data": attributes, "selfClosing": self_closing}
        if in_foreign and not self._leaves_foreign_content(name, attributes):
            self.insert_foreign(token)
        elif not (self.template_modes and name in ("html", "body", "frameset")):
            while name != "template" or self.phase not in self._template_parents:
                if self.phase.processStartTag(token) is None:
                    return
            self._open_template(attributes)

    def start_in_body(self, name: str, attributes: Attributes) -> None:
        START_RULES[name](self.tree, name, attributes)
        if self.framesetOK and name in _RULES_OUT_FRAMESET:
            self.framesetOK = name == "input" and ascii_lower(attributes.get("type", "")) == "hidden"
        if name in ("pre", "listing"):
            self.scanner.skip_newline()

    def end_tag(self, name: str) -> None:
        stack = self.tree.openElements
        if stack and stack[-1].foreign and self._close_foreign(name):
            return
        if self.phase in self._flow_modes and name in END_RULES:
            END_RULES[name](self.tree, name)
        elif name != "template":
            while self.phase.processEndTag({"name": name}) is not None:
                pass
        elif self.template_modes:
            self._close_template()

    # Templates

    def _open_template(self, attributes: Attributes) -> None:
        tree = self.tree
        into_head = self.phase is self.phases["afterHead"]
        if into_head and tree.headPointer is not None:
            tree.openElements.append(tree.headPointer)
        tree.push("template", attributes).name = "html"
        if into_head:
            del tree.openElements[-2]
        tree.activeFormattingElements.append(None)
        self._outer_forms.append(tree.formPointer)
        tree.formPointer = None
        self.framesetOK = False
        self.phase = self.phases["inTemplate"]
        self.template_modes.append(self.phase)

    def _close_template(self) -> None:
        self.tree.pop_through("html")
        self.tree.clearActiveFormattingElements()
        self.tree.formPointer = self._outer_forms.pop()
        self.template_modes.pop()
        self.resetInsertionMode()

    # Foreign content, §13.2.6.5

    def insert_foreign(self, token: Token) -> None:
        namespace = child_namespace(self.tree.openElements[-1].element, token["name"])
        if namespace == "svg":
            self.phases["inForeignContent"].adjustSVGTagNames(token)
        spellings = constants.adjustSVGAttributes if namespace == "svg" else constants.adjustMathMLAttributes
        attributes = {spellings.get(name, name): value for name, value in token["data"].items()}
        insert = self.tree.insert_leaf if token["selfClosing"] else self.tree.push
        insert(token["name"], attributes, namespace)

    def _leaves_foreign_content(self, name: str, attributes: Attributes) -> bool:
        is_html_font = name == "font" and not attributes.keys().isdisjoint(("color", "face", "size"))
        if not is_html_font and name not in self.phases["inForeignContent"].breakoutElements:
            return False
        while not holds_html(self.tree.openElements[-1].element):
            self.tree.openElements.pop()
        return True

    def _close_foreign(self, name: str) -> bool:
        """False if the end tag is left to HTML's rules."""
        if name in ("br", "p"):
            return not self._leaves_foreign_content(name, {})
        for entry in reversed(self.tree.openElements):
            if not entry.foreign:
                break
            if ascii_lower(entry.element.tag) == name:
                self.tree.pop_through(entry.name)
                return True
        return False
