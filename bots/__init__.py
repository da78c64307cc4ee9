"""Entrants that learn. Each is an ordinary drop-in bot."""
