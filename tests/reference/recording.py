"""The file beside each page of the corpus that holds what the reference browser made of it."""

import json
from pathlib import Path

PROPERTIES = [
    "display",
    "position",
    "float",
    "visibility",
    "font-size",
    "font-weight",
    "font-style",
    "color",
    "background-color",
    "text-transform",
]


def recording_path(page: Path) -> Path:
    return page.with_suffix(".boxes.json")


def save(truth, page):
    """One node a line, and each distinct style once, so that a change reads well in a diff."""
    styles = list(dict.fromkeys(tuple(style) for _, _, style in truth["elements"] if style))
    sections = {
        "styles": styles,
        "elements": [[xpath, box, style and styles.index(tuple(style))] for xpath, box, style in truth["elements"]],
        "content": truth["content"],
    }
    parts = [
        f'"{name}": [\n' + ",\n".join(json.dumps(row, ensure_ascii=False) for row in rows) + "\n]"
        for name, rows in sections.items()
    ]
    recording_path(page).write_text("{\n" + ",\n".join(parts) + "\n}\n", encoding="utf-8")


def load(page):
    saved = json.loads(recording_path(page).read_text(encoding="utf-8"))
    elements = [[xpath, box, box and saved["styles"][style]] for xpath, box, style in saved["elements"]]
    return {"properties": PROPERTIES, "elements": elements, "content": saved["content"]}
