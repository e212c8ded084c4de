"""Reading a file of markers."""

import hashlib
import os
import re
import tomllib
from collections.abc import Iterable, Iterator
from importlib.resources import files
from pathlib import Path
from typing import Final, NamedTuple

from layoutlite import InputError
from vips.analysis.records.model import FIELDS, RESEARCH_FIELDS, SOUGHT_PAGES

SHIPPED: Final = ("ar", "en", "fr")
SECTIONS: Final = ("extends", "verb_first", "grammar", "words", "pages", "fields")
RULES: Final = ("verb", "we", "word", "the", "our")
WORD_LISTS: Final = (
    *("joined", "site", "kind", "opener", "filler", "barrier", "linking", "foreign", "home", "welcome", "credit"),
    *("title", "honorific", "given", "common"),
)
FORMS: Final = ("verbs", "own_verbs", "site_verbs", "phrases", "headings")
MARKED_FIELDS: Final = (*FIELDS[FIELDS.index("description") :], *RESEARCH_FIELDS)

Grammar = dict[str, list[tuple[re.Pattern[str], str]]]


class Language(NamedTuple):
    name: str
    digest: str
    verb_first: bool
    """Whether a verb may stand before its subject."""
    grammar: Grammar
    words: dict[str, list[str]]
    pages: dict[str, list[str]]
    fields: dict[str, dict[str, list[str]]]

    def forms(self, rule: str, word: str) -> list[str]:
        """What the substitutions of a rule of the grammar make of a word."""
        rules = self.grammar.get(rule, ())
        return [pattern.sub(replacement, word, count=1) for pattern, replacement in rules if pattern.search(word)]


def read_languages(paths: Iterable[str | os.PathLike[str]]) -> Iterator[Language]:
    """The shipped files, then a user's. One that says `extends = "ar"` has the grammar of that language."""
    shipped: dict[str, Language] = {}
    for name in SHIPPED:
        shipped[name] = _parse(name, files(__package__).joinpath("markers", f"{name}.toml").read_bytes(), {})
        yield shipped[name]
    for path in map(Path, paths):
        try:
            yield _parse(path.name, path.read_bytes(), shipped)
        except OSError as error:
            raise InputError(f"{path}: {error.strerror}") from error
        except (ValueError, re.error, IndexError) as error:  # IndexError: an unknown group in a replacement
            raise InputError(f"{path}: {error}") from error


def _parse(name: str, data: bytes, shipped: dict[str, Language]) -> Language:
    file = _table(tomllib.loads(data.decode("utf-8-sig")), "the file", SECTIONS)
    base = file.get("extends")
    if base is not None and base not in SHIPPED:
        raise ValueError(f"extends must be one of {', '.join(SHIPPED)}")
    grammar = {} if base is None else dict(shipped[str(base)].grammar)
    for rule, pairs in _table(file.get("grammar", {}), "grammar", RULES).items():
        grammar[rule] = [*grammar.get(rule, ()), *_substitutions(pairs, f"grammar.{rule}")]
    fields = {
        field: _lists(forms, f"fields.{field}", FORMS)
        for field, forms in _table(file.get("fields", {}), "fields", MARKED_FIELDS).items()
    }
    if "verb" not in grammar and any(form.endswith("verbs") for forms in fields.values() for form in forms):
        raise ValueError('verbs need grammar.verb, or a line such as extends = "ar"')
    words = _lists(file.get("words", {}), "words", WORD_LISTS)
    pages = _lists(file.get("pages", {}), "pages", ("home", *SOUGHT_PAGES))
    verb_first = bool(file.get("verb_first", base is not None and shipped[str(base)].verb_first))
    return Language(name, hashlib.sha256(data).hexdigest(), verb_first, grammar, words, pages, fields)


def _table(value: object, name: str, keys: tuple[str, ...]) -> dict[str, object]:
    if not isinstance(value, dict):
        raise ValueError(f"{name} must be a table")
    if unknown := value.keys() - keys:
        raise ValueError(f"{name} has no key {min(unknown)!r}, only {', '.join(keys)}")
    return value


def _lists(value: object, name: str, keys: tuple[str, ...]) -> dict[str, list[str]]:
    return {key: _strings(items, f"{name}.{key}") for key, items in _table(value, name, keys).items()}


def _strings(value: object, name: str) -> list[str]:
    if not isinstance(value, list) or not all(isinstance(item, str) for item in value):
        raise ValueError(f"{name} must be a list of strings")
    return value


def _substitutions(value: object, name: str) -> Iterator[tuple[re.Pattern[str], str]]:
    if not isinstance(value, list) or not all(isinstance(pair, list) and len(pair) == 2 for pair in value):
        raise ValueError(f"{name} must be a list of pairs: a pattern and its replacement")
    for pair in value:
        pattern, replacement = _strings(pair, f"each pair of {name}")
        re.sub(pattern, replacement, "")  # raises if either is malformed
        yield re.compile(pattern), replacement
