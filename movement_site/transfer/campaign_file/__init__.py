"""A whole campaign as one JSON file, with nothing left out but the accounts."""
