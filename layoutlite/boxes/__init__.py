"""Styled tree to box tree: anonymous boxes, generated content, table repair."""
