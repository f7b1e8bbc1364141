"""Recording, judging and showing a take, for every page that does so."""
