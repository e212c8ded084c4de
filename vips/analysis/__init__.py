"""What the blocks of a page mean: their roles, regions and text."""
