"""The calculations: pure, exact, and free of Django."""
