"""The two networks in PyTorch, and their export for `cgmr_core.network`, which has the same layers."""

from pathlib import Path

import numpy as np
import torch
from huggingface_hub import hf_hub_download
from safetensors.torch import load_file
from torch import Tensor, nn
from torch.nn import functional

from articulens.storage import replacing
from cgmr_core.archive import save_model
from cgmr_core.channels import CHANNELS
from cgmr_core.network import live, replay
from cgmr_core.network.hearing import BANDS, TRACKED
from cgmr_core.network.layers import FORMAT_VERSION, TAPS, Dense, StoredNetwork, load_layers
from cgmr_core.network.percept import OUTPUTS

PRETRAINED = "openai/whisper-tiny"
POSITIONS = 1500
EXPORT_TOLERANCE = 0.1
"""In millimetres and logits. Half-precision weights account for about a fifth of it."""


def gelu(values: Tensor) -> Tensor:
    return functional.gelu(values, approximate="tanh")


def standardised(values: Tensor) -> Tensor:
    return functional.layer_norm(values, values.shape[-1:])


def taps(values: Tensor, *, before: int, dilation: int = 1, stride: int = 1) -> Tensor:
    """(batch, time, features) to (batch, time, TAPS features), reaching `before` frames into the past."""
    if torch.is_autocast_enabled("cpu"):
        values = values.bfloat16()
    padded = functional.pad(values, (0, 0, before, (TAPS - 1) * dilation - before))
    return torch.cat([padded[:, tap * dilation :][:, : values.shape[1] : stride] for tap in range(TAPS)], 2)


class AttentionLayer(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        width = replay.WIDTH
        self.ask, self.answer = nn.Linear(width, 3 * width), nn.Linear(width, width)
        self.widen, self.narrow = nn.Linear(width, 4 * width), nn.Linear(4 * width, width)
        self.before_ask, self.before_widen = nn.LayerNorm(width), nn.LayerNorm(width)

    def forward(self, hidden: Tensor, near: Tensor) -> Tensor:
        projected = self.ask(self.before_ask(hidden)).unflatten(2, (3, replay.HEADS, -1))
        queries, keys, values = projected.permute(2, 0, 3, 1, 4).contiguous()
        scores = (queries * queries.shape[3] ** -0.5 @ keys.mT).float()
        attended = scores.masked_fill(~near, -torch.inf).softmax(3) @ values
        hidden = hidden + self.answer(attended.transpose(1, 2).flatten(2))
        return hidden + self.narrow(gelu(self.widen(self.before_widen(hidden))))


class ReplayModel(nn.Module):
    kind = "replay"

    def __init__(self) -> None:
        super().__init__()
        width = replay.WIDTH
        self.first, self.second = nn.Linear(TAPS * BANDS, width), nn.Linear(TAPS * width, width)
        self.layers = nn.ModuleList(AttentionLayer() for _ in range(replay.LAYERS))
        self.gather, self.last = nn.Linear(TAPS * width, width), nn.Linear(width, 2 * OUTPUTS)
        self.background = nn.Linear(BANDS, width)
        nn.init.zeros_(self.background.weight)
        self.positions = torch.from_numpy(replay.positions(POSITIONS))

    def forward(self, bands: Tensor, quietest: Tensor) -> Tensor:
        hidden = gelu(self.first(taps(bands, before=1)))
        hidden = gelu(self.second(taps(hidden, before=1, stride=2)))
        times = torch.arange(hidden.shape[1])
        # Short clips are put anywhere on the time axis, so that long recordings are heard as well.
        starts = (torch.rand(len(bands), 1) * 1.3 - 0.3).clamp(min=0) * (POSITIONS - len(times)) * self.training
        hidden = hidden + self.positions[starts.long() + times] + self.background(quietest)[:, None]
        for layer in self.layers:
            hidden = layer(hidden, (times[:, None] - times).abs() <= replay.REACH)
        hidden = gelu(self.gather(taps(standardised(hidden), before=1)))
        return self.last(hidden).reshape(len(bands), -1, OUTPUTS)[:, : bands.shape[1]]

    def start_from_whisper(self) -> None:
        stored = load_file(hf_hub_download(PRETRAINED, "model.safetensors"))
        whisper = {name.removeprefix("model.encoder."): value for name, value in stored.items()}

        def copy(target: nn.Module, *names: str) -> None:
            weight = torch.cat([whisper[f"{name}.weight"] for name in names])
            bias = torch.cat([whisper.get(f"{name}.bias", torch.zeros(replay.WIDTH)) for name in names])
            target.load_state_dict({"weight": weight.mT.flatten(1) if weight.ndim == 3 else weight, "bias": bias})

        copy(self.first, "conv1")
        copy(self.second, "conv2")
        for number, layer in enumerate(self.layers):
            name = f"layers.{number}"
            copy(layer.ask, *(f"{name}.self_attn.{part}_proj" for part in "qkv"))
            copy(layer.answer, f"{name}.self_attn.out_proj")
            copy(layer.widen, f"{name}.fc1")
            copy(layer.narrow, f"{name}.fc2")
            copy(layer.before_ask, f"{name}.self_attn_layer_norm")
            copy(layer.before_widen, f"{name}.final_layer_norm")


class LiveModel(nn.Module):
    kind = "live"

    def __init__(self) -> None:
        super().__init__()
        width = live.WIDTH
        self.first = nn.Linear(TAPS * TRACKED, width)
        self.layers = nn.ModuleList(nn.Linear(TAPS * width, width) for _ in live.DILATIONS)
        self.gather, self.last = nn.Linear(width, 2 * width), nn.Linear(2 * width, OUTPUTS)
        nn.init.normal_(self.first.weight, std=0.2)

    def forward(self, bands: Tensor) -> Tensor:
        hidden = self.first(taps(bands, before=TAPS - 1))
        for layer, dilation in zip(self.layers, live.DILATIONS, strict=True):
            recent = taps(standardised(hidden), before=(TAPS - 1) * dilation, dilation=dilation)
            hidden = hidden + layer(recent).relu()
        return self.last(self.gather(standardised(hidden)).relu())


def _units(mean: Tensor, spread: Tensor, outputs: int) -> tuple[Tensor, Tensor]:
    """The scale and offset that turn the last layer's standardised articulation into millimetres."""
    rest, frames = (0, OUTPUTS - len(CHANNELS)), outputs // OUTPUTS
    return functional.pad(spread, rest, value=1).repeat(frames), functional.pad(mean, rest).repeat(frames)


@torch.no_grad()
def start_from_export(model: ReplayModel | LiveModel, mean: Tensor, spread: Tensor, path: Path) -> None:
    """The reverse of `export`, for a model that is still untrained."""
    for name, layer in load_layers(path, model.kind).items():
        weight, bias = torch.from_numpy(layer.weight), torch.from_numpy(layer.bias)
        if name == "last":
            scale, offset = _units(mean, spread, len(bias))
            weight, bias = weight / scale, (bias - offset) / scale
        model.get_submodule(name).load_state_dict({"weight": weight.T, "bias": bias})


@torch.no_grad()
def export(model: ReplayModel | LiveModel, mean: Tensor, spread: Tensor, path: Path) -> None:
    """Save in half precision. Articulation was learnt standardised by `mean` and `spread`; it leaves in mm."""
    modules, layers = dict(model.named_modules()), []
    for name, layer in modules.items():
        if not isinstance(layer, nn.Linear):
            continue
        weight, bias = layer.weight.T.clone(), layer.bias.clone()
        parent, _, own = name.rpartition(".")
        if (norm := modules.get(f"{parent}.before_{own}")) is not None:
            weight, bias = norm.weight[:, None] * weight, bias + norm.bias @ weight
        if name == "last":
            scale, offset = _units(mean, spread, len(bias))
            weight, bias = weight * scale, bias * scale + offset
        layers.append(Dense(name, weight.half().contiguous().numpy(), bias.numpy()))
    with replacing(path) as file:
        save_model(file, StoredNetwork(FORMAT_VERSION, model.kind, tuple(layers)))
    path.chmod(0o644)


@torch.no_grad()
def check_export(model: ReplayModel | LiveModel, mean: Tensor, spread: Tensor, path: Path, *inputs: Tensor) -> float:
    """The largest difference between PyTorch's and numpy's outputs for one example. A large one is raised."""
    scale, offset = _units(mean, spread, OUTPUTS)
    expected = (model.eval()(*(part[None] for part in inputs))[0] * scale + offset).numpy()
    model.train()
    network = replay.ReplayNetwork.load(path) if model.kind == "replay" else live.LiveNetwork.load(path).stream()
    difference = float(np.abs(network.outputs(*(part.numpy() for part in inputs)) - expected).max())
    if not difference < EXPORT_TOLERANCE:
        raise RuntimeError(f"{path}: numpy's outputs differ from PyTorch's by {difference:.3f}.")
    return difference
