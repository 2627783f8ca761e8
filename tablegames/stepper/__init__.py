"""`fill_table` at work on any problem: recorded, cut into steps, told and drawn."""
