"""The forms of Today and of a played day."""
