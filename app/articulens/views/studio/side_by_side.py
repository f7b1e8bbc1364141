"""Side-by-side playback of any two tracks."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QHideEvent, QResizeEvent
from PySide6.QtWidgets import QMenu, QWidget

from articulens.takes.pairing import Pairing, pair
from articulens.takes.remarks import remark_on_sound
from articulens.takes.tracks import Aim, Track
from articulens.views.state import AppState
from articulens.views.studio.controls import PlaybackControls
from articulens.views.studio.saving import SaveMenu
from articulens.views.studio.scene import Scene
from articulens.views.studio.timeline import Timeline
from articulens.views.studio.tune_view import TuneView
from articulens.views.takes.heads import HeadPair
from articulens.views.takes.limits import EstimateLine
from articulens.views.takes.loop import Loader, TakeLoop
from articulens.views.takes.tries import TryChooser
from articulens.views.takes.wording import channel_name
from articulens.views.theme import colours
from articulens.views.widgets import Card, button, column, row
from articulens.views.widgets.keys import bind
from cgmr_core.messages import tr

_MOST_PLOTS, _ROOM_FOR_TOGGLES, _ROOM_FOR_PLOT = 4, 1200, 660
_REST_MILLISECONDS = 90


class SideBySide(QWidget):
    """Two heads over a timeline, with `aside` to their right. Its keys are P, O, G, D, I, comma and full stop."""

    froze = Signal(int)
    """The playhead came to rest on this sound of the pairing's lead."""

    def __init__(self, state: AppState, aside: QWidget | None = None) -> None:
        super().__init__()
        self.aim, self._titles_to_come = Aim(""), (tr("Reference"), tr("You"))
        self._state = state
        self._chosen_channels: list[str] = []
        self._telling_channel = ""
        self._frozen_on: int | None = None
        self._resting = QTimer(self, interval=_REST_MILLISECONDS, singleShot=True)
        self._resting.timeout.connect(self._note_frozen)
        self.loop = TakeLoop(state, self)
        self.transport = transport = self.loop.transport
        self.heads, self.timeline, self.tries = HeadPair(state, transport), Timeline(transport), TryChooser(self.loop)
        self.overlay, self.details = button(tr("Overlay"), role="quiet"), button(tr("Details"), role="quiet")
        self.tune, self.tune_view = button(tr("Tune"), role="quiet"), TuneView(state, transport)
        self._toggles = {"G": self.overlay, "D": self.details, "I": self.tune}
        for key, toggle in self._toggles.items():
            bind(self, key, toggle.click)
            toggle.setToolTip(f"{toggle.text()}  ( {key} )")
            toggle.setCheckable(True)
            toggle.toggled.connect(self._rearrange)
        view, save = button(tr("View"), role="quiet"), button(tr("Save"), role="quiet", icon="export")
        self.view_menu, self.save_menu = QMenu(self), SaveMenu(self, state, transport, self.scene)
        self.view_menu.aboutToShow.connect(self._fill_view_menu)
        view.setMenu(self.view_menu)
        save.setMenu(self.save_menu)
        self.controls = PlaybackControls(transport, self.overlay, self.details, self.tune, view, save)
        top = row(self.heads, *([aside] if aside else []), spacing=16)
        layout = column(
            top,
            10,
            Card(self.tries, self.controls, self.timeline, self.tune_view, spacing=6, margin=10),
            2,
            EstimateLine(),
            spacing=0,
        )
        layout.setStretch(0, 1)
        self.setLayout(layout)
        transport.moved.connect(self._follow)
        transport.changed.connect(self._follow)
        state.recorder.active_changed.connect(self._yield_to_microphone)
        self.loop.loaded.connect(lambda pairing: self.show_pairing(pairing, self._titles_to_come))
        self.loop.voiced.connect(self._give_voice)
        self.controls.load(self.titles)
        self.overlay.setEnabled(False)
        self._rearrange()

    @property
    def pairing(self) -> Pairing | None:
        return self.transport.pairing

    @property
    def titles(self) -> Sequence[str]:
        return self.transport.titles

    def load(self, loader: Loader, titles: Sequence[str], aim: Aim | None = None) -> None:
        """Show what `loader` makes, frozen on the sound that most needs work, or else on the `aim`'s."""
        self.aim, self._titles_to_come = aim or Aim(self.aim.text), (titles[0], titles[1])
        self.loop.load(loader)

    def show_pairing(self, pairing: Pairing | None, titles: Sequence[str]) -> None:
        at = pairing.lead.to_mention(self.aim) if pairing else None
        self._frozen_on, self.timeline.channels, self._titles_to_come = None, (), (titles[0], titles[1])
        if pairing:
            self._telling_channel = pairing.telling_channel(at or 0)
            self._chosen_channels = [name for name in self._chosen_channels if name in pairing.lead.pack.channels]
        self.transport.load(pairing, titles, rest_on=at)
        self.timeline.fit()
        self.controls.load(titles)
        self.overlay.setEnabled(bool(pairing and pairing.second))
        self._rearrange()

    def play(self) -> None:
        self.transport.play()

    def scene(self) -> Scene:
        assert self.pairing
        styles = [view.head_style for view in self.heads.views]
        return Scene(self.pairing, self.titles, self.overlay.isChecked(), styles, colours(), self.aim)

    def resizeEvent(self, event: QResizeEvent) -> None:
        """In a narrow window the toggles are in the View menu; and in a low one, the cue has the plot's room."""
        for control in (*self._toggles.values(), self.controls.slider):
            control.setVisible(self.window().width() >= _ROOM_FOR_TOGGLES)
        if list(self.timeline.channels) != self._channels():
            self._rearrange()

    def hideEvent(self, event: QHideEvent) -> None:
        self.transport.stop()

    def _give_voice(self, silent: Track, spoken: Track) -> None:
        if self.pairing and self.pairing.first is silent:
            self.show_pairing(pair(spoken, self.pairing.second), self.titles)

    def _channels(self) -> list[str]:
        """Those that the person chose; else the most telling, and with details one more."""
        if self._chosen_channels or not self.pairing:
            return self._chosen_channels if self.pairing else []
        usual = [name for name in ("tip_y", "dorsum_y") if name in self.pairing.lead.pack.channels]
        room = (1 + self.details.isChecked()) * (self.window().height() >= _ROOM_FOR_PLOT)
        return list(dict.fromkeys([self._telling_channel, *usual]))[:room]

    def _rearrange(self) -> None:
        self.timeline.setHidden(self.tune.isChecked())
        self.tune_view.setVisible(self.tune.isChecked())
        self.heads.set_overlaid(self.overlay.isChecked())
        self.timeline.show_lanes(self._channels(), detailed=self.details.isChecked())
        self._follow()

    def _follow(self) -> None:
        transport, pairing = self.transport, self.pairing
        index = pairing.sound_at(transport.playhead) if pairing and not transport.playing else None
        # Only a click or a step lands in the middle of a sound; the plot stays as it is while scrubbing.
        if pairing and index is not None and transport.playhead == pairing.middle_of(index):
            self._telling_channel = pairing.telling_channel(index)
            if self.timeline.channels and list(self.timeline.channels) != self._channels():
                self.timeline.show_lanes(self._channels(), detailed=self.details.isChecked())
        if index is None or not pairing:
            self._frozen_on = None
            self._resting.stop()
        elif transport.playhead == pairing.middle_of(index):
            self._note_frozen()
        else:  # Words that changed with every move of a drag could not be read, and would hold up the heads.
            self._resting.start()

    def _note_frozen(self) -> None:
        self._resting.stop()
        pairing = self.pairing
        index = pairing.sound_at(self.transport.playhead) if pairing else None
        if pairing and index is not None and index != self._frozen_on:
            self._frozen_on = index
            if pairing.lead.sounds:
                self.timeline.setAccessibleName(tr("Timeline: {0}", remark_on_sound(pairing.lead, index).headline))
            self.froze.emit(index)

    def _yield_to_microphone(self, listening: bool) -> None:
        if listening:
            self.transport.stop()

    def _fill_view_menu(self) -> None:
        assert self.pairing
        list_view_choices(self.view_menu, self._state)
        for key, toggle in self._toggles.items():
            if toggle.isHidden():
                action = self.view_menu.addAction(f"{toggle.text()}\t{key}", toggle.click)
                action.setCheckable(True)
                action.setChecked(toggle.isChecked())
                action.setEnabled(toggle.isEnabled())
        self.view_menu.addSeparator()
        automatic = self.view_menu.addAction(tr("Plot what matters for the sound"), lambda: self._plot([]))
        automatic.setCheckable(True)
        automatic.setChecked(not self._chosen_channels)
        for channel in self.pairing.lead.pack.channels:
            action = self.view_menu.addAction(channel_name(channel), partial(self._toggle_plot, channel))
            action.setCheckable(True)
            action.setChecked(channel in self._channels())

    def _toggle_plot(self, channel: str) -> None:
        shown = self._channels()
        self._plot([name for name in shown if name != channel] if channel in shown else [*shown, channel])

    def _plot(self, channels: list[str]) -> None:
        self._chosen_channels = channels[-_MOST_PLOTS:]
        self._rearrange()


def list_view_choices(menu: QMenu, state: AppState) -> None:
    """Fill `menu` afresh with the choices for every head."""
    menu.clear()
    titles = {"show_labels": tr("Name the parts"), "show_lips": tr("Lips from the front"), "face_left": tr("Face left")}
    for setting, title in titles.items():
        action = menu.addAction(title)
        action.setCheckable(True)
        action.setChecked(getattr(state.settings, setting))
        action.toggled.connect(lambda on, setting=setting: state.change_settings(**{setting: on}))
