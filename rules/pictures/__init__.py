"""Where a picture lies under a map or a fight's grid, and finding that from a few clicks."""
