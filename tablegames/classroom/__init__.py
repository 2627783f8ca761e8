"""What a teacher needs round the lesson: the site, and marking. Internal."""
