"""The front page, starting a campaign, its first steps, and Travel."""
