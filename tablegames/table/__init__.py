"""The game table: its live game, its phases and its pages."""
