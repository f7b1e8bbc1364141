"""Which of a pack's prompts a recording repeats."""

from pathlib import PurePosixPath

from articulens.packs.pack import Pack, Prompt


class PromptMatcher:
    def __init__(self, pack: Pack) -> None:
        self._pack, self._by_id = pack, {prompt.id.casefold(): prompt for prompt in pack.prompts}

    def match(self, name: str, text: str) -> Prompt | None:
        """The prompt with the same words; or, where either has no text, the one with the same name."""
        named = self._by_id.get(name.casefold()) or self._by_id.get(PurePosixPath(name).stem.casefold())
        same_words = [prompt for prompt in self._pack.prompts_saying(text) if prompt.text]
        if named and (not text or not named.text or named in same_words):
            return named
        return same_words[0] if text and same_words else None
