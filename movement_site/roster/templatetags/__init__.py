"""Tags and filters for a campaign's dates."""
