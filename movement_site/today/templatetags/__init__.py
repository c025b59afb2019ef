"""How the tracker leads back to Today."""
