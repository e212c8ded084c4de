"""Our HTML outputs in real Chromium, with scripts on. Every test also fails on a request, an error or a dialog."""

import os
import shutil
from importlib.util import find_spec

import pytest
from click.testing import CliRunner

import vips.cli

PROGRAM = shutil.which("chromium-headless-shell") or shutil.which("chromium")


def pytest_runtest_setup():
    if PROGRAM and find_spec("playwright"):
        return
    reason = "the browser tests need Playwright, and chromium-headless-shell or chromium on PATH"
    if os.environ.get("LAYOUTLITE_REQUIRE_BROWSER") == "1":
        pytest.fail(reason, pytrace=False)
    pytest.skip(reason)


@pytest.fixture(scope="package")
def browser():
    from playwright.sync_api import sync_playwright

    from tests.reference.browser import FLAGS

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=PROGRAM, args=FLAGS)
        yield browser
        browser.close()


@pytest.fixture(scope="package")
def context(browser):
    return browser.new_context(offline=True)


@pytest.fixture
def show(context, tmp_path):
    """Opens HTML from a file, as a user would, and gives the tab."""
    file = tmp_path / "shown.html"
    faults = []

    def on_request(request):
        if request.url != file.as_uri() and not request.url.startswith("data:"):
            faults.append(f"request for {request.url}")

    def on_dialog(dialog):
        faults.append(f"dialog: {dialog.message}")
        dialog.dismiss()

    tab = context.new_page()
    tab.on("request", on_request)
    tab.on("dialog", on_dialog)
    tab.on("pageerror", lambda error: faults.append(error.stack))
    tab.on("console", lambda message: faults.append(message.text))  # what the policy refuses is reported here

    def show(html, width=1366):
        file.write_text(html, encoding="utf-8")
        tab.set_viewport_size({"width": width, "height": 768})
        tab.goto(file.as_uri())
        return tab

    yield show
    tab.evaluate("new Promise(requestAnimationFrame)")
    tab.close()
    assert faults == []


@pytest.fixture
def vipseg(tmp_path):
    """Runs a command, and gives the HTML file that it wrote."""

    def run(*arguments):
        file = tmp_path / "written.html"
        result = CliRunner().invoke(vips.cli.main, [*map(str, arguments), "-o", str(file)], catch_exceptions=False)
        assert result.exit_code == 0, result.output
        return file.read_text(encoding="utf-8")

    return run
