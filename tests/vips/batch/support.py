"""Small crawls, and running the command on them."""

import json
import os
import subprocess
import sys
import time

from click.testing import CliRunner

from tests.archives.support import URL, response, sheet, warc, write
from tests.support import CORPUS
from vips.cli import main

ENVIRONMENT = {"PYTHONPATH": str(CORPUS.parent)}


def page(number, paragraphs=2):
    html = f"<!doctype html><link rel=stylesheet href=s.css><h1>Page {number}</h1>" + "<p>Some words." * paragraphs
    return response(f"{URL}{number}", html)


def crawl(path, numbers, paragraphs=2):
    return write(path, warc(sheet(300), *[page(number, paragraphs) for number in numbers]))


def vipseg(*arguments):
    return CliRunner().invoke(main, [str(argument) for argument in arguments], catch_exceptions=False)


def start(module, *arguments, **options):
    command = [sys.executable, "-m", module, *map(str, arguments)]
    return subprocess.Popen(command, env=os.environ | ENVIRONMENT, text=True, **options)


def contents(folder):
    """All that a folder holds, hidden or empty too."""
    return {str(path.relative_to(folder)): path.is_file() and path.read_bytes() for path in folder.rglob("*")}


def records(folder):
    return [
        json.loads(line) for path in sorted(folder.glob("*.jsonl")) for line in path.read_text("utf-8").splitlines()
    ]


def wait_for(condition):
    deadline = time.monotonic() + 120
    while not (result := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return result


def has_checkpoint(folder):
    return any(folder.glob(".partial-*/*.lines"))
