"""Train both networks on the same examples: python -m recipes.network.train CORPUS --minutes 60

One process makes examples, one trains the replay network, and one trains the live network to follow it.
"""

import argparse
import multiprocessing
import os
import queue
import random
import time
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, fields
from functools import partial
from multiprocessing.queues import Queue
from pathlib import Path

import numpy as np
import torch
from torch import Tensor

from articulens.places import RESOURCES
from cgmr_core.network.live import DELAY_FRAMES
from recipes.network.examples import Example, ExampleMaker
from recipes.network.models import LiveModel, ReplayModel, check_export, export, start_from_export
from recipes.network.objective import Batch, Objective, imitation

BATCH_FRAMES = 960
SHAPES = {
    ("speech", 120): 0.12, ("speech", 160): 0.22, ("speech", 240): 0.16,
    ("word", 64): 0.05, ("word", 80): 0.16, ("word", 120): 0.11,
    ("held", 40): 0.02, ("held", 60): 0.04, ("held", 120): 0.05, ("held", 240): 0.055, ("held", 480): 0.015,
}  # fmt: skip
"""How often a batch holds each kind of clip, at each length in frames."""
BATCHES_A_STEP = 4
KEPT_BATCHES = 6000
WARM_UP_STEPS = 80
LIVE_EMPHASIS = torch.tensor([4, 1, 0.1, 0.1])
"""Live use shows movement and gives no verdicts, so its losses lean toward articulation."""


@dataclass(frozen=True)
class Plan:
    """`start` holds the weights to go on from; without it, replay starts from Whisper and live from nothing."""

    corpus: Path
    start: Path | None
    out: Path
    minutes: float
    rate: float
    seed: int


def next_batch(maker: ExampleMaker) -> dict[str, np.ndarray]:
    kind, frames = list(SHAPES)[maker.chance.choice(len(SHAPES), p=list(SHAPES.values()))]
    examples = [maker.example(kind, frames) for _ in range(BATCH_FRAMES // frames)]
    return {field.name: np.stack([getattr(example, field.name) for example in examples]) for field in fields(Example)}


def make_batches(plan: Plan, batches: Queue) -> None:
    maker = ExampleMaker(plan.corpus / "train", plan.seed)
    while True:
        batches.put(next_batch(maker))


def as_tensors(arrays: dict[str, np.ndarray]) -> Batch:
    return {name: torch.from_numpy(array) for name, array in arrays.items()}


class Descent:
    """One network's optimisers, whose rates warm up and then fall to nothing as the time runs out."""

    def __init__(self, model: ReplayModel | LiveModel, plan: Plan, objective: Objective) -> None:
        self._model, self._plan, self._objective = model, plan, objective
        adam = partial(torch.optim.AdamW, betas=(0.9, 0.98), weight_decay=0.05, fused=True)
        if isinstance(model, ReplayModel):
            own = [p for layer in (model.background, model.gather, model.last) for p in layer.parameters()]
            self._optimisers = [adam(set(model.parameters()) - set(own), lr=4e-4), adam(own, lr=1e-3)]
        else:
            matrices = [layer.weight for layer in (*model.layers, model.gather)]
            muon = torch.optim.Muon(matrices, lr=1.5e-3, weight_decay=0.05, adjust_lr_fn="match_rms_adamw")
            self._optimisers = [adam(set(model.parameters()) - set(matrices), lr=1.5e-3), muon]
        self._peaks = [(group, group["lr"]) for optimiser in self._optimisers for group in optimiser.param_groups]
        self._losses: list[Tensor] = []
        self._inputs: tuple[Tensor, ...] = ()
        if plan.start:
            start_from_export(model, objective.mean, objective.spread, plan.start / f"{model.kind}.npz")
        elif isinstance(model, ReplayModel):
            model.start_from_whisper()

    def outputs(self, *inputs: Tensor) -> Tensor:
        self._inputs = tuple(part[0] for part in inputs)
        with torch.autocast("cpu", torch.bfloat16):
            return self._model(*inputs).float()

    def learn(self, losses: Tensor) -> None:
        losses.sum().backward()
        self._losses.append(losses.detach())

    def steps(self, batches: int) -> Iterator[None]:
        """Yields once for each batch, and takes a step after every `batches` of them."""
        started, step, reports = time.monotonic(), 0, 0
        while (progress := (time.monotonic() - started) / 60 / self._plan.minutes) < 1:
            yield from [None] * batches
            step += 1
            torch.nn.utils.clip_grad_norm_(self._model.parameters(), 2.0 * batches, foreach=True)
            for group, peak in self._peaks:
                group["lr"] = peak * self._plan.rate * min(step / WARM_UP_STEPS, 1, (1 - progress) / 0.75)
            for optimiser in self._optimisers:
                optimiser.step()
                optimiser.zero_grad()
            if progress * 20 >= reports:
                reports += 1
                self._save(f"{progress:.0%}, step {step}")
        self._save(f"done, step {step}")

    def _save(self, stage: str) -> None:
        model, units = self._model, (self._objective.mean, self._objective.spread)
        path = self._plan.out / f"{model.kind}.npz"
        export(model, *units, path)
        difference = check_export(model, *units, path, *self._inputs)
        losses = torch.stack(self._losses).mean(0).numpy().round(3) if self._losses else ""
        print(f"{model.kind} {stage}: losses {losses}, export within {difference:.3f}", flush=True)
        self._losses.clear()


def train_live(plan: Plan, objective: Objective, lessons: Queue) -> None:
    """Learn from each batch that the replay network has heard, and from earlier ones while there is no new one."""
    os.nice(3)
    descent, chance, kept = Descent(LiveModel(), plan, objective), random.Random(plan.seed), deque(maxlen=KEPT_BATCHES)
    kept.append(lessons.get())
    for _ in descent.steps(2 * BATCHES_A_STEP):
        with suppress(queue.Empty):
            while True:
                kept.append(lessons.get_nowait())
        batch = as_tensors(chance.choice(kept))
        outputs = descent.outputs(batch["live_bands"])[:, DELAY_FRAMES:]
        descent.learn((objective.supervised(outputs, batch) + imitation(outputs, batch["taught"])) * LIVE_EMPHASIS / 2)


def train(plan: Plan) -> None:
    torch.manual_seed(plan.seed)
    plan.out.mkdir(parents=True, exist_ok=True)
    spawner = multiprocessing.get_context("spawn")
    batches, lessons = spawner.Queue(64), spawner.Queue()
    lessons.cancel_join_thread()
    spawner.Process(target=make_batches, args=(plan, batches), daemon=True).start()
    objective = Objective([as_tensors(batches.get()) for _ in range(150)])
    follower = spawner.Process(target=train_live, args=(plan, objective, lessons), daemon=True)
    follower.start()
    descent = Descent(ReplayModel(), plan, objective)
    for _ in descent.steps(BATCHES_A_STEP):
        batch = as_tensors(arrays := batches.get())
        outputs = descent.outputs(batch["replay_bands"], batch["background"])
        descent.learn(objective.supervised(outputs, batch))
        del arrays["replay_bands"]
        lessons.put(arrays | {"taught": outputs.detach().numpy()})
    follower.join()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--start", type=Path, help="a folder of weights to go on from")
    parser.add_argument("--out", type=Path, default=RESOURCES / "network")
    parser.add_argument("--minutes", type=float, default=60)
    parser.add_argument("--rate", type=float, default=1, help="scales the learning rates")
    parser.add_argument("--seed", type=int, default=0)
    train(Plan(**vars(parser.parse_args())))
