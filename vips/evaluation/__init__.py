"""Segmentations as polygons, in the format of the Webis benchmark, and how far two of them agree."""
