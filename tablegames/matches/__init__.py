"""A game in progress: its seats, its history and its saved file. Internal."""
