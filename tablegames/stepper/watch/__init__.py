"""Any dynamic programme at work, on code that is not changed for it.

rewriting  compiles a copy of the code that reports its calls and loops to the `log`
following  makes it also report where each value comes from; `flow` and `taps` add that to the log
running    runs the copy, and leaves the student's own things as they were
finding    finds the table in the log; `filling` reads the steps from it, and `walking` the way back
faults     what may have gone wrong, and where it differs from a right function
watched    all of that, for one run
grid       where each cell is drawn; `slides` puts a step into words
"""
