"""Turn a name, path or folder into plain data that describes a bot, without running it."""
