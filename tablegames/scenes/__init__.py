"""What things look like, as plain lists of shapes. Internal."""
