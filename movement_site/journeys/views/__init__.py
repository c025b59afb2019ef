"""The pages of a journey's plan."""
