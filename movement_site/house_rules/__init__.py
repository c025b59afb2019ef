"""A campaign's own GM's screen, on which its tables are changed, and the file that shares them."""
