"""Homework: set by a clinician, done at home, and sent back."""
