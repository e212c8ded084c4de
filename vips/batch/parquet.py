"""The blocks of a part as a Parquet table, one row a block, and back."""

import itertools
import json
from collections.abc import Iterable, Iterator
from datetime import datetime
from operator import itemgetter
from typing import IO, Any, Final

from layoutlite import MissingExtraError, Rect
from vips.analysis.features import FEATURE_NAMES
from vips.batch.records import FORMAT, FORMAT_VERSION, Record

try:
    import pyarrow as arrow
    from pyarrow.parquet import ParquetFile, ParquetWriter
except ModuleNotFoundError as error:
    raise MissingExtraError.of("Parquet", "parquet") from error

VERSION: Final[str] = arrow.__version__
ROWS_PER_GROUP: Final = 20_000
_PAGE_KEY: Final = itemgetter("source", "index")

PAGE_COLUMNS: Final = {
    "url": arrow.string(),
    "date": arrow.timestamp("ms", "UTC"),
    "source": arrow.string(),
    "index": arrow.int64(),
    "offset": arrow.int64(),
}
BLOCK_COLUMNS: Final = {
    "id": arrow.string(),
    "parent": arrow.string(),
    "leaf": arrow.bool_(),
    "doc": arrow.int32(),
    "rect": arrow.struct([(side, arrow.float64()) for side in Rect._fields]),
    "role": arrow.string(),
    "region": arrow.string(),
    "text": arrow.string(),
    "xpaths": arrow.list_(arrow.string()),
}
ANALYSIS_COLUMNS: Final = {"features": arrow.struct([(name, arrow.float64()) for name in FEATURE_NAMES])}


def write_blocks(file: IO[bytes], records: Iterable[Record], settings: dict[str, Any]) -> None:
    analyses = {name: kind for name, kind in ANALYSIS_COLUMNS.items() if name in settings["with"]}
    about = json.dumps({"version": FORMAT_VERSION, "settings": settings})
    schema = arrow.schema(PAGE_COLUMNS | BLOCK_COLUMNS | analyses, metadata={FORMAT: about})
    rows = (row for record in records for row in _rows(record))
    with ParquetWriter(file, schema, compression="zstd") as writer:
        while group := list(itertools.islice(rows, ROWS_PER_GROUP)):
            writer.write_table(arrow.Table.from_pylist(group, schema))


def with_blocks(records: Iterable[Record], file: IO[bytes]) -> Iterator[Record]:
    """Give records their blocks back from the table."""
    table = ParquetFile(file)
    rows = (row for batch in table.iter_batches(ROWS_PER_GROUP) for row in batch.to_pylist())
    pages = itertools.groupby(rows, _PAGE_KEY)
    for record in records:
        its_rows = [] if record["error"] else next(group for key, group in pages if key == _PAGE_KEY(record))
        yield record | {"blocks": [{name: row[name] for name in row if name not in PAGE_COLUMNS} for row in its_rows]}


def _rows(record: Record) -> list[Record]:
    page = {name: record[name] for name in PAGE_COLUMNS}
    page["date"] = record["date"] and datetime.fromisoformat(record["date"])
    return [page | block for block in record["blocks"]]
