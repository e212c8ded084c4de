"""CSS layout without a browser."""
