"""What Smash Dice looks like."""
