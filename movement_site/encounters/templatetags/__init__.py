"""Template tags of the encounters app."""
