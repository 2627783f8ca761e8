"""Pictures of plates and of layouts."""
