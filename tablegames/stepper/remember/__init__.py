"""What must be remembered? The problems, the search for a counter-example, and its picture."""
