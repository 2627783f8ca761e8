"""The table, the stepper and the controls that all games share. Internal."""
