"""A campaign's days, which are counted from 1, and the dates that its calendar gives them."""
