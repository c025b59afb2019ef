"""Pictures that a campaign keeps, cut into tiles. This app knows nothing of what they show."""
