"""The table of properties, a module for each topic."""
