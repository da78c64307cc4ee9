"""The page of `rps report --html`, in real browsers."""
