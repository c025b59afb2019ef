"""The template tags of the home app."""
