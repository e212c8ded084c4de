"""Tests of layout: assertions for a page across viewports, and, in `strategies`, documents for Hypothesis."""

from layoutlite.testing.markup import Document, Element
from layoutlite.testing.responsive import VIEWPORTS, ResponsivePage

__all__ = ["VIEWPORTS", "Document", "Element", "ResponsivePage"]
