"""The views of the GM's screen, its editor, and the file of house rules."""
