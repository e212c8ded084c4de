"""What the inspector of a page costs to write, and how soon it answers in Chromium.

For each page: the processor seconds to write it after rendering, its megabytes, and the browser's processor
milliseconds to open it and for the slowest of each kind of action, with the layout that follows.
"""

import shutil
import tempfile
import time
from pathlib import Path

from playwright.sync_api import sync_playwright

import layoutlite
import vips
from tests.benchmarks.sets import cases, command_line
from tests.reference.browser import FLAGS

ACTIONS = {
    "slide": [f"byId('pdoc').value = {pdoc}; inspector.cut()" for pdoc in range(1, 11)],
    "select": [
        f"inspector.select({items}[Math.floor({items}.length * {tenth} / 10)])"
        for items in ("blocks", "nodes")
        for tenth in range(10)
    ],
    "step": ["inspector.step(1)"] * 20,
}


def measure(browser, file: Path) -> dict[str, int]:
    tab = browser.new_page(viewport={"width": 1440, "height": 860}, offline=True)
    session = tab.context.new_cdp_session(tab)
    session.send("Performance.enable", {"timeDomain": "threadTicks"})

    def busy() -> float:
        metrics = session.send("Performance.getMetrics")["metrics"]
        return 1000 * next(metric["value"] for metric in metrics if metric["name"] == "TaskDuration")

    def cost(action: str) -> float:
        before = busy()
        tab.evaluate(
            f"() => {{ {action}; return new Promise((done) => requestAnimationFrame(() => setTimeout(done))) }}"
        )
        return busy() - before

    tab.goto(file.as_uri())
    figures = {"open": round(busy())} | {name: round(max(map(cost, actions))) for name, actions in ACTIONS.items()}
    tab.close()
    return figures


def main() -> None:
    parser = command_line(__doc__)
    parser.add_argument("matches", nargs="+", metavar="TEXT", help="take the modern pages whose path contains this")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium-headless-shell"), args=FLAGS)
        for case in [case for match in arguments.matches for case in cases(arguments.pages, ["modern"], match)]:
            page = layoutlite.render_file(case.path)
            start = time.process_time()
            html = vips.inspect(page).encode()
            seconds = time.process_time() - start
            file = Path(folder, "inspector.html")
            file.write_bytes(html)
            size = f"{len(list(page.nodes()))} nodes, {page.rect.height:.0f} px"
            print(f"{case.name}: {size}, {seconds:.1f} s, {len(html) / 1e6:.1f} MB, {measure(browser, file)}")


if __name__ == "__main__":
    main()
