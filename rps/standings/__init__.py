"""Pure functions from records to figures. Rounds are not independent, so the match is always the sample."""
