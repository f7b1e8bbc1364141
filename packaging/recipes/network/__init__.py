"""The recipe for the weights in resources/network."""
