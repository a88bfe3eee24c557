"""Measuring the course's claims about generalisation, with the same learners as `train`."""
