"""The formats in which a browser saves what it has loaded: MHTML, HAR and Safari's webarchive.

A file is held in memory once, and its parts are decoded one at a time.
"""
