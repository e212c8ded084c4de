"""Running a job on many inputs, and keeping one input for each kind of fault."""

import signal
import sys
import traceback
from pathlib import Path

SECONDS_TO_HANG = 20


class Faults:
    def __init__(self, folder: Path):
        self.folder = folder
        self.runs = 0
        self.kinds = set()
        folder.mkdir(parents=True, exist_ok=True)
        signal.signal(signal.SIGVTALRM, raise_timeout)

    def try_out(self, job, data):
        self.runs += 1
        signal.setitimer(signal.ITIMER_VIRTUAL, SECONDS_TO_HANG)
        try:
            job(data)
        except Exception as error:
            place = traceback.extract_tb(error.__traceback__)[-2 if isinstance(error, TimeoutError) else -1]
            kind = f"{type(error).__name__}-{Path(place.filename).stem}-{place.lineno}"
            if kind not in self.kinds:
                self.kinds.add(kind)
                (self.folder / kind).write_bytes(data)
                print("FAULT", kind, traceback.format_exc(limit=-3), file=sys.stderr, flush=True)
        finally:
            signal.setitimer(signal.ITIMER_VIRTUAL, 0)


def raise_timeout(_signal, _frame):
    raise TimeoutError
