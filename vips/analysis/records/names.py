"""What a site is called: its title, and the names by which it speaks of itself."""

import json
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Final

from vips.analysis.links.domains import host_of
from vips.analysis.records.lines import PageText
from vips.analysis.records.patterns import Markers, Words
from vips.analysis.records.words import words_of

SEPARATOR: Final = re.compile(r"(\s*(?:[|–—»«·•]+|::+)\s*|\s+[-/~]+\s+|:\s+)")
OWNER_TYPES: Final = re.compile(r"Organization|WebSite|Business|Corporation|Restaurant|Store")
SHORTEST_NAME: Final = 3
"""In letters."""
LONGEST_NAME: Final = 12
"""In words."""
MOST_NAMES: Final = 40


def title_of(text: PageText, markers: Markers) -> str:
    """The page's title without a part such as `Home`."""
    pieces = SEPARATOR.split(text.page.title)
    kept = [
        (separator, part)
        for separator, part in zip(["", *pieces[1::2]], pieces[::2], strict=True)
        if (words := words_of(part)) and words not in markers.lists["home"]
    ]
    return "".join(separator + part for separator, part in kept).removeprefix(kept[0][0]) if kept else ""


def declared_names(text: PageText) -> Iterator[tuple[str, str]]:
    """The names that a page's metadata gives its site, each with its source."""
    for key in ("og:site_name", "application-name"):
        if name := text.meta(key):
            yield name, f"<meta {key}>"
    for script in text.elements["script"]:
        if script.attributes.get("type") == "application/ld+json":
            for name in _owners("".join(child.text for child in script.children)):
                yield name, "<script ld+json>"


def names_of(
    texts: Sequence[PageText], labels: Sequence[str], url: str, markers: Markers
) -> tuple[tuple[Words, ...], frozenset[Words]]:
    """The site's names, and the kinds of body that they mention.

    :param texts: the home page first.
    :param labels: of the links to its about pages, which name it if they read `About Acme`.
    """
    written = [*dict.fromkeys(declared for text in texts for declared, _ in declared_names(text))]
    parts = [SEPARATOR.split(title_of(text, markers))[::2] for text in texts]
    later = {part for each in parts[1:] for part in each}
    written += [part for part in parts[0] if part in later] or [parts[0][0], parts[0][-1]]
    if host := host_of(url):
        written.append(host.removeprefix("www.").partition(".")[0])
    full = [_without(words_of(name)[:LONGEST_NAME], markers.lists["welcome"]) for name in written[:MOST_NAMES]]
    for label in [words_of(text)[:LONGEST_NAME] for text in labels]:
        if (name := _without(label, markers.lists["welcome"])) != label and name not in markers.lists["common"]:
            full.append(name)
    listed = markers.kind_of.keys() | markers.lists["kind"]
    bare = [_without(name, listed) for name in full]
    leading = [name[:1] for name in bare if _stands_alone(name[:1], texts[0], bare)]
    names = [name for name in (*full, *bare, *leading) if len("".join(name)) >= SHORTEST_NAME and name not in listed]
    mentioned = {(word,) for name in (*full, words_of(texts[0].page.title)) for word in name}
    kinds = frozenset(markers.kind_of.get(word, word) for word in mentioned & listed)
    return tuple(dict.fromkeys(names)), kinds


def _without(name: Words, starts: set[Words]) -> Words:
    return next((name[length:] for length in range(len(name) - 1, 0, -1) if name[:length] in starts), name)


def _stands_alone(word: Words, home: PageText, names: list[Words]) -> bool:
    """Whether a name's first word is a name too: a whole line, or the start of lines that go on in another way."""
    if not word:
        return False
    starts = {words_of(line.text[:40])[:2] for line in home.lines if words_of(line.text.partition(" ")[0]) == word}
    return word in starts or len(starts - {name[:2] for name in names}) > 1


def _owners(source: str) -> list[str]:
    names = []

    def note(item: dict[str, object]) -> None:
        if OWNER_TYPES.search(str(item.get("@type"))) and isinstance(name := item.get("name"), str):
            names.append(" ".join(name.split()))

    with suppress(ValueError, RecursionError):
        json.loads(source[:100_000], object_hook=note)
    return names[:2]
