"""From a file of answers to marked papers, feedback and a gradebook."""
