"""A bot as one file that plays without rps. `contents` gathers what goes in, and `text` writes it around `loader`."""
