"""Changes to a roster. Each takes a `Change`, and returns a sentence for the log."""
