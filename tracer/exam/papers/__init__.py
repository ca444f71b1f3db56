"""A version's paper, key and marking scheme, and the exam's spreadsheets."""
