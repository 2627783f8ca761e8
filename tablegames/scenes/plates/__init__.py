"""Pictures of plates, of layouts and of the solver's table."""
