"""Training a pack's models from its sound and movement."""

import dataclasses
import uuid
from collections.abc import Callable, Sequence
from functools import partial

import numpy as np

from articulens.hearing import FeatureSet, Hearing, networks_mark
from articulens.packs.catalogue import BUILT_IN, open_pack
from articulens.packs.pack import Acoustics, Compact, Pack
from articulens.storage import replacing
from cgmr_core.adaptation.data import Reference
from cgmr_core.archive import save_model
from cgmr_core.arrays import Floats
from cgmr_core.articulation import articulate
from cgmr_core.features import Normaliser
from cgmr_core.hmm.models import Labelled, train_phone_models
from cgmr_core.mixture import Mixture, Progress, no_progress
from cgmr_core.parallel import parallel_map, side_by_side


@dataclasses.dataclass(frozen=True)
class Heard:
    """What the models learn from one prompt's sound: all its MFCC, and each network's articulation of its speech."""

    mfcc: Floats
    replay: Floats
    live: Floats

    @classmethod
    def of(cls, hearing: Hearing, speech: slice) -> "Heard":
        return cls(hearing.mfcc, hearing.percept.articulation[speech], hearing.live_percept.articulation[speech])


def train_models(pack: Pack, heard: Sequence[Heard], progress: Progress = no_progress) -> None:
    """Train and save every model of `pack`, given what was `heard` of each of its prompts."""

    def save(name: str, model: object) -> None:
        with replacing(pack.folder / f"{name}.npz") as file:
            save_model(file, model)

    prompts = list(zip(pack.prompts, heard, strict=True))
    speech = np.concatenate([each.mfcc[prompt.speech] for prompt, each in prompts])
    normaliser = Normaliser.of(speech)
    replay, live = np.concatenate([each.replay for each in heard]), np.concatenate([each.live for each in heard])
    save("acoustics", Acoustics(*map(Compact.of, (normaliser(speech), replay, live))))

    def mixture(kind: FeatureSet, progress: Progress) -> Mixture:
        return Reference.train(pack.acoustic_frames(kind), pack.articulatory_frames, progress=progress).mixture

    jobs: dict[str, Callable[..., object]] = {}
    if pack.has_labels:
        utterances = [
            Labelled(normaliser(each.mfcc), pack.positions(prompt), prompt.phones) for prompt, each in prompts
        ]
        jobs["phones"] = partial(train_phone_models, utterances, pack.manifest.phone_set)
    jobs |= {f"mixture-{kind}": partial(mixture, kind) for kind in reversed(FeatureSet)}
    for name, model in zip(jobs, side_by_side(list(jobs.values()), progress), strict=True):
        save(name, model)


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
    heard = parallel_map(lambda prompt: Heard.of(Hearing(pack.audio(prompt)), prompt.speech), pack.prompts)
    train_models(Pack(pack.folder), heard)
    dataclasses.replace(pack.manifest, revision=uuid.uuid4().hex, networks=networks_mark()).save(pack.folder)
    return Pack(pack.folder)
