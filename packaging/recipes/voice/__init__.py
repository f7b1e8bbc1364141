"""The recipe for the built-in pack and the demo voice."""
