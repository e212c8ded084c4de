"""Sheets, selectors and the cascade: a document in, a computed style for each element out."""
