"""Ready tournament files."""
