"""Today, the days that were played, and the chronicle."""
