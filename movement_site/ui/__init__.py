"""What every page is built from: forms, rows, drawings and template tags."""
