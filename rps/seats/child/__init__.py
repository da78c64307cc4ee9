"""The code that runs in a bot's process. It knows nothing of matches, the run's seed or other seats."""
