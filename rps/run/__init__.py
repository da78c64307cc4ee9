"""Cut matches into blocks, and have them played: here, on other cores, or on a cluster."""
