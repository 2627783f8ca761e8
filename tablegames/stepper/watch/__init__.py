"""Any dynamic programme at work, on code that is not changed for it.

rewriting  compiles a copy of the code that reports what it does
running    runs that copy, and leaves the student's own things as they were
hooks      take the reports, and stop a run at a limit; `log` also keeps them
finding    finds the table in the log; `filling` reads the steps and the walk back from it
faults     the beginner's classics, and the first cell that is wrong
grid       where each cell is drawn; `moments` puts a step into words, and `view` shows both
"""
