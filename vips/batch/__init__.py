"""Many captures to result files, on one machine or a cluster. docs/batch.md describes the format."""
