"""Visual page segmentation and analysis on top of layoutlite."""
