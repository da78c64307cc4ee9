"""The code that runs in a bot's process. It starts once for every seat, so it imports little."""
