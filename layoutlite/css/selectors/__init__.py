"""Selectors: from their text to tests, and the view of the document that the tests run on."""
