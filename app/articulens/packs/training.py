"""Training a pack's models from its sound and movement."""

import dataclasses
import uuid
from collections.abc import Iterable

import numpy as np

from articulens.hearing import FeatureSet, Hearing, networks_mark
from articulens.packs.catalogue import BUILT_IN, open_pack
from articulens.packs.pack import Acoustics, Compact, Pack, Prompt
from articulens.storage import replacing
from cgmr_core.adaptation.data import Reference
from cgmr_core.archive import save_model
from cgmr_core.arrays import Floats
from cgmr_core.articulation import articulate
from cgmr_core.features import Normaliser
from cgmr_core.hmm.models import Labelled, train_phone_models
from cgmr_core.mixture import Progress, no_progress
from cgmr_core.parallel import in_batches


def train_models(pack: Pack, recordings: Iterable[Floats], progress: Progress = no_progress) -> None:
    """Train and save every model of `pack`, given the audio of each of its prompts."""

    def save(name: str, model: object) -> None:
        with replacing(pack.folder / f"{name}.npz") as file:
            save_model(file, model)

    jobs = list(zip(pack.prompts, recordings, strict=True))
    heard = in_batches(lambda job: _hear(*job), jobs, lambda done: progress(0.5 * done))
    mfcc, replay, live = zip(*heard, strict=True)
    speech = np.concatenate([frames[prompt.speech] for frames, prompt in zip(mfcc, pack.prompts, strict=True)])
    normaliser = Normaliser.of(speech)
    save("acoustics", Acoustics(*map(Compact.of, (normaliser(speech), np.concatenate(replay), np.concatenate(live)))))
    for done, kind in enumerate(FeatureSet):
        progress(0.5 + 0.13 * done)
        save(f"mixture-{kind}", Reference.train(pack.acoustic_frames(kind), pack.articulatory_frames).mixture)
    if pack.has_labels:
        utterances = [
            Labelled(normaliser(frames), pack.positions(prompt), prompt.phones)
            for frames, prompt in zip(mfcc, pack.prompts, strict=True)
        ]
        phone_set = pack.manifest.phone_set
        save("phones", train_phone_models(utterances, phone_set, progress=lambda done: progress(0.9 + 0.1 * done)))


def current_pack(name: str) -> Pack:
    """The pack, after training its models anew from its stored sound if they were made for other networks.

    The networks learn the model of articulation, so modelled movement is worked out anew too.
    """
    pack = open_pack(name)
    if pack.is_current or pack.name == BUILT_IN:
        return pack
    if pack.manifest.articulation == "modelled":
        positions = [articulate(prompt.phones, prompt.frames.stop - prompt.frames.start) for prompt in pack.prompts]
        with replacing(pack.folder / "movement.npz") as file:
            save_model(file, Compact.of(np.concatenate(positions).astype(np.float32)))
    train_models(Pack(pack.folder), map(pack.audio, pack.prompts))
    dataclasses.replace(pack.manifest, revision=uuid.uuid4().hex, networks=networks_mark()).save(pack.folder)
    return Pack(pack.folder)


def _hear(prompt: Prompt, audio: Floats) -> tuple[Floats, Floats, Floats]:
    hearing = Hearing(audio)
    return hearing.mfcc, hearing.percept.articulation[prompt.speech], hearing.live_percept.articulation[prompt.speech]
