"""An exam as quizzes for Moodle and Canvas."""
