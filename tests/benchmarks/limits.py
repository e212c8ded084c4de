"""Give each limit an input just past it, in a process that has 1 GB of address space, and time the refusal.

Each row has the processor time, with start-up, and the peak of resident memory. With --below, snapshots just within
`snapshot_bytes` are read as well. Exits with 1 if a refusal takes two seconds or does not name its limit. Linux only.
"""

import argparse
import base64
import gzip
import json
import os
import plistlib
import random
import resource
import struct
import subprocess
import sys
import tempfile
import zlib
from pathlib import Path

from layoutlite import Limits

LIMITS = Limits()
ADDRESS_SPACE = 10**9
SECONDS = 2.0
MIB = 1 << 20
PAGE = "<p>A page 😀"
URL = "https://example.org/"
RATIO_GRID = "display: grid; aspect-ratio: 2; padding: 1px"
SPAN = "<p style='grid-area: {} / 1 / span 3000'>"
TALL_FLOAT = "<p style='float: left; width: 0; height: 9999px'>"
LINK = "<link rel=stylesheet href=a.css>"


def filled(unit, size):
    return unit * (size // len(unit) + 1)


def packed(data):
    return gzip.compress(data, 1)


def png(side):
    """Of one colour and one bit a pixel, so that it is small."""
    header, rows = struct.pack(">II5B", side, side, 1, 0, 0, 0, 0), bytes((side // 8 + 2) * side)
    chunks = [b"IHDR" + header, b"IDAT" + zlib.compress(rows, 1), b"IEND"]
    framed = [struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk)) for chunk in chunks]
    return b"\x89PNG\r\n\x1a\n" + b"".join(framed)


def warc(body):
    http = b"HTTP/1.1 200 OK\r\nContent-Type: text/html\r\nContent-Encoding: gzip\r\n\r\n" + packed(body)
    head = f"WARC/1.1\r\nWARC-Type: response\r\nWARC-Target-URI: {URL}\r\nContent-Length: {len(http)}\r\n\r\n"
    return head.encode() + http + b"\r\n\r\n"


def images(size):
    """Incompressible, as photographs are, of 1 MiB each and at most so many bytes in all."""
    return [random.Random(number).randbytes(MIB) for number in range(size // MIB)]


def mhtml(size):
    parts = [f"Content-Type: text/html\r\nContent-Location: {URL}\r\n\r\n{PAGE}".encode()]
    parts += [b"Content-Transfer-Encoding: base64\r\n\r\n" + base64.encodebytes(one) for one in images(size * 57 // 77)]
    return b"\r\n--b\r\n".join([b"Content-Type: multipart/related; boundary=b\r\n", *parts]) + b"\r\n--b--\r\n"


def har(size):
    contents = [{"mimeType": "text/html", "text": PAGE}]
    contents += [{"encoding": "base64", "text": base64.b64encode(one).decode()} for one in images(size * 3 // 4)]
    entries = [
        {"request": {"url": f"{URL}{number}"}, "response": {"status": 200, "content": content}}
        for number, content in enumerate(contents)
    ]
    return json.dumps({"log": {"entries": entries}}, ensure_ascii=False).encode()


def webarchive(size):
    page = {"WebResourceURL": URL, "WebResourceMIMEType": "text/html", "WebResourceData": PAGE.encode()}
    top = {"WebMainResource": page, "WebSubresources": [{"WebResourceData": one} for one in images(size)]}
    return plistlib.dumps(top, fmt=plistlib.FMT_BINARY)


def imports(depth):
    return {"a.html": '<style>@import "0.css";</style>'} | {f"{n}.css": f'@import "{n + 1}.css";' for n in range(depth)}


# The limit, what the input is, and a function that gives its files. The first file is the one that is opened.
PAST = [
    ("html_bytes", "a file", lambda: {"a.html": filled(b"<p>words", LIMITS.html_bytes)}),
    ("html_bytes", "gzipped", lambda: {"a.html.gz": packed(filled(b"<p>words", 8 * LIMITS.html_bytes))}),
    ("html_bytes", "gzipped in a WARC", lambda: {"a.warc": warc(filled(b"<p>words", 8 * LIMITS.html_bytes))}),
    (
        "html_bytes",
        "one frame many times",
        lambda: {"a.html": "<iframe src=b.html></iframe>" * 33, "b.html": f"<!--{'a' * MIB}--><p>a"},
    ),
    (
        "css_bytes",
        "one sheet many times",
        lambda: {"a.html": LINK * 65, "a.css": filled(".unused { color: red }\n", MIB)},
    ),
    (
        "css_bytes",
        "two large sheets",
        lambda: (
            {"a.html": LINK + LINK.replace("a.css", "b.css")}
            | {f"{name}.css": filled(f".{name} {{ color: red }}\n", LIMITS.css_bytes // 2) for name in "ab"}
        ),
    ),
    ("resource_bytes", "a font", lambda: {"a.html": FONT, "a.ttf": bytes(LIMITS.resource_bytes + 1)}),
    ("resource_bytes", "a gzipped sheet", lambda: {"a.html": LINK, "a.css": packed(bytes(4 * LIMITS.resource_bytes))}),
    ("snapshot_bytes", "MHTML", lambda: {"a.mhtml": bytes(LIMITS.snapshot_bytes + 1)}),
    ("snapshot_bytes", "a gzipped HAR", lambda: {"a.har.gz": packed(har(LIMITS.snapshot_bytes + 2 * MIB))}),
    ("snapshot_bytes", "gzipped blanks", lambda: {"a.har.gz": packed(filled(b" ", LIMITS.snapshot_bytes)) * 8}),
    ("snapshot_bytes", "empty HAR entries", lambda: {"a.har": b'{"log": {"entries": [' + b"{}," * 10**7}),
    (
        "snapshot_bytes",
        "empty MHTML parts",
        lambda: {"a.mhtml": b"Content-Type: multipart/related; boundary=b\n" + b"\n--b\n" * 10**7},
    ),
    ("nodes", "elements", lambda: {"a.html": "<br>" * LIMITS.nodes}),
    ("nodes", "elements and texts", lambda: {"a.html": "<p>a" * (LIMITS.nodes // 2)}),
    (
        "nodes",
        "one frame many times",
        lambda: {"a.html": "<iframe src=b.html></iframe>" * 101, "b.html": "<p>a" * (LIMITS.nodes // 200)},
    ),
    (
        "generated_characters",
        "content",
        lambda: {"a.html": f"<style>p::before {{ content: '{'a ' * 1000}' }}</style>" + "<p>" * 1001},
    ),
    ("layout_steps", "grids with ratios", lambda: {"a.html": f"<div style='{RATIO_GRID}'>a" * 500}),
    (
        "layout_steps",
        "overlapping spans",
        lambda: {"a.html": "<div style='display: grid'>" + "".join(SPAN.format(n) for n in range(1, 3000))},
    ),
    ("layout_steps", "floats in columns", lambda: {"a.html": "<div style='columns: 1000'>" + TALL_FLOAT * 2000}),
    ("import_depth", "a chain", lambda: imports(LIMITS.import_depth + 1)),
    ("image_pixels", "an image", lambda: {"a.html": "<img src=a.png width=9>", "a.png": png(8001)}),
    ("picture_pixels", "a tall page", lambda: {"a.html": "<p style='height: 1000000px'>"}),
]
FONT = "<style>@font-face { font-family: a; src: url(a.ttf) }</style><p style='font-family: a'>a"
BELOW = [
    ("", "MHTML", lambda: {"a.mhtml": mhtml(LIMITS.snapshot_bytes - MIB)}),
    ("", "HAR", lambda: {"a.har": har(LIMITS.snapshot_bytes - MIB)}),
    ("", "a gzipped HAR", lambda: {"a.har.gz": packed(har(LIMITS.snapshot_bytes - MIB))}),
    ("", "Safari", lambda: {"a.webarchive": webarchive(LIMITS.snapshot_bytes - MIB)}),
]


def write_in_a_child(folder, files):
    """A process inherits the peak memory of its parent, so the parent stays small. Gives the first file's name."""
    if not (child := os.fork()):
        for number, (name, content) in enumerate(files().items()):
            (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
            if not number:
                (folder / "first").write_text(name)
        os._exit(0)
    os.waitpid(child, 0)
    return (folder / "first").read_text()


def confine():
    resource.setrlimit(resource.RLIMIT_AS, (ADDRESS_SPACE, ADDRESS_SPACE))
    resource.setrlimit(resource.RLIMIT_CPU, (30, 30))


def paint(files, parser):
    """The command's status, its last line of standard error, its seconds and its MB."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        command = [sys.executable, "-m", "layoutlite", "paint", folder / write_in_a_child(folder, files)]
        command += ["-o", folder / "out.png", "--index-dir", folder / "indexes", "--parser", parser]
        with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, preexec_fn=confine) as process:
            lines = process.stderr.read().splitlines()
            _, status, usage = os.wait4(process.pid, 0)
    return (
        os.waitstatus_to_exitcode(status),
        "".join(lines[-1:]),
        usage.ru_utime + usage.ru_stime,
        usage.ru_maxrss / 1e3,
    )


def main():
    command = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    command.add_argument("--match", default="", help="take only the rows that contain this")
    command.add_argument("--parser", default="html5lib")
    command.add_argument("--below", action="store_true")
    arguments = command.parse_args()
    failures = 0
    for limit, what, files in PAST + BELOW * arguments.below:
        row = f"{limit or 'below':<21}{what:<22}"
        if arguments.match in row:
            status, message, seconds, megabytes = paint(files, arguments.parser)
            is_right = status == 1 and f"{limit}=" in message if limit else status == 0
            verdict = f"WRONG: {status} {message}" if not is_right else "SLOW" if limit and seconds >= SECONDS else "ok"
            failures += verdict != "ok"
            print(f"{row}{seconds:6.2f} s {megabytes:5.0f} MB  {verdict}", flush=True)
    sys.exit(bool(failures))


if __name__ == "__main__":
    main()
