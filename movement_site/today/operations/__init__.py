"""All that play changes."""
