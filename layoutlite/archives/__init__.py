"""Web archives and saved folders: their pages, and the resources that those refer to.

`open_archive` is the short way. A run that is spread over processes takes the steps one by one:

    inputs = find_inputs(paths)                 # in a stable order
    build_index(input)                          # for each input, wherever there is a core
    collection = Collection(inputs)             # cheap; once in each process
    collection.prepare()                        # once, before the workers start
    for entry in collection.entries(input):     # small values that pickle
        collection.capture(entry).render()      # in any process
"""

from typing import TYPE_CHECKING

from layoutlite.lazy import lazy_exports

if TYPE_CHECKING:
    from layoutlite.archives.archive import Archive, open_archive
    from layoutlite.archives.capture import Capture
    from layoutlite.archives.choice import choose
    from layoutlite.archives.collection import Collection
    from layoutlite.archives.entries import Entry, Problem, Selection
    from layoutlite.archives.index import build_index
    from layoutlite.archives.inputs import Input, find_inputs
    from layoutlite.archives.keys import canonical_url
else:
    __getattr__ = lazy_exports(
        __name__,
        {
            "archive": "Archive open_archive",
            "capture": "Capture",
            "choice": "choose",
            "collection": "Collection",
            "entries": "Entry Problem Selection",
            "index": "build_index",
            "inputs": "Input find_inputs",
            "keys": "canonical_url",
        },
    )

__all__ = [
    "Archive",
    "Capture",
    "Collection",
    "Entry",
    "Input",
    "Problem",
    "Selection",
    "build_index",
    "canonical_url",
    "choose",
    "find_inputs",
    "open_archive",
]
