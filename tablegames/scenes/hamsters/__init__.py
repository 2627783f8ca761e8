"""What Hamster Table looks like."""
