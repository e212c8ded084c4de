"""Embedding levels by the rules of UAX #9.

Each character's class is written as one letter, so that a rule over a sequence of classes is a regular expression.
"""

import re
from functools import lru_cache
from typing import Final

import regex

_LETTERS: Final = {
    **{"L": "L", "R": "R", "AL": "A"},  # strong
    **{"EN": "1", "AN": "2", "ES": "+", "ET": "$", "CS": ",", "NSM": "m", "BN": "x"},  # weak
    **{"B": "B", "S": "S", "WS": " ", "ON": "n"},  # neutral
    **{"LRE": "e", "RLE": "E", "LRO": "o", "RLO": "O", "PDF": "p"},  # embeddings: capitals are right-to-left
    **{"LRI": "i", "RLI": "I", "FSI": "f", "PDI": "q"},  # isolates
}
_CLASS: Final = regex.compile("|".join(rf"(?P<{name}>\p{{Bidi_Class={name}}})" for name in _LETTERS))
_EXPLICIT: Final = re.compile("[eEoOpiIfqxB]")
_MAX_DEPTH: Final = 125
_MAX_OPEN_BRACKETS: Final = 63

_BRACKET: Final = regex.compile(r"(?=\p{Bidi_Mirrored})(?:(\p{Ps})|\p{Pe})")
_CLOSING: Final = {
    "[": "]",
    "{": "}",
    "［": "］",
    "｛": "｝",
    "\u298d": "\u2990",
    "\u298f": "\u298e",
    "\u2329": "\u3009",
}
"""Any other opening bracket is closed by the next code point."""


@lru_cache(maxsize=8192)
def _class_of(character: str) -> str:
    match = _CLASS.match(character)
    return _LETTERS[match.lastgroup] if match and match.lastgroup else "L"


def classify(text: str) -> str:
    return "".join(map(_class_of, text))


def first_strong(classes: str, start: int, end: int) -> int | None:
    """P2, P3."""
    depth = 0
    for index in range(start, end):
        kind = classes[index]
        if kind in "iIf":
            depth += 1
        elif kind == "q":
            depth = max(depth - 1, 0)
        elif kind in "LRA" and not depth:
            return 0 if kind == "L" else 1
    return None


def resolve_levels(text: str, base_level: int) -> list[int]:
    """§3.3 and L1, for text that may hold several paragraphs."""
    classes = classify(text)
    levels: list[int] = []
    for paragraph in re.finditer("[^B]+B?|B", classes):
        levels += _paragraph_levels(text[paragraph.start() : paragraph.end()], paragraph[0], base_level)
    for blank in re.finditer("[ iIfqeEoOpxSB]+", classes):  # L1
        end = blank.end()
        if end < len(text):
            end = blank.start() + max(blank[0].rfind("S"), blank[0].rfind("B")) + 1
        levels[blank.start() : end] = [base_level] * (end - blank.start())
    return levels


def _paragraph_levels(text: str, classes: str, base_level: int) -> list[int]:
    if not _EXPLICIT.search(classes):
        return _resolve_sequence(text, classes, base_level, base_level, base_level)

    isolate_ends = _match_isolates(classes)
    embedding, kinds = _explicit_levels(classes, isolate_ends, base_level)
    kept = [index for index, kind in enumerate(classes) if kind not in "eEoOpx"]  # X9
    around = [base_level, *(embedding[index] for index in kept), base_level]
    levels = [-1] * len(text)
    for places in _isolating_run_sequences(kept, embedding, isolate_ends):
        indexes = [kept[place] for place in places]
        resolved = _resolve_sequence(
            "".join([text[index] for index in indexes]),
            "".join([kinds[index] for index in indexes]),
            embedding[indexes[0]],
            around[places[0]],
            base_level if classes[indexes[-1]] in "iIf" else around[places[-1] + 2],
        )
        for index, level in zip(indexes, resolved, strict=True):
            levels[index] = level
    for index, level in enumerate(levels):  # §5.2: what X9 removed goes with the character before it
        if level < 0:
            levels[index] = levels[index - 1] if index else base_level
    return levels


def _match_isolates(classes: str) -> dict[int, int]:
    """BD9: where each isolate that is closed ends."""
    ends: dict[int, int] = {}
    starts: list[int] = []
    for match in re.finditer("[iIfq]", classes):
        if match[0] != "q":
            starts.append(match.start())
        elif starts:
            ends[starts.pop()] = match.start()
    return ends


class _StatusStack:
    """The directional status stack of X1, with its counts of overflows."""

    def __init__(self, base_level: int) -> None:
        self.entries = [(base_level, "")]
        """Levels, with the class of the control that began each."""
        self._isolates = 0
        self._lost_isolates = 0
        self._lost_embeddings = 0

    def is_full(self) -> bool:
        return bool(self._lost_isolates or self._lost_embeddings)

    def push(self, control: str) -> None:
        """X2 to X5b."""
        level = self.entries[-1][0]
        level = (level + 1) | 1 if control.isupper() else (level + 2) & ~1
        if level <= _MAX_DEPTH and not self.is_full():
            self.entries.append((level, control))
            self._isolates += control in "iI"
        elif control in "iI":
            self._lost_isolates += 1
        elif not self._lost_isolates:
            self._lost_embeddings += 1

    def pop_isolate(self) -> None:
        """X6a."""
        if self._lost_isolates:
            self._lost_isolates -= 1
        elif self._isolates:
            self._isolates -= 1
            self._lost_embeddings = 0
            while self.entries.pop()[1] not in ("i", "I"):
                pass

    def pop_embedding(self) -> None:
        """X7."""
        if self._lost_isolates:
            return
        if self._lost_embeddings:
            self._lost_embeddings -= 1
        elif self.entries[-1][1] not in ("", "i", "I"):
            self.entries.pop()


def _explicit_levels(classes: str, isolate_ends: dict[int, int], base_level: int) -> tuple[list[int], list[str]]:
    """X1 to X8: each character's level, and its class after overrides. Isolate controls become neutral."""
    stack = _StatusStack(base_level)
    levels: list[int] = []
    kinds: list[str] = []
    for index, kind in enumerate(classes):
        if kind == "q":
            stack.pop_isolate()
        level, control = (base_level, "") if kind == "B" else stack.entries[-1]
        levels.append(level)
        kinds.append("L" if control == "o" else "R" if control == "O" else "n" if kind in "iIfq" else kind)
        if kind == "f":
            end = index if stack.is_full() else isolate_ends.get(index, len(classes))
            stack.push("I" if first_strong(classes, index + 1, end) else "i")
        elif kind in "eEoOiI":
            stack.push(kind)
        elif kind == "p":
            stack.pop_embedding()
    return levels, kinds


def _isolating_run_sequences(kept: list[int], levels: list[int], isolate_ends: dict[int, int]) -> list[list[int]]:
    """BD13, as places in `kept`."""
    sequences: list[list[int]] = []
    resumed_at: dict[int, list[int]] = {}
    current: list[int] = []
    for place, index in enumerate(kept):
        if not place or levels[index] != levels[kept[place - 1]]:
            current = resumed_at.get(index, [])
            if not current:
                sequences.append(current)
        current.append(place)
        if index in isolate_ends:
            resumed_at[isolate_ends[index]] = current
    return sequences


def _resolve_sequence(text: str, classes: str, level: int, level_before: int, level_after: int) -> list[int]:
    """X10 to I2, for one isolating run sequence."""
    start, own, end = ("LR"[value & 1] for value in (max(level, level_before), level, max(level, level_after)))
    kinds = _resolve_weak(start + classes)
    if _BRACKET.search(text):
        kinds = _resolve_brackets(" " + text, " " + classes, kinds, own)
    kinds = _resolve_neutral(kinds + end, own)
    raised = {"L": 1, "R": 0, "1": 1, "2": 1} if level & 1 else {"L": 0, "R": 1, "1": 2, "2": 2}  # I1, I2
    return [level + raised[kind] for kind in kinds[1:-1]]


def _resolve_weak(kinds: str) -> str:
    """W1 to W7. What is left is L, R, 1, 2 and n."""
    kinds = re.sub("([^m])m+", lambda run: run[1] * len(run[0]), kinds)  # W1
    if "1" in kinds:
        kinds = re.sub("A[^LR]*", lambda run: run[0].replace("1", "2"), kinds)  # W2
    kinds = kinds.replace("A", "R")  # W3
    kinds = re.sub("(?<=2),(?=2)", "2", re.sub("(?<=1)[+,](?=1)", "1", kinds))  # W4
    kinds = re.sub("[$1]+", lambda run: "1" * len(run[0]) if "1" in run[0] else run[0], kinds)  # W5
    kinds = kinds.translate(str.maketrans("+$,BS ", "nnnnnn"))  # W6
    return re.sub("L[^R]*", lambda run: run[0].replace("1", "L"), kinds)  # W7


def _bracket_pairs(text: str, kinds: str) -> list[tuple[int, int]]:
    """BD16."""
    pairs: list[tuple[int, int]] = []
    opened: list[tuple[str, int]] = []
    for match in _BRACKET.finditer(text):
        bracket, index = match[0].replace("\u232a", "\u3009"), match.start()
        if kinds[index] != "n":
            continue
        if match[1]:
            if len(opened) == _MAX_OPEN_BRACKETS:
                return []
            opened.append((_CLOSING.get(bracket) or chr(ord(bracket) + 1), index))
            continue
        for depth in range(len(opened) - 1, -1, -1):
            if opened[depth][0] == bracket:
                pairs.append((opened[depth][1], index))
                del opened[depth:]
                break
    return sorted(pairs)


def _resolve_brackets(text: str, classes: str, kinds: str, own: str) -> str:
    """N0."""
    resolved = list(kinds)
    strong = kinds.replace("1", "R").replace("2", "R")
    other = "L" if own == "R" else "R"
    for opening, closing in _bracket_pairs(text, kinds):
        if strong.find(own, opening, closing) >= 0:
            direction = own
        elif strong.find(other, opening, closing) >= 0:
            before = opening - 1
            while resolved[before] == "n":
                before -= 1
            direction = "L" if resolved[before] == "L" else "R"
        else:
            continue
        for index in (opening, closing):
            resolved[index] = direction
            while classes[index + 1 : index + 2] == "m":
                index += 1
                resolved[index] = direction
    return "".join(resolved)


def _resolve_neutral(kinds: str, own: str) -> str:
    """N1, N2. Numbers count as right-to-left."""

    def direction(run: re.Match[str]) -> str:
        left_before, left_after = kinds[run.start() - 1] == "L", kinds[run.end()] == "L"
        return (own if left_before != left_after else "L" if left_before else "R") * len(run[0])

    return re.sub("n+", direction, kinds)
