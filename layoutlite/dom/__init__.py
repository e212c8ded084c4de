"""Bytes to text to tree."""
