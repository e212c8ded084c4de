"""Hashes of all of each large archive, whose fingerprint in the manifest covers only its ends.

The task that reads an archive hashes it, so that no machine has to read a whole crawl before a run can start. It is
hashed again only if its times have changed.
"""

import hashlib
from pathlib import Path
from typing import Final

from vips.batch.job import Job, is_url
from vips.batch.manifest import Part, changed
from vips.batch.storage import Folder

FINGERPRINTED_BYTES: Final = 16 << 20


def check_seals(folder: Folder, job: Job, part: Part, scratch: str, *, adds: bool) -> None:
    """Refuse a part whose local files are not what they were. `adds` seals those that have no seal yet."""
    name = f".seals/{part.name}.json"
    before = folder.read_json(name) if folder.has(name) else {}
    now = dict(before)
    for file in part.inputs:
        if is_url(file.location) or not (adds or file.location in before):
            continue
        path = Path(job.anchored(file).location)
        if (seal := _seal(path, before.get(file.location))) is not None:
            if before.get(file.location, seal)["sha256"] != seal["sha256"]:
                raise changed(file.location)
            now[file.location] = seal
    if now != before:
        folder.write_json(name, now, scratch)


def _seal(path: Path, known: dict[str, str] | None) -> dict[str, str] | None:
    """None for a file that needs none, or that cannot be read, which its records will say."""
    try:
        status = path.stat()
        times = f"{status.st_mtime_ns}-{status.st_ctime_ns}"
        if status.st_size <= FINGERPRINTED_BYTES or (known and known["times"] == times):
            return known
        with path.open("rb") as file:
            return {"sha256": hashlib.file_digest(file, "sha256").hexdigest(), "times": times}
    except (FileNotFoundError, PermissionError):
        return None
