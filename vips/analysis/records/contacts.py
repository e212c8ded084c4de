"""Who answers for a site: its persons, its e-mail addresses and its copyright notice."""

import re
from collections.abc import Iterator
from itertools import dropwhile
from typing import Final
from urllib.parse import unquote

from layoutlite import Run, join_runs
from vips.analysis.records.lines import Line, PageText, leads_away
from vips.analysis.records.matching import Sentence, Speaker
from vips.analysis.records.model import Entry, Visit
from vips.analysis.records.patterns import Marker
from vips.analysis.records.words import sentences_of, words_of

ADDRESS: Final = re.compile(
    r"(?<![\w.+À-ɏ-])(?:[\w.+À-ɏ-]|(?<=\bo)['’]){1,64}@(?:[a-z0-9-]{1,63}\.){1,8}[a-z]{2,24}(?![\wÀ-ɏ-])", re.I | re.A
)
"""In Latin letters only, since other scripts may run into it. Any apostrophe but O'Brien's is a quote or an elision."""
SPELLED_AT: Final = re.compile(r" ?[\[({] ?(?:at|arobase|@) ?[\])}] ?", re.IGNORECASE)
SPELLED_DOT: Final = re.compile(r" ?[\[({] ?(?:dot|point) ?[\])}] ?", re.IGNORECASE)
PLACEHOLDER: Final = re.compile(
    r"^(?:you|your-?(?:name|e?mail)|name|user(?:name)?|no-?reply)@|\.(?:png|jpe?g|gif|svg|webp)$"
    r"|@(?:example|domain|your-?(?:domain|site|company|website)|mysite|company|website|test)\.\w+$"
)
CLOUDFLARE: Final = re.compile(r"(?:[0-9a-f]{2}){7,}")
NOTICE_PART: Final = re.compile(r"(?<=[.|•·]) ")
DIVIDERS: Final = " |•·"
YEAR: Final = re.compile(r"(?<!\d)(?:19|20)\d\d(?!\d)")
LONGEST_NOTICE: Final = 40
FEWEST_NOTICE_WORDS: Final = 5
LAST_LINES: Final = 12
LONGEST_NAME: Final = 6
LONGEST_TITLE: Final = 20


def persons(text: PageText, visit: Visit, speaker: Speaker) -> Iterator[Entry]:
    """Sentences that name a person in charge, and names that stand over or under a title such as `Director`."""
    lines = text.lines
    paired: set[Line] = set()
    for index, line in enumerate(lines):
        marked = [(marker, each) for each in sentences_of(line.text) if (marker := _naming_marker(each, speaker))]
        if marked and _is_own(line):
            yield from (Entry(sentence, visit.url, sentence, marker.text) for marker, sentence in marked)
        elif line.length <= LONGEST_TITLE and Sentence(line.text, speaker).starts_with("{title}") and _is_own(line):
            beside = [other for other in lines[max(index - 1, 0) : index + 2] if other is not line]
            name = next((other for other in beside if other not in paired and _is_name(other, speaker)), None)
            if name is not None:
                paired.add(name)
                both = f"{name.text} — {line.text}"
                yield Entry(both, visit.url, both, "{person} {title}")


def addresses(text: PageText, visit: Visit, speaker: Speaker) -> Iterator[Entry]:
    """Those that are written out, then those of links that show none, since a template's link often stays behind."""
    for line in text.lines:
        found = _addresses_in(line.text)
        if found and not line.is_quoted and not Sentence(line.text, speaker).has("credit"):
            for sentence in sentences_of(line.text):
                marker = _marker(sentence, "email", speaker)
                for address in _addresses_in(sentence):
                    yield Entry(address, visit.url, sentence, marker.text if marker else "@")
    for link in text.elements["a"]:
        href = link.attributes.get("href", "").strip()
        if href.lower().startswith("mailto:") and not ADDRESS.search(link.text):
            for address in _addresses_in(unquote(href.partition("?")[0])):
                yield Entry(address, visit.url, " ".join(link.text.split()) or href, "mailto:")
        elif "cdn-cgi/l/email-protection" in href:
            codes = [href.partition("#")[2], *(node.attributes.get("data-cfemail", "") for node in link.walk())]
            for code in map(bytes.fromhex, filter(CLOUDFLARE.fullmatch, codes)):
                for address in _addresses_in("".join(chr(byte ^ code[0]) for byte in code[1:]).partition("?")[0]):
                    yield Entry(address, visit.url, " ".join(link.text.split()) or href, "data-cfemail")


def notices(text: PageText, visit: Visit, speaker: Speaker) -> Iterator[Entry]:
    """From the foot of the page up, so that a picture's credit is none."""
    lines = text.lines
    for index in reversed(range(len(lines))):
        line = lines[index]
        if not 1 < line.length <= LONGEST_NOTICE or not (marker := _marker(line.text, "copyright", speaker)):
            continue
        is_menu_entry = (line.is_link or line.length < 3) and not claims(line.text)
        is_at_foot = index >= len(lines) - LAST_LINES or line.block.region == "footer"
        if is_at_foot and not is_menu_entry and not line.is_quoted:
            yield Entry(_notice(line, speaker), visit.url, line.text, marker.text)


def claims(notice: str) -> bool:
    """Whether it has the sign or a year, which a mere mention of copyright has not."""
    return "©" in notice or YEAR.search(notice) is not None


def _marker(text: str, field: str, speaker: Speaker) -> Marker | None:
    found = Sentence(text, speaker).find(speaker.markers.sentences)
    return next((marker for marker in found if marker.target == field), None)


def _naming_marker(text: str, speaker: Speaker) -> Marker | None:
    marker = _marker(text, "persons", speaker)
    if marker is None:
        return None
    words = Sentence(text, speaker)
    return None if words.has("foreign") or words.names_another_body else marker


def _is_own(line: Line) -> bool:
    return not line.is_link and not line.is_quoted and line.block.role != "navigation"


def _is_name(line: Line, speaker: Speaker) -> bool:
    if line.length > LONGEST_NAME:
        return False
    words = Sentence(line.text, speaker)
    return words.starts_with("{person}") and not any(map(words.has, ("{title}", "{kind}", "{name}")))


def _addresses_in(text: str) -> list[str]:
    text = SPELLED_DOT.sub(".", SPELLED_AT.sub("@", text))
    found = [address.lower().lstrip(".-").replace("’", "'") for address in ADDRESS.findall(text)] if "@" in text else []
    return [address for address in found if not PLACEHOLDER.search(address)]


def _notice(line: Line, speaker: Speaker) -> str:
    """Without the menu that precedes it on its line, and the links and credits that follow."""

    def is_menu(run: Run) -> bool:
        return not words_of(run.text) or (leads_away(run) and not _marker(run.text, "copyright", speaker))

    text = " ".join(join_runs(dropwhile(is_menu, line.runs)).split()).lstrip(DIVIDERS) or line.text
    parts = NOTICE_PART.split(text)
    end = len(parts)
    while end > 1 and not _marker(parts[end - 1], "copyright", speaker):
        end -= 1
    kept = " ".join(parts[:end])
    return kept.rstrip(DIVIDERS) if kept.count(" ") + 1 >= FEWEST_NOTICE_WORDS else text
