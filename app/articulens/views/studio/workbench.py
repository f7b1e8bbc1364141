"""Listen, say, see: what the practice page and the lessons share."""

import functools
from collections.abc import Sequence
from dataclasses import replace

from PySide6.QtCore import Qt, Signal

from articulens.language.choices import OpenWord, open_words
from articulens.language.notation import NOTATION
from articulens.practice.history import History
from articulens.takes.attempts import Attempt, Purpose, keep_as_model
from articulens.takes.drill import model_of_word, text_of_word
from articulens.takes.pairing import Pairing
from articulens.takes.remarks import Remark, remark_on_sound, remark_on_take, remark_on_two
from articulens.takes.tracks import Aim, Track, reference_track
from articulens.views.state import AppState
from articulens.views.studio.coach import Coach
from articulens.views.studio.side_by_side import SideBySide
from articulens.views.studio.word_dialog import WordDialog
from articulens.views.takes.loop import Loader
from cgmr_core.arrays import Floats
from cgmr_core.messages import tr


class Workbench(SideBySide):
    """Side-by-side playback with a coach."""

    loaded = Signal()
    """Another pairing is on show."""

    def __init__(self, state: AppState, *, record_key: Qt.Key | None = Qt.Key.Key_Space) -> None:
        coach = Coach(state.recorder, record_key=record_key)
        super().__init__(state, coach)
        self.coach = coach
        self.latest: Track | None = None
        """The newest take of this text."""
        self.invitation = Remark(tr("Your turn"), tr("Listen first if you like. Then press Space and say it."))
        self._summary, self._purpose = self.invitation, Purpose.PRACTICE
        self.is_check = False
        """Whether takes are kept as those of a check, in which the model cannot be heard first."""
        self._sentence: tuple[Pairing, Sequence[str], Aim, Track | None] | None = None
        """What to go back to after one word."""
        self._wants_to_listen = self._is_fresh = False
        self._coming: str | None = None
        """The text being loaded to practise."""
        coach.listen.clicked.connect(self.listen)
        coach.word_asked.connect(self._ask_about)
        coach.error_chosen.connect(self._look_at)
        coach.word_chosen.connect(self.drill)
        coach.back.clicked.connect(self.end_drill)
        self.loop.voiced.connect(self._listen_if_asked)
        coach.record.recorded.connect(self.judge)
        state.recorder.active_changed.connect(self._note_recording)
        self.loop.judged.connect(self._show_attempt)
        self.loop.failed.connect(self._refuse)
        self.transport.finished.connect(self._sum_up)
        self.froze.connect(self._remark_on)
        self._allow_recording(False)

    @property
    def text(self) -> str:
        return self.aim.text

    @property
    def is_drilling(self) -> bool:
        return self._sentence is not None

    def practise(self, aim: Aim) -> None:
        """Show the reference for the aim's text. Remarks begin with what it is about, and the heads rest on that."""
        speaker = self._state.speaker
        self.load(lambda: (reference_track(aim.text, speaker), None), _titles(), replace(aim, text=self.text))
        self._coming = aim.text

    def drill(self, index: int) -> None:
        """Practise the word with that sound of the take by itself."""
        if (pairing := self.pairing) and pairing.lead.sounds and not self.is_drilling:
            take, speaker, sentence = pairing.lead, self._state.speaker, (pairing, self.titles, self.aim, self.latest)
            text = text_of_word(take, index)
            wrong = (one for one in take.sounds if one.number == take.sounds[index].number and one.error != "added")
            aim = Aim(self.text, next((one.phone for one in wrong if one.verdict == "wrong"), ""))
            self.load(lambda: (model_of_word(text, pairing.first, speaker), None), _titles(), aim)
            self._sentence = sentence
            self.coach.back.show()

    def end_drill(self) -> None:
        if sentence := self._sentence:
            pairing, titles, aim, latest = sentence
            self.load(lambda: (pairing.first, pairing.second), titles, aim)
            self.latest = latest

    def load(self, loader: Loader, titles: Sequence[str], aim: Aim | None = None) -> None:
        """Show what `loader` makes. Its lead's text becomes the one to practise."""
        self._state.recorder.cancel()
        self._allow_recording(False)
        self.loop.speaker = self._state.speaker
        self.loop.drop_take()
        self._wants_to_listen, self._coming, self._sentence = False, None, None
        self.coach.back.hide()
        super().load(loader, titles, aim)

    def forget(self) -> None:
        """Show nothing, as when another person sits down."""
        self.loop.forget()
        self.aim, self.latest, self._sentence = Aim(""), None, None
        self.coach.back.hide()
        self.show_pairing(None, _titles())
        self.coach.show_prompt("")
        self.coach.show_open_words(())
        self._allow_recording(False)

    def listen(self) -> None:
        """Play the model; or say why it is silent, and play it once its voice is ready."""
        if self.pairing and self.pairing.first.audio is None:
            self.loop.miss_voice()
            self.coach.remarks.say(Remark(tr("This model has no sound"), tr("Watch how the mouth makes it.")))
        self._wants_to_listen = self.loop.is_speaking
        if self._wants_to_listen:
            self.coach.remarks.say(Remark(tr("One moment"), tr("The model voice is getting these words ready.")))
        else:
            self.transport.play(0)

    def record_model(self) -> None:
        self.coach.record.start()
        self._purpose = Purpose.MODEL
        self.coach.remarks.say(Remark(tr("Recording a model"), tr("Teacher: say it clearly, then pause.")))

    def judge(self, audio: Floats) -> None:
        is_check = self.is_check and self.latest is None
        keep = functools.partial(History(self._state.person).keep, self.text, is_check=is_check)
        self.loop.take(audio, self.aim, self._purpose, keep_as_model if self._purpose is Purpose.MODEL else keep)

    def show_pairing(self, pairing: Pairing | None, titles: Sequence[str]) -> None:
        if not pairing:
            super().show_pairing(None, titles)
            return
        lead = pairing.lead
        if lead.is_estimate and not pairing.second and titles[1] != tr("You"):
            # A recording with no reference to go beside it has the first head to itself.
            titles = (titles[1], tr("You"))
        if lead.text != self.text:
            self.aim, self.latest = replace(self.aim, text=lead.text), None
        self._summary = self._remark_for(pairing)
        super().show_pairing(pairing, titles)
        model = pairing.first if pairing.first.phones else lead
        sounds = " ".join("".join(model.symbols[index] for index in inside) for _, inside in model.in_words())
        self.coach.show_prompt(
            lead.text, f"/{sounds}/" if sounds and NOTATION.symbols and len(model.words) <= 3 else ""
        )
        if lead.sounds:
            self.coach.show_verdicts(lead)
        if _is_of_two_takes(pairing):
            self.coach.show_earlier(pairing.first, titles)
        self.coach.show_open_words(open_words(lead.text) if lead.pack.language.fits_network else ())
        self._coming = None
        self.coach.remarks.say(self._summary)
        self._allow_recording(True)
        self.loaded.emit()

    def _remark_for(self, pairing: Pairing) -> Remark:
        lead = pairing.lead
        if _is_of_two_takes(pairing) and not self._is_fresh:
            return remark_on_two(pairing.first, lead)
        if lead.is_estimate:
            earlier = pairing.first if _is_of_two_takes(pairing) else self.latest if self._is_fresh else None
            return remark_on_take(lead, self.aim, earlier)
        return Remark(tr("This word by itself"), tr("Listen, then say it.")) if self.is_drilling else self.invitation

    def _look_at(self, index: int) -> None:
        self.transport.freeze_on(index)
        self._remark_on(index)

    def _show_attempt(self, attempt: Attempt, pairing: Pairing | None) -> None:
        if not pairing:
            self.coach.remarks.say(Remark(tr("Let's try that again"), attempt.remark, "unsure"))
        elif attempt.purpose is Purpose.MODEL:
            self._state.notify(tr("The model is saved. Everyone on this computer will hear it."), "success")
            self.practise(self.aim)
        else:
            self._is_fresh = True
            self.show_pairing(pairing, (self.titles[0], tr("You")))
            self.latest, self._is_fresh = attempt.track, False
            if attempt.remark and not pairing.lead.caution:
                self._state.notify(attempt.remark, "warning")
            if self.isVisible() and not self._state.recorder.active:
                self.transport.play(1)

    def _listen_if_asked(self) -> None:
        if self._wants_to_listen and self.isVisible() and not self._state.recorder.active:
            self.transport.play(0)
        self._wants_to_listen = False

    def _ask_about(self, word: OpenWord) -> None:
        WordDialog(self, self.text, word, lambda text: self.practise(replace(self.aim, text=text))).open()

    def _refuse(self, message: str) -> None:
        if self._coming is not None:  # The earlier text must not stay in force under another's name.
            self.forget()
        self.coach.remarks.say(Remark(tr("That did not work"), message, "unsure"))
        self._allow_recording(self.pairing is not None)

    def _allow_recording(self, allowed: bool) -> None:
        self.coach.record.setEnabled(allowed)
        self.coach.listen.setEnabled(allowed and not (self.is_check and self.pairing and not self.pairing.second))

    def _note_recording(self, active: bool) -> None:
        if active:
            self._purpose = Purpose.PRACTICE

    def _sum_up(self) -> None:
        if self.pairing and self.pairing.second and not self.transport.selection:
            self.coach.remarks.say(self._summary)

    def _remark_on(self, index: int) -> None:
        if self.pairing and self.pairing.lead.sounds and not self._state.recorder.active:
            self.coach.remarks.say(remark_on_sound(self.pairing.lead, index))


def _titles() -> tuple[str, str]:
    return tr("Reference"), tr("You")


def _is_of_two_takes(pairing: Pairing) -> bool:
    return bool(pairing.second and pairing.first.sounds and pairing.second.sounds)
