"""The forms that change a campaign's tables."""
