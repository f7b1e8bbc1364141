"""What the networks are trained to do."""

from typing import TypeAlias

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from cgmr_core.articulation import importance
from cgmr_core.network.percept import OUTPUT_SIZES
from cgmr_core.phones import PHONES, SOUNDS, WEAK_VOWELS, unstressed
from recipes.network.corpus import MISALIGNED, RIGHT
from recipes.network.examples import UNKNOWN
from recipes.network.splicing import FAINT

Batch: TypeAlias = dict[str, Tensor]

ARTICULATION_WEIGHT = 3.0
SPEED_WEIGHT = 4.0
QUALITY_WEIGHT = 1.5
OTHER_PHONE_WEIGHT = 0.03
LOW_SCORE_WEIGHT = 4.0
FAINT_WEIGHT = 1.5
WRONG = 0.3
_FORGIVEN = """IH IY EY AX, IY IH, EH AE EY IH, AE EH AA AY, EY EH IH IY, AH AA AX AO AE, AA AO AH OW, AO AA OW,
OW AO UH, UH UW OW, UW UH, AW AA AO, AY AE EH AA, AX AH IH UH EH AA AO AXR, ER AXR AH AX, AXR ER AX AH, TH S F,
DH D Z L, Z S, V W F, ZH SH R, N NG, NG N, L OW W UH, D T, B P, G K, JH CH"""
"""Each sound, then those that a learner may say in its place and still get full marks from speechocean's experts."""


def _leeway(groups: list[list[str]]) -> Tensor:
    """(meant, said): 0 where `said` may stand for `meant`, and otherwise minus infinity."""
    allowed = torch.eye(len(SOUNDS))
    for meant, *others in groups:
        allowed[SOUNDS.index(meant), [SOUNDS.index(other) for other in others]] = 1
    return allowed.log()


_LEEWAYS = torch.stack(
    [
        _leeway([]),
        _leeway([[full, weak] for weak, full in WEAK_VOWELS.items()]),
        _leeway([group.split() for group in _FORGIVEN.split(",")]),
    ]
)
"""For a sound that is known exactly, for one whose stress is open, and for a learner's."""
_PHONE_OF = torch.tensor([PHONES.index(unstressed(sound)) for sound in SOUNDS])


class Objective:
    """The losses, with the scales of the channels and the weights of the sounds taken from `batches`."""

    def __init__(self, batches: list[Batch]) -> None:
        labels = torch.cat([batch["labels"].flatten() for batch in batches])
        articulation = torch.cat([batch["articulation"].flatten(0, 1) for batch in batches])[labels > 0]
        self.mean, self.spread = articulation.mean(0), (articulation.std(0) * articulation.std(0).mean()).sqrt()
        weights = (torch.bincount(labels, minlength=len(SOUNDS)) + 20.0) ** -0.3
        weights[FAINT] *= FAINT_WEIGHT
        self.sound_weights = weights / weights[labels].mean()
        # The articulator that makes a sound counts double: a closure is lost in the last two millimetres.
        needs = 1 + torch.tensor(np.array([importance(sound) for sound in SOUNDS])).float() ** 2
        self.channel_weights = needs / needs[labels].mean()

    def supervised(self, outputs: Tensor, batch: Batch) -> Tensor:
        """The losses on articulation, sounds, quality, and stress with surroundings."""
        articulation, logits, quality, stress, surroundings = outputs.split(OUTPUT_SIZES, dim=2)
        rest = _where_known(stress[..., 0], batch["stress"].masked_fill(batch["accented"][:, None], UNKNOWN))
        rest = rest + 0.3 * _where_known(surroundings, batch["surroundings"][:, None].expand_as(surroundings))
        return torch.stack(
            [self._movement(articulation, batch), self._sounds(logits, batch), self._quality(quality, batch), rest]
        )

    def _movement(self, articulation: Tensor, batch: Batch) -> Tensor:
        """The error of the positions, and of their change from frame to frame, which keeps them from zigzagging."""
        misses = articulation - (batch["articulation"] - self.mean) / self.spread
        errors = (misses.square() * self.channel_weights[batch["labels"]]).mean(2)
        errors = errors + SPEED_WEIGHT * functional.pad(misses.diff(dim=1).square().mean(2), (0, 1))
        trust = torch.where(batch["labels"] > 0, 1, 0.3) * torch.where(batch["accented"], 0.4, 1)[:, None]
        return ARTICULATION_WEIGHT * (errors * batch["known"] * trust).mean()

    def _sounds(self, logits: Tensor, batch: Batch) -> Tensor:
        """A low-scored phone is no target. A learner's well-scored one may be any sound that the experts forgive."""
        labels, scores, log_posteriors = batch["labels"], batch["scores"], logits.log_softmax(2)
        leeway = torch.where(batch["accented"][:, None], 2, (batch["stress"] == UNKNOWN).long())
        allowed = (log_posteriors + _LEEWAYS[leeway, labels]).logsumexp(2)
        intended = log_posteriors.gather(2, labels[..., None])[..., 0]
        losses = -(0.99 * allowed + 0.01 * log_posteriors.mean(2) + 0.1 * intended * (leeway == 2))
        losses = losses * (scores >= RIGHT) * self.sound_weights[labels]
        # Of a phone that the experts marked wrong, we know only that it was not the one intended.
        return (
            losses - 0.5 * torch.log1p(-0.99 * intended.exp()) * ((scores != MISALIGNED) & (scores <= WRONG))
        ).mean()

    def _quality(self, quality: Tensor, batch: Batch) -> Tensor:
        labels, scores = batch["labels"], batch["scores"]
        right, is_intended = scores >= RIGHT, functional.one_hot(_PHONE_OF[labels], len(PHONES))
        care = torch.where(right, self.sound_weights[labels], 1 + (LOW_SCORE_WEIGHT - 1) * (1 - scores))
        care = (care * (scores != MISALIGNED))[..., None]
        care = care * torch.where(is_intended > 0, 1, OTHER_PHONE_WEIGHT * right[..., None])
        wanted = is_intended * scores.clamp(min=0)[..., None]
        losses = functional.binary_cross_entropy_with_logits(quality, wanted, care, reduction="none")
        return QUALITY_WEIGHT * losses.sum(2).mean()


def imitation(outputs: Tensor, teacher: Tensor) -> Tensor:
    """The same losses against the replay network, which also says what a mispronounced phone was."""
    articulation, logits, quality, *_ = outputs.split(OUTPUT_SIZES, dim=2)
    taught_articulation, taught_logits, taught_quality, *_ = teacher.split(OUTPUT_SIZES, dim=2)
    return torch.stack(
        [
            ARTICULATION_WEIGHT * functional.mse_loss(articulation, taught_articulation),
            -(taught_logits.softmax(2) * logits.log_softmax(2)).sum(2).mean(),
            functional.binary_cross_entropy_with_logits(quality, taught_quality.sigmoid()),
            torch.zeros(()),
        ]
    )


def _where_known(logits: Tensor, wanted: Tensor) -> Tensor:
    return functional.binary_cross_entropy_with_logits(logits, wanted.clamp(min=0), (wanted != UNKNOWN).float())
