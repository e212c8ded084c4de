"""Box tree to fragment tree. `context` has the contract that every layout mode keeps."""
