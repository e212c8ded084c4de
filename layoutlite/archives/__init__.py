"""Web archives and saved folders: their pages, and the resources that those refer to.

`open_archive` is the short way. A run that is spread over processes takes the steps one by one:

    inputs = find_inputs(paths)                 # in a stable order
    build_index(input)                          # for each input, wherever there is a core
    collection = Collection(inputs)             # cheap; once in each process
    collection.prepare()                        # once, before the workers start
    for entry in collection.entries(input):     # small values that pickle
        collection.capture(entry).render()      # in any process
"""

from layoutlite.archives.capture import Capture
from layoutlite.archives.collection import Collection, open_archive
from layoutlite.archives.entries import Entry, Problem, Selection
from layoutlite.archives.index import build_index
from layoutlite.archives.inputs import Input, find_inputs

__all__ = [
    "Capture",
    "Collection",
    "Entry",
    "Input",
    "Problem",
    "Selection",
    "build_index",
    "find_inputs",
    "open_archive",
]
