"""Record the reference browser's boxes beside the given pages, or beside all pages of the corpus."""

import argparse
import json
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

from playwright.sync_api import Page, Route

from tests.reference.browser import reference_tab
from tests.reference.recording import PROPERTIES, save
from tests.support import CORPUS

SCRIPT = Path(__file__).with_name("record.js").read_text()


def local_path(url: str) -> Path:
    return Path(unquote(urlsplit(url).path, errors="surrogateescape"))


def record(tab: Page, page: Path) -> dict[str, Any]:
    address = page.resolve().as_uri()

    def serve(route: Route) -> None:
        """Stay on the page, and take a saved stylesheet for CSS whatever its file is called."""
        request = route.request
        path = local_path(request.url)
        if request.is_navigation_request() and request.url != address:
            route.fulfill(status=204)
        elif not request.url.startswith("file:///"):
            route.abort()
        elif request.resource_type == "stylesheet" and path.suffix != ".css" and path.is_file():
            route.fulfill(body=path.read_bytes(), content_type="text/css")
        else:
            route.continue_()

    tab.route("**/*", serve)
    tab.goto(address)
    tab.evaluate("document.body?.offsetHeight, document.fonts.ready.then(() => null)")
    truth = json.loads(tab.evaluate(SCRIPT, PROPERTIES))
    tab.unroute_all(behavior="ignoreErrors")
    return {"properties": PROPERTIES, **truth}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pages", nargs="*", type=Path)
    with reference_tab() as tab:
        for page in parser.parse_args().pages or sorted(CORPUS.glob("*/*.html")):
            save(record(tab, page), page)


if __name__ == "__main__":
    main()
