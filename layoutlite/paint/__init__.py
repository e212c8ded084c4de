"""Pictures of rendered pages. Nothing here is imported, or computed, until a picture is asked for."""
