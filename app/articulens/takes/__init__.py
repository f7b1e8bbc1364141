"""The one way that a take travels: checked, saved, judged, and paired with its model to be played."""
