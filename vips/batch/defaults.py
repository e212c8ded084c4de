"""What the command's help shows without loading anything."""

from typing import Final

FORMATS: Final = ("jsonl", "parquet")
DEFAULT_TIMEOUT: Final = 60.0
DEFAULT_MEMORY: Final = 2000
