"""What stands in place of an element's children: images, frames and controls."""

from layoutlite.boxes.replaced.replacer import Replacer

__all__ = ["Replacer"]
