"""Write what the app needs beside the downloaded model: `PYTHONPATH=packaging python -m recipes.voice.styles`."""

import json
from pathlib import Path

import numpy as np
from huggingface_hub import hf_hub_download

from articulens.voice.download import REPOSITORY, REVISION
from articulens.voice.kokoro import VOICES, VOICES_PATH, Voices
from cgmr_core.archive import save_model

from .kokoro import all_styles

if __name__ == "__main__":
    tokenizer = json.loads(Path(hf_hub_download(REPOSITORY, "tokenizer.json", revision=REVISION)).read_bytes())
    vocabulary, styles = tokenizer["model"]["vocab"], np.array([all_styles(voice) for voice in VOICES], np.float16)
    VOICES_PATH.parent.mkdir(exist_ok=True)
    save_model(VOICES_PATH, Voices("".join(vocabulary), np.array(list(vocabulary.values())), styles))
