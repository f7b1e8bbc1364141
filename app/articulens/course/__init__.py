"""The learner's course: placement, lessons, ear training, the day's plan and progress."""
