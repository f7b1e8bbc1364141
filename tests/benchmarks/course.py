"""A learner's pages in the real window, over a long history: `python -m tests.benchmarks.course`."""

import json
import time

from articulens import take_folder
from articulens.audio.files import write_audio
from articulens.enrolment.from_folder import enrol_from_folder
from articulens.people import person_named
from articulens.practice.history import History
from articulens.takes.tracks import take_track
from articulens.views.course.today import Today
from tests.benchmarks import studio
from tests.benchmarks.timing import Timing

TAKES_A_DAY = 40


class Bench(studio.Bench):
    def history(self):
        """Takes of all the reference's texts, each with the verdicts of a real sentence."""
        self.state.change_settings(audience="myself")
        history, texts = History(None), [prompt.text for prompt in self.state.pack.prompts]
        history.adopt(take_track(*self.speech[0], self.state.speaker))
        record = json.loads(history.takes(print)[-1].path.with_suffix(".json").read_bytes())
        self.visit("history")
        for count in (1000, 10_000):
            for number in range(count):
                changes = {"text": texts[number % len(texts)], "saved": record["saved"] - number * 86_400 / TAKES_A_DAY}
                (history.folder / f"{number}.json").write_text(json.dumps(record | changes, indent=1))
            yield from self.pages(f"{count:,} takes", count)

    def pages(self, size, count):
        def open_page(key, ready, *, first):
            self.visit("settings")
            if first:
                take_folder._remembered.cache_clear()
            page = self.window._pages[key]
            before = ready(page)
            return self.until_painted(lambda: self.state.go(key), lambda: ready(page) is not before)

        for job, key, ready in (
            ("Today's plan", "home", lambda page: page.shown),
            ("Opening Progress", "history", lambda page: page.course),
        ):
            for first in (True, False):
                note = "reading every record" if first else "once Home has read them"
                yield Timing(job, "window", size, open_page(key, ready, first=first), note)
        progress = self.window.page()
        assert len(progress.takes) > count and isinstance(self.window._pages["home"].shown, Today)
        yield Timing("The learner's report", "window", size, _seconds(progress.save_report, self.folder / "report.pdf"))
        menu = self.visit("practice", text="key").menus[1]
        first, later = (_seconds(menu.aboutToShow.emit) for _ in range(2))
        yield Timing("The Change menu", "window", size, later, f"{1000 * first:.0f} ms the first time")

    def lessons(self):
        page = self.visit("guided")
        for note, key in (("the first lesson", "R L"), ("a later one", "TH S")):
            before = page.lesson
            seconds = self.until_painted(lambda key=key: page.begin(key), lambda old=before: page.lesson is not old)
            yield Timing("A lesson's first question", "window", note, seconds)

    def drill(self):
        for seconds in (4, 40):
            audio, text = self.joined(seconds)
            bench = self.visit("practice", text=text).bench
            self.until_painted(lambda audio=audio, bench=bench: bench.judge(audio), lambda b=bench: b.pairing.second)
            bench.transport.stop()
            taken = self.until_painted(lambda bench=bench: bench.drill(5), lambda b=bench: not b.pairing.second)
            yield Timing("A word of a take, ready to drill", "window", f"{len(audio) / 16_000:.0f} s", taken)

    def placement(self):
        for name, copies in (("Short", 1), ("Long", 10)):
            person, folder = person_named(name).saved(), self.folder / name
            folder.mkdir()
            for number, (audio, text) in enumerate(self.speech[: 20 * copies]):
                write_audio(folder / f"{number}.wav", audio)
                (folder / f"{number}.txt").write_text(text)
            enrol_from_folder(person, folder, skipped=print)
            page = self.visit("placement")
            self.state.set_person(person_named(name))
            self.visit("settings")
            for note in ("heard afresh", "stored"):
                if note != "stored":
                    (person.folder / "placement.json").unlink(missing_ok=True)
                before = page.body
                seconds = self.until_painted(
                    lambda: self.state.go("placement"), lambda b=before, p=page: p.body is not b
                )
                yield Timing("The placement's result", "window", f"{20 * copies} sentences", seconds, note)
                self.visit("settings")


def _seconds(job, *arguments):
    start = time.monotonic()
    job(*arguments)
    return time.monotonic() - start


def run():
    return studio.run(("history", "lessons", "drill", "placement"), Bench)


if __name__ == "__main__":
    print(*run(), sep="\n")
