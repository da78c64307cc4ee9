"""Fits the gate of bots/ensemble.py. Not part of the installed package."""
