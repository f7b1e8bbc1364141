"""Speech recognisers that judge a rendering: Whisper knows words, and pocketsphinx knows sounds."""

import itertools
from collections.abc import Sequence

import numpy as np
import torch
from pocketsphinx import Decoder
from transformers import WhisperForConditionalGeneration, WhisperProcessor

from articulens.language.dictionary import Pronunciation
from cgmr_core.arrays import HOP, SAMPLE_RATE, Floats

_CONTEXT_FRAMES = 600  # of Whisper's 3,000: no prompt is longer, and the rest would be spent on silence
_MAX_TOKENS = 30


class Whisper:
    """`lead_in` is the known text with which the audio begins."""

    def __init__(self, name: str) -> None:
        processor = WhisperProcessor.from_pretrained(
            name, language="en", task="transcribe", clean_up_tokenization_spaces=False
        )
        self._features, self._tokenizer = processor.feature_extractor, processor.tokenizer
        self._model = WhisperForConditionalGeneration.from_pretrained(name, dtype=torch.bfloat16).eval()
        self._model.config.max_source_positions = _CONTEXT_FRAMES // 2
        encoder = self._model.model.encoder
        positions = encoder.embed_positions.weight[: _CONTEXT_FRAMES // 2]
        encoder.embed_positions = torch.nn.Embedding.from_pretrained(positions)

    def common_words(self) -> set[str]:
        """The words frequent enough to have a token of their own."""
        return {token[1:] for token in self._tokenizer.get_vocab() if len(token) > 3 and token[0] == "Ġ"}

    @torch.inference_mode()
    def transcribe(self, audio: Floats, lead_in: str = "") -> str:
        """The words after `lead_in`, up to the end of the first sentence."""
        heard, start = self._hear(audio), self._start(lead_in)
        tokens: list[int] = []
        step = self._model(encoder_outputs=(heard,), decoder_input_ids=torch.tensor([start]))
        while len(tokens) < _MAX_TOKENS and not self._tokenizer.decode(tokens).endswith((*".?!", "|>")):
            tokens.append(int(step.logits[0, -1].argmax()))
            ids = torch.tensor([tokens[-1:]])
            step = self._model(encoder_outputs=(heard,), decoder_input_ids=ids, cache=step.past_key_values)
        return self._tokenizer.decode(tokens, skip_special_tokens=True).strip()

    @torch.inference_mode()
    def scores(self, audio: Floats, words: Sequence[str], lead_in: str) -> Floats:
        """The log probability that each of `words` follows `lead_in` and ends the sentence.

        Whisper is shown the list first, in alphabetical order, or it would favour the commonest word.
        """
        shown = self._tokens(f"<|startofprev|> {', '.join(sorted(words))}.")
        heard, (*start, last) = self._hear(audio), shown + self._start(lead_in)
        cache = self._model(encoder_outputs=(heard,), decoder_input_ids=torch.tensor([start])).past_key_values
        cache.batch_repeat_interleave(len(words))
        rows = [torch.tensor([last, *self._tokens(f" {word}.")]) for word in words]
        ids = torch.nn.utils.rnn.pad_sequence(rows, batch_first=True, padding_value=-100)
        logits = self._model(
            encoder_outputs=(heard.expand(len(words), -1, -1),),
            decoder_input_ids=ids[:, :-1].clamp(min=0),
            cache=cache,
        ).logits
        losses = torch.nn.functional.cross_entropy(logits.float().mT, ids[:, 1:], reduction="none")
        return -losses.sum(dim=1).numpy()

    def _hear(self, audio: Floats) -> torch.Tensor:
        features = self._features(
            audio, sampling_rate=SAMPLE_RATE, max_length=_CONTEXT_FRAMES * HOP, return_tensors="pt"
        )
        return self._model.model.encoder(features.input_features.bfloat16()).last_hidden_state

    def _start(self, lead_in: str) -> list[int]:
        return self._tokenizer.prefix_tokens + self._tokens(f" {lead_in}".rstrip())

    def _tokens(self, text: str) -> list[int]:
        return self._tokenizer.encode(text, add_special_tokens=False)


class Sphinx:
    def __init__(self) -> None:
        self._decoder = Decoder(
            lm=None, dict=None, bestpath=False, loglevel="FATAL", beam=1e-80, wbeam=1e-60, pbeam=1e-80
        )

    def choose(self, audio: Floats, slots: Sequence[Sequence[Pronunciation]]) -> Pronunciation:
        """`audio` says one word from each slot in turn. Which word of the last slot is it?"""
        decoder = self._decoder
        for phones in itertools.chain(*slots):
            if decoder.lookup_word("_".join(phones)) is None:
                decoder.add_word("_".join(phones), " ".join(phones), False)
        arcs = [(n, n + 1, 1.0, "_".join(phones)) for n, slot in enumerate(slots) for phones in slot]
        decoder.add_fsg("choice", decoder.create_fsg("choice", 0, len(slots), arcs))
        decoder.activate_search("choice")
        samples = np.random.default_rng(0).normal(16_000 * audio / np.abs(audio).max(), 4)
        decoder.start_utt()
        decoder.process_raw(samples.astype(np.int16).tobytes(), full_utt=True)
        decoder.end_utt()
        return tuple(heard.hypstr.split()[-1].split("_")) if (heard := decoder.hyp()) else ()
