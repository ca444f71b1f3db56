"""What any method's handout shows alike: its data, and its record as an outline."""
