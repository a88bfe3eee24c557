"""One file for each exercise. The file's name, with hyphens, is the exercise's."""
