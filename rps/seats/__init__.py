"""Host one side of a match: in a process of its own, or in this one."""
