"""Time underground and indoors: turns, rests, wandering checks and the way back."""
