"""Archives made on the spot. `python -m tests.archives.support` renews the sample in the corpus."""

import base64
import gzip
import hashlib
import io
import json
import plistlib
import uuid
import zipfile

import layoutlite
import vips
from tests.support import CORPUS

SAMPLE = CORPUS / "archives" / "sample.warc.gz"
DATE = "2020-01-01T00:00:00Z"
URL = "http://a.example/"
SHEET_URL = URL + "s.css"
PAGE = '<!doctype html><link rel="stylesheet" href="s.css"><p>text'


def as_bytes(content):
    return content.encode() if isinstance(content, str) else content


def digest(body):
    return "sha1:" + base64.b32encode(hashlib.sha1(as_bytes(body)).digest()).decode()


def record(kind, url, block=b"", date=DATE, fields=None):
    identifier = uuid.uuid5(uuid.NAMESPACE_URL, f"{kind} {url} {date}")
    named = {"WARC-Type": kind, "WARC-Record-ID": f"<{identifier.urn}>", "WARC-Target-URI": url, "WARC-Date": date}
    return _head("WARC/1.0", {**named, "Content-Length": len(block), **(fields or {})}) + block + b"\r\n\r\n"


def http(body=b"", content_type="text/html", status=200, headers=None):
    return _head(f"HTTP/1.1 {status} X", {"Content-Type": content_type, **(headers or {})}) + as_bytes(body)


def response(url, body, content_type="text/html", date=DATE, status=200, headers=None, fields=None):
    fields = {"Content-Type": "application/http; msgtype=response", "WARC-Payload-Digest": digest(body)} | (
        fields or {}
    )
    return record("response", url, http(body, content_type, status, headers), date, fields)


def style(width):
    return f"p {{ width: {width}px }}"


def sheet(width, url=SHEET_URL, **arguments):
    return response(url, style(width), "text/css", **arguments)


def redirect(url, location):
    return response(url, "", status=302, headers={"Location": location})


def warc(*records):
    """Gzipped by record."""
    return b"".join(gzip.compress(record, mtime=0) for record in records)


def arc_record(url, block):
    return f"{url} 192.0.2.1 20200101000000 text/html {len(block)}\n".encode() + block + b"\n"


def zipped(members, compression=zipfile.ZIP_STORED):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as package:
        for name, content in members.items():
            package.writestr(zipfile.ZipInfo(name), content, compression)
    return data.getvalue()


def mhtml(*parts):
    """Each part is its headers and its content."""
    head = {"Date": "Wed, 1 Jan 2020 01:00:00 +0100", "Content-Type": 'multipart/related;\r\n\tboundary="=b"'}
    encoded = [
        _head("--=b", {**headers, "Content-Transfer-Encoding": "base64"}) + base64.encodebytes(as_bytes(content))
        for headers, content in parts
    ]
    return _head("MIME-Version: 1.0", head) + b"".join(encoded) + b"--=b--\r\n"


def har(*responses):
    """Each response is a URL and its `content`."""
    entries = [
        {"startedDateTime": DATE, "request": {"url": url}, "response": {"status": 200, "content": content}}
        for url, content in responses
    ]
    return json.dumps({"log": {"entries": entries}}).encode()


def in_every_format(page=PAGE, css="p { width: 50px }"):
    """A page and its stylesheet, by file name."""
    records = [record("warcinfo", "", b"x: y"), response(URL, page), response(SHEET_URL, css, "text/css")]
    arc = [arc_record("filedesc://a.arc", b"1 0 X\nURL IP-address Archive-date Content-type Archive-length\n")]
    arc += [arc_record(URL, http(page)), arc_record(SHEET_URL, http(css, "text/css"))]
    wacz = zipped({"archive/data.warc.gz": warc(*records)})
    parts = [(URL, "text/html", page), (SHEET_URL, "text/css", css)]
    main, *others = [
        {"WebResourceURL": url, "WebResourceMIMEType": kind, "WebResourceData": text.encode()}
        for url, kind, text in parts
    ]
    safari = {"WebMainResource": main, "WebSubresources": others}
    log = har(*[(url, {"mimeType": kind, "text": text}) for url, kind, text in parts])
    return {
        "plain.warc": b"".join(records),
        "records.warc.gz": warc(*records),
        "whole.warc.gz": warc(b"".join(records)),
        "blocks.warc.gz": warc(*[b"".join(records)[at : at + 100] for at in range(0, sum(map(len, records)), 100)]),
        "plain.arc": b"".join(arc),
        "records.arc.gz": warc(*arc),
        "whole.arc.gz": warc(b"".join(arc)),
        "stored.wacz": wacz,
        "deflated.wacz": zipped({"archive/data.warc": b"".join(records)}, zipfile.ZIP_DEFLATED),
        "nested.wacz": zipped({"inner.wacz": wacz}),
        "nested-deflated.wacz": zipped({"inner.wacz": wacz}, zipfile.ZIP_DEFLATED),
        "page.mhtml": mhtml(*[({"Content-Type": kind, "Content-Location": url}, text) for url, kind, text in parts]),
        "page.har": log,
        "page.har.gz": warc(log),
        "binary.webarchive": plistlib.dumps(safari, fmt=plistlib.FMT_BINARY),
        "xml.webarchive": plistlib.dumps(safari),
    }


def write(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(as_bytes(content))
    return path


def widths(locations, **arguments):
    """Of the first paragraph of each page: 1350 without a stylesheet."""
    return [capture.render().select("p")[0].rect.width for capture in layoutlite.open_archive(locations, **arguments)]


def blocks(page):
    return [(block.id, block.rect, block.text) for block in vips.segment(page).leaves()]


def sample():
    """The pages of the corpus as a small crawl, which met the first again a month later."""
    pages, site = CORPUS / "pages", "https://gazette.example/"
    front = (pages / "gazette.html").read_bytes()
    again = {"WARC-Payload-Digest": digest(front)}
    return warc(
        response(site, front, date="2024-03-01T09:00:00Z"),
        response(site + "gazette.css", (pages / "gazette.css").read_bytes(), "text/css", "2024-03-01T09:00:01Z"),
        response(
            site + "gazette-mill.svg",
            (pages / "gazette-mill.svg").read_bytes(),
            "image/svg+xml",
            "2024-03-01T09:00:02Z",
        ),
        response(site + "plans", (pages / "plans.html").read_bytes(), date="2024-03-01T09:00:03Z"),
        record("revisit", site, http(), "2024-04-01T09:00:00Z", again),
    )


def _head(first_line, headers):
    return "\r\n".join([first_line, *[f"{name}: {value}" for name, value in headers.items()], "", ""]).encode()


if __name__ == "__main__":
    write(SAMPLE, sample())
