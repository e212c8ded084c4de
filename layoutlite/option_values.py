"""From the text of a command's option to its value, as click's callbacks."""

import dataclasses
import re
from calendar import monthrange
from datetime import UTC, datetime

import click

from layoutlite.limits import Limits


def viewport(_context: click.Context, _parameter: click.Parameter, value: str) -> tuple[int, int]:
    if match := re.fullmatch(r"([1-9][0-9]{0,5})[xX×,]([1-9][0-9]{0,5})", value):
        return int(match[1]), int(match[2])
    raise click.BadParameter(f"{value!r} is no size such as 1366x768")


def limits(_context: click.Context, _parameter: click.Parameter, values: tuple[str, ...]) -> Limits:
    names = [field.name for field in dataclasses.fields(Limits)]
    chosen = {}
    for value in values:
        name, _, amount = value.partition("=")
        if name not in names or not re.fullmatch("[0-9]{1,18}", amount):
            raise click.BadParameter(f"{value!r} is not NAME=N, with one of the names {', '.join(names)}")
        chosen[name] = int(amount)
    return Limits(**chosen)


def regex(_context: click.Context, _parameter: click.Parameter, value: str) -> str:
    try:
        return re.compile(value).pattern
    except (re.error, OverflowError) as error:
        raise click.BadParameter(f"{value!r} is no regular expression: {error}") from error


def statuses(_context: click.Context, _parameter: click.Parameter, value: str) -> tuple[int, ...] | None:
    if value in ("any", "all"):
        return None
    if not re.fullmatch(r"[1-9](?:[0-9]{2}|xx)(?:,[1-9](?:[0-9]{2}|xx))*", value):
        raise click.BadParameter(f"{value!r} is no list of statuses such as 200,4xx")
    pattern = re.compile(value.replace("x", ".").replace(",", "|"))
    return tuple(status for status in range(100, 1000) if pattern.fullmatch(str(status)))


def date(_context: click.Context, parameter: click.Parameter, value: str | None) -> datetime | None:
    """ISO 8601, or the digits of a CDX. A year, month or day means its start, but for --until its end."""
    if value is None:
        return None
    try:
        if period := re.fullmatch(r"([0-9]{4})(?:-?([0-9]{2})(?:-?([0-9]{2}))?)?", value):
            year, month, day = (int(part) if part else None for part in period.groups())
            return _day(year or 0, month, day, is_end=parameter.name == "until")
        given = datetime.fromisoformat(f"{value[:8]}T{value[8:]}" if value.isdecimal() else value)
        return given.astimezone(UTC) if given.tzinfo else given.replace(tzinfo=UTC)
    except (ValueError, OverflowError):
        raise click.BadParameter(f"{value!r} is no date such as 2014, 2014-01-26 or 2014-01-26T20:06:24") from None


def _day(year: int, month: int | None, day: int | None, is_end: bool) -> datetime:
    if not is_end:
        return datetime(year, 1 if month is None else month, 1 if day is None else day, tzinfo=UTC)
    month = 12 if month is None else month
    return datetime(year, month, monthrange(year, month)[1] if day is None else day, 23, 59, 59, tzinfo=UTC)
