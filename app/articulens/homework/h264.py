"""Drawings as H.264, the one kind of video that every phone plays. The only encoder that PyAV carries is under the GPL.

This is the Constrained Baseline profile at its simplest. A macroblock is skipped if it has not changed, predicted if
it only continues the one above, and otherwise stored whole (I_PCM). That suits drawings, and would not suit a camera.
The names in the comments are those of ITU-T H.264, section 7.3.
"""

import re

import numpy as np
from numpy.typing import NDArray

Plane = NDArray[np.uint8]
_SEQUENCE, _PICTURE, _KEY_SLICE, _SLICE = 0x67, 0x68, 0x65, 0x41
_LEVEL = 41


class Encoder:
    """Gives each frame as an Annex B access unit. The sides must be multiples of 16."""

    def __init__(self, width: int, height: int) -> None:
        self._across, self._down = width // 16, height // 16
        self._before = np.zeros((self._across * self._down, 384), np.uint8)
        self._frame = self._keys = 0

    def encode(self, yuv: Plane, *, key: bool) -> bytes:
        """`yuv` is (height × 3 / 2, width), as FFmpeg's yuv420p. The first frame must be a `key`."""
        blocks = self._macroblocks(yuv)
        unit = self._key_frame(blocks) if key else self._changes(blocks)
        self._before = blocks
        return unit

    def _macroblocks(self, yuv: Plane) -> Plane:
        """One row for each: 256 samples of luma, then 64 of each chroma."""
        planes = np.split(yuv.ravel(), [yuv.size * 4 // 6, yuv.size * 5 // 6])
        tiles = (
            plane.reshape(self._down, side, self._across, side).swapaxes(1, 2).reshape(-1, side * side)
            for plane, side in zip(planes, (16, 8, 8), strict=True)
        )
        return np.hstack(list(tiles))

    def _key_frame(self, blocks: Plane) -> bytes:
        self._frame, self._keys = 0, self._keys + 1
        sides = ((0, 16), (256, 8), (320, 8))
        rows = [blocks[:, first : first + side * side].reshape(-1, side, side) for first, side in sides]
        continues = np.all([(own == np.roll(own, self._across, 0)[:, -1:]).all((1, 2)) for own in rows], axis=0)
        continues[: self._across] = False
        # first_mb_in_slice, slice_type I, pic_parameter_set_id, frame_num, idr_pic_id, dec_ref_pic_marking
        body = _Bits(_ue(0) + _ue(7) + _ue(0) + "0000" + _ue(self._keys % 2) + "00" + _NO_FILTER)
        for index, block in enumerate(blocks):
            if continues[index]:
                # The code for "no coefficients" depends on how many the neighbours have, and I_PCM counts as full.
                beside_whole = not continues[index - self._across] or (
                    index % self._across and not continues[index - 1]
                )
                # mb_type I_16x16 vertical, intra_chroma_pred_mode vertical, mb_qp_delta, coeff_token
                body.add(_ue(1) + _ue(2) + _ue(0) + ("000011" if beside_whole else "1"))
            else:
                body.add(_ue(25), block.tobytes())
        return self._headers() + body.unit(_KEY_SLICE)

    def _changes(self, blocks: Plane) -> bytes:
        self._frame = (self._frame + 1) % 16
        # The same with slice_type P; then no override, reordering or marking of references.
        body, done = _Bits(_ue(0) + _ue(5) + _ue(0) + f"{self._frame:04b}" + "000" + _NO_FILTER), 0
        for index in np.flatnonzero((blocks != self._before).any(axis=1)).tolist():
            body.add(_ue(index - done) + _ue(30), blocks[index].tobytes())  # mb_skip_run, mb_type I_PCM
            done = index + 1
        if done < len(blocks):
            body.add(_ue(len(blocks) - done))
        return body.unit(_SLICE)

    def _headers(self) -> bytes:
        # profile_idc, constraint flags, level_idc; id, log2_max_frame_num_minus4, pic_order_cnt_type, one reference
        sequence = f"{66:08b}11000000{_LEVEL:08b}" + _ue(0) + _ue(0) + _ue(2) + _ue(1) + "0"
        # The size; frames only, direct_8x8_inference, no cropping, no VUI
        sequence += _ue(self._across - 1) + _ue(self._down - 1) + "1100"
        # Both ids, CAVLC, one slice group and reference, no weights, default quantisers, deblocking set by the slice
        picture = _ue(0) * 2 + "00" + _ue(0) * 3 + "000" + _ue(0) * 3 + "100"
        return _Bits(sequence).unit(_SEQUENCE) + _Bits(picture).unit(_PICTURE)


class _Bits:
    def __init__(self, bits: str) -> None:
        self._bytes, self._bits = bytearray(), bits

    def add(self, bits: str, samples: bytes | None = None) -> None:
        """`samples` begin at the next whole byte."""
        self._bits += bits
        if samples is not None:
            size = (len(self._bits) + 7) // 8
            self._bytes += int(self._bits.ljust(8 * size, "0"), 2).to_bytes(size) + samples
            self._bits = ""

    def unit(self, header: int) -> bytes:
        self.add("1", b"")
        return bytes((0, 0, 0, 1, header)) + re.sub(b"\0\0(?=[\0-\3])", b"\0\0\3", bytes(self._bytes))


def _ue(value: int) -> str:
    """The Exp-Golomb code. That of 0 is also a signed 0."""
    return f"{value + 1:0{2 * (value + 1).bit_length() - 1}b}"


_NO_FILTER = _ue(0) + _ue(1)
"""slice_qp_delta, disable_deblocking_filter_idc"""
