"""Fixed sparring partners. Each is an ordinary drop-in bot."""
