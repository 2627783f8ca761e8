"""What every game and problem is built on. Internal."""
