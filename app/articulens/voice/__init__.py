"""The model voice: Kokoro-82M says any text, on this computer."""
