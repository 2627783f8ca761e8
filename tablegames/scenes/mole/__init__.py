"""What Mole and Gardener looks like."""
