"""The web page: a form over the same problems, marking and exams that the commands use."""
