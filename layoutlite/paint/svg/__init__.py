"""SVG, drawn by resvg.

resvg runs in the process, cannot be interrupted, and aborts when memory runs out. So it is handed a copy that refers to
nothing outside itself (`confinement`) and has no CSS (`styles`) and no ring of references (`references`), at a size at
which the work is known to be bounded (`cost`).
"""
