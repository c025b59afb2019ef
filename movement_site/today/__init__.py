"""Running an evening: where each group is, its days, its delves and what it meets."""
