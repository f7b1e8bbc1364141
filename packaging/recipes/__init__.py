"""What rebuilds resources/: run each as `PYTHONPATH=packaging python -m recipes.NAME`."""

import os

# Read when each library is first imported.
os.environ["ORT_DISABLE_TELEMETRY"] = os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
