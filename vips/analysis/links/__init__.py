"""Where pages point to: links, their domains, the graph and the walk."""
