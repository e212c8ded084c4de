"""The manifest: how a run was made, and which inputs each of its parts holds."""

import hashlib
import json
import os
import re
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any, Final, NamedTuple, Self

from layoutlite import InputError, LayoutliteError, Limits, __version__
from layoutlite.archives import Input
from vips.batch.records import FORMAT, FORMAT_VERSION
from vips.batch.storage import Folder

NAME: Final = "manifest.json"
SINGLE_PAGE_KINDS: Final = ("page", "mhtml", "webarchive")
PAGES_PER_PART: Final = 1000
RESUMABLE: Final[dict[str, dict[str, int]]] = {"0.1.0": {"layout_steps": Limits().layout_steps}}
"""The earlier versions whose runs this one continues, each with the limits that it lacked."""


class RefusedError(LayoutliteError):
    """The output folder holds results that this run would not fit."""


def changed(location: str) -> RefusedError:
    return RefusedError(f"{location} has changed since the run in the output folder read it")


class Part(NamedTuple):
    """One task, and one file of results: an archive, or a number of files that hold one page each."""

    name: str
    inputs: tuple[Input, ...]

    @classmethod
    def of(cls, inputs: Sequence[Input]) -> Self:
        digest = hashlib.sha256(b"\0".join(os.fsencode(file.location) for file in inputs)).hexdigest()[:12]
        stem = re.sub("[^A-Za-z0-9_-]+", "_", _file_name(inputs[0].location)).strip("_-")[:100] or "archive"
        return cls(f"{'pages' if inputs[0].kind in SINGLE_PAGE_KINDS else stem}-{digest}", tuple(inputs))


@dataclass(frozen=True)
class Manifest:
    settings: dict[str, Any]
    parts: list[Part]
    fingerprints: dict[str, str]
    """Of the inputs and the resources, by location."""
    continued_by: tuple[str, ...] = ()
    """The later versions that have taken the run up. The settings stay those that it began with."""

    @classmethod
    def read(cls, folder: Folder) -> Self:
        if not folder.has(NAME):
            raise InputError(f"{folder.location}: no batch run is here: {NAME} is missing")
        document = folder.read_json(NAME)
        if not isinstance(document, dict) or document.get("format") != FORMAT:
            raise RefusedError(f"{folder.location}: its {NAME} is not that of a batch run")
        if document.get("version") != FORMAT_VERSION:
            raise RefusedError(
                f"{folder.location}: its format has version {document.get('version')}, not {FORMAT_VERSION}"
            )
        try:
            parts = [Part.of([Input(**file) for file in part["inputs"]]) for part in document["parts"]]
            later = tuple(document.get("continued_by", ()))
            return cls(dict(document["settings"]), parts, dict(document["fingerprints"]), later)
        except (LookupError, TypeError, ValueError) as error:
            raise InputError(f"{folder.location}: {NAME} is damaged: {error!r}") from None

    def write(self, folder: Folder, scratch: str) -> None:
        parts = [{"name": part.name, "inputs": [file._asdict() for file in part.inputs]} for part in self.parts]
        document = {"format": FORMAT, "version": FORMAT_VERSION, "settings": self.settings, "parts": parts}
        later = {"continued_by": self.continued_by} if self.continued_by else {}
        folder.write_json(NAME, document | later | {"fingerprints": self.fingerprints}, scratch)

    def extended(self, settings: dict[str, Any], inputs: Sequence[Input], resources: Sequence[Input]) -> "Manifest":
        """With parts for the inputs that it lacks. Refuses other settings, and files that are not what they were."""
        upgraded = _upgraded(self.settings)
        if differences := list(setting_differences(upgraded, settings)):
            raise RefusedError(f"the run in the output folder has other settings: {'; '.join(differences)}")
        files = [*inputs, *resources]
        with ThreadPoolExecutor() as threads:
            fingerprints = dict(
                zip([file.location for file in files], threads.map(Input.fingerprint, files), strict=True)
            )
        self._check_files(fingerprints)
        known = {file.location for part in self.parts for file in part.inputs}
        parts = [*self.parts, *_divide(file for file in inputs if file.location not in known)]
        later = self.continued_by if upgraded is self.settings else tuple(sorted({*self.continued_by, __version__}))
        return Manifest(self.settings, sorted(parts), dict(sorted((self.fingerprints | fingerprints).items())), later)

    def _check_files(self, fingerprints: dict[str, str]) -> None:
        absent = {
            (fingerprint, _file_name(location)): location
            for location, fingerprint in self.fingerprints.items()
            if location not in fingerprints
        }
        for location, fingerprint in fingerprints.items():
            if self.fingerprints.get(location, fingerprint) != fingerprint:
                raise changed(location)
            if location not in self.fingerprints and (twin := absent.get((fingerprint, _file_name(location)))):
                raise RefusedError(f"{location} is in this run already, as {twin}; give it by that path")


def _upgraded(settings: dict[str, Any]) -> dict[str, Any]:
    """Those of an earlier version as this one would write them."""
    match settings:
        case {"versions": {"layoutlite": str(version)} as versions, "limits": dict(limits)} if version in RESUMABLE:
            return settings | {
                "versions": {**versions, "layoutlite": __version__},
                "limits": RESUMABLE[version] | limits,
            }
    return settings


def setting_differences(old: dict[str, Any], new: dict[str, Any]) -> Iterator[str]:
    for name in old | new:
        before, now = old.get(name), new.get(name)
        if isinstance(before, dict) and isinstance(now, dict):
            yield from setting_differences(before, now)
        elif before != now:
            yield f"{name} is {json.dumps(before):.200} there and {json.dumps(now):.200} here"


def _divide(inputs: Iterable[Input]) -> Iterator[Part]:
    pages = []
    for file in inputs:
        if file.kind in SINGLE_PAGE_KINDS:
            pages.append(file)
        else:
            yield Part.of([file])
    for start in range(0, len(pages), PAGES_PER_PART):
        yield Part.of(pages[start : start + PAGES_PER_PART])


def _file_name(location: str) -> str:
    return re.split(r"[/\\]", location)[-1]
