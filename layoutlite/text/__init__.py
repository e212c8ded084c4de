"""Fonts, shaping, line-break opportunities and bidi. Knows nothing of CSS syntax or of boxes."""
