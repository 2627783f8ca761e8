"""Hand-ins by student, running one in a guest, marks, feedback and gradebooks. Internal."""
