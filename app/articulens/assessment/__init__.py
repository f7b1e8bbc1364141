"""What many takes together show of one speaker: for placement, `articulens assess` and the screener."""
