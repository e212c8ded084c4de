"""Registrable domains, by the copy of the public suffix list that `publicsuffixlist` ships."""

import re
from functools import cache, lru_cache
from typing import Final

from publicsuffixlist import PublicSuffixList

_HOST: Final = re.compile(r"https?://(?:[^/?#]*@)?(\[[^\]]*\]|[^/?#:]+)", re.IGNORECASE)


def host_of(url: str) -> str | None:
    """None unless it is an HTTP or HTTPS URL."""
    match = _HOST.match(url)
    return match[1].lower().rstrip(".") if match else None


def registrable_domain(url: str) -> str | None:
    """`bbc.co.uk` for `https://news.bbc.co.uk/`. An IP address, or a host that is itself a suffix, is its own."""
    host = host_of(url)
    return _domain_of(host) if host else None


@lru_cache(maxsize=4096)
def _domain_of(host: str) -> str:
    is_address = host.startswith("[") or host.rpartition(".")[2].isdigit()
    return host if is_address else _suffixes().privatesuffix(host) or host


@cache
def _suffixes() -> PublicSuffixList:
    return PublicSuffixList()
