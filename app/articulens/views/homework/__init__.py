"""The learner's side of homework."""
