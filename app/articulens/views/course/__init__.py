"""The learner's own pages: today, placement, lessons and progress."""
