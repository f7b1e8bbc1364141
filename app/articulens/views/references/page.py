"""The references on this computer: choose one, make one, remove one."""

import dataclasses
from pathlib import Path

from PySide6.QtWidgets import QStackedLayout, QWidget

from articulens.packs.catalogue import BUILT_IN, damaged_packs, list_packs, remove_damaged_packs, remove_pack
from articulens.packs.pack import Pack
from articulens.views.page import Page
from articulens.views.references.wizard import Wizard
from articulens.views.state import AppState
from articulens.views.takes.wording import part_name
from articulens.views.widgets import (
    Card,
    Notice,
    PageHeader,
    button,
    column,
    confirm,
    discard,
    label,
    named,
    row,
    scrolling,
)
from cgmr_core.errors import InputError
from cgmr_core.messages import tr


class ReferenceCard(Card):
    def __init__(self, pack: Pack, *, in_use: bool) -> None:
        super().__init__(spacing=6)
        self.pack, manifest = pack, pack.manifest
        self.use = named(button(tr("In use") if in_use else tr("Use")), tr("Use {0}", pack.name))
        self.use.setEnabled(not in_use)
        self.remove = button("", role="quiet", icon="trash", name=tr("Remove {0}", pack.name))
        tags = [label(title, "tag") for title in (pack.voice_title, pack.movement_title)]
        facts = tr(
            "{minutes:.1f} minutes of speech. Shows: {parts}.",
            minutes=manifest.speech_seconds / 60,
            parts=", ".join(part_name(channel[:-2]).lower() for channel in pack.channels[::2]),
        )
        lines = [label(text, "muted", wrap=True) for text in (facts, pack.language.limits) if text]
        lines += [label(manifest.credits, "caption", wrap=True)] if manifest.credits else []
        about = column(label(pack.name, "heading", wrap=True), row(*tags, None, spacing=6), *lines, spacing=6)
        self.body.addLayout(contents := row(about, self.use, self.remove))
        contents.setStretch(0, 1)
        self.remove.setEnabled(pack.name != BUILT_IN)


class ReferencesPage(Page):
    def __init__(self, state: AppState) -> None:
        super().__init__(state)
        self.cards: list[ReferenceCard] = []
        self.new = button(tr("New reference"), self._start, role="primary", icon="plus")
        self.notice, self._cards = Notice(closable=True), column()
        subtitle = tr("A reference is the speaker whose tongue, lips and jaw you see beside your own.")
        self._list = QWidget()
        header = PageHeader(tr("References"), subtitle, self.new)
        self._list.setLayout(column(header, self.notice, scrolling(column(self._cards, None)), spacing=14))
        self.wizard, self._stack = Wizard(state), QStackedLayout(self)
        self.wizard.built.connect(self._built)
        self.wizard.closed.connect(self._refresh)
        self.wizard.closed.connect(lambda: self._stack.setCurrentWidget(self._list))
        self._stack.addWidget(self._list)
        self._stack.addWidget(self.wizard)
        state.speaker_changed.connect(self._refresh)

    def enter(self, *arguments: object, **keywords: object) -> None:
        self._refresh()

    def open_files(self, paths: list[Path]) -> bool:
        if not paths[0].is_dir() or self.wizard.building:
            return False
        self._start()
        self.wizard.folder_step.choose(paths[0])
        return True

    def _start(self) -> None:
        self.notice.clear()
        self._stack.setCurrentWidget(self.wizard)
        self.wizard.restart()

    def _refresh(self) -> None:
        while self.cards:
            discard(self.cards.pop())
        for pack in list_packs(self._tell_of_damage):
            card = ReferenceCard(pack, in_use=pack.folder == self.state.pack.folder)
            card.use.clicked.connect(lambda _=False, name=pack.name: self._use(name))
            card.remove.clicked.connect(lambda _=False, name=pack.name: self._ask_to_remove(name))
            self._cards.addWidget(card)
            self.cards.append(card)

    def _tell_of_damage(self, cause: str) -> None:
        def remove() -> None:
            question = tr("Remove the damaged references? The folders that they were made from are not touched.")
            confirm(self, question, tr("Remove"), remove_damaged_packs)

        self.notice.say(cause, "error", {tr("Remove"): remove} if damaged_packs() else None)

    def _built(self, name: str) -> None:
        self.state.reload()
        if not self.isVisible():
            self.state.notify(tr("The reference “{0}” is ready.", name), "success")

    def _use(self, name: str) -> None:
        person = self.state.person
        if person is None:
            self.state.change_settings(reference=name)
            self.state.reload()
        else:
            self.state.go("enrol", person=dataclasses.replace(person, reference=name), anew=True)

    def _ask_to_remove(self, name: str) -> None:
        question = tr(
            "Remove the reference “{0}”?\n\nThe folder it was made from is not touched. "
            "People who use it keep their recordings, but will need another reference."
        )
        confirm(self, question.format(name), tr("Remove"), lambda: self._remove(name))

    def _remove(self, name: str) -> None:
        try:
            remove_pack(name)
        except InputError as error:
            self.notice.fail(str(error))
        self.state.reload()
