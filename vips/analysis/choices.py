"""The names and defaults that the commands offer, kept apart so that `--help` imports no analysis."""

from typing import Final

ROLES: Final = ("navigation", "information", "interaction")
REGIONS: Final = ("header", "footer", "left", "right", "main", "overlay")
TOKENISERS: Final = {"jieba": "zh", "janome": "ja"}
"""The language of each. They are used only when they are asked for by name."""
MAX_LINKS: Final = 1000
MAX_ATTEMPTS: Final = 100

# The libraries whose versions can change what each analysis gives.
LINK_LIBRARIES: Final = ("ada-url", "publicsuffixlist")
TERM_LIBRARIES: Final = ("stopwordsiso",)
RECORD_LIBRARIES: Final = (*LINK_LIBRARIES, *TERM_LIBRARIES)
