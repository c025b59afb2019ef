"""Where someone is, and which way they face, on either board."""

from fractions import Fraction

# On the line it is a distance from 0, and on a grid the number of a cell.
Place = Fraction

RIGHT, LEFT = 1, -1  # the line's two headings. On a grid they are two of the steps to a touching cell.
FURTHEST = 100_000  # along the line, either way from 0
