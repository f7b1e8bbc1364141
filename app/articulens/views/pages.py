"""The window's pages, in the order of its navigation. Each is imported on its first visit, for a quick start."""

import pkgutil
from dataclasses import dataclass

from articulens.audio.files import AUDIO_SUFFIXES
from articulens.places import data_folder
from articulens.views.page import Page
from articulens.views.state import AppState
from cgmr_core.messages import to_translate, tr


@dataclass(frozen=True)
class PageEntry:
    """`where` is module:class under articulens.views. A page without an icon is not in the navigation.

    A dropped file goes to the first page whose `suffixes` has its own; "" stands for a folder.
    """

    key: str
    title: str
    icon: str
    where: str
    suffixes: frozenset[str] = frozenset()

    @property
    def shown(self) -> str:
        return tr(self.title)

    def make(self, state: AppState) -> Page:
        return pkgutil.resolve_name(f"articulens.views.{self.where}")(state)


PAGES = (
    PageEntry("home", to_translate("Home"), "home", "course.home:HomePage"),
    PageEntry("practice", to_translate("Practice"), "microphone", "studio.practice_page:PracticePage", AUDIO_SUFFIXES),
    PageEntry("guided", to_translate("Lessons"), "book", "course.lesson_page:LessonPage"),
    PageEntry("mirror", to_translate("Mirror"), "mirror", "studio.mirror_page:MirrorPage"),
    PageEntry("history", to_translate("Progress"), "history", "course.progress_page:ProgressPage"),
    PageEntry(
        "homework",
        to_translate("Homework"),
        "homework",
        "homework.page:HomeworkPage",
        frozenset({".articulens-homework"}),
    ),
    PageEntry(
        "clinic",
        to_translate("Clinic"),
        "clinic",
        "clinic.page:ClinicPage",
        frozenset({".articulens-practice", ".articulens-client"}),
    ),
    PageEntry("references", to_translate("References"), "speaker", "references.page:ReferencesPage"),
    PageEntry("people", to_translate("People"), "people", "people:PeoplePage"),
    PageEntry("demo", to_translate("Demo"), "", "demo:DemoPage"),
    PageEntry("enrol", to_translate("Enrolment"), "", "enrolment.page:EnrolmentPage"),
    PageEntry("placement", to_translate("Your sounds"), "", "course.placement_page:PlacementPage"),
    PageEntry(
        "settings", to_translate("Settings"), "settings", "settings:SettingsPage", frozenset({".articulens-backup"})
    ),
)


def is_needed(key: str, audience: str) -> bool:
    """Whether the navigation lists a page for the `Settings.audience`. Until that is known, it lists few."""
    if audience in ("", "clients"):
        return bool(audience) or key in ("home", "settings")
    if key == "homework":
        return audience == "child" or has_homework()
    return key not in ("clinic", "references", "people")


def has_homework() -> bool:
    return any((data_folder() / "homework").glob("*/assignment.json"))
