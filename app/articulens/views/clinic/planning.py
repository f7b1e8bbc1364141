"""The dialog that plans a session."""

from collections.abc import Callable, Sequence

from PySide6.QtWidgets import QWidget

from articulens.clinic.group import Group
from articulens.clinic.model import MAX_TRIALS, Activity, Client, Options, Rule
from articulens.clinic.planning import Choice, plan_session, usual_choices, usual_options, usual_trials
from articulens.clinic.records import Records
from articulens.clinic.reserved import reserved_words
from articulens.clinic.sitting import Sitting
from articulens.views.clinic.forms import KeptForm
from articulens.views.clinic.target_picker import TargetPicker
from articulens.views.clinic.wording import feedback_titles
from articulens.views.state import AppState
from articulens.views.widgets import column, label, row
from articulens.views.widgets.forms import Choices, form, number, tick
from cgmr_core.messages import tr


class PlanForm(KeptForm):
    """One client's choices for a session."""

    def __init__(
        self,
        parent: QWidget,
        state: AppState,
        records: Records,
        client: Client,
        title: str,
        action: str,
        choices: Sequence[Choice],
        options: Options,
    ) -> None:
        super().__init__(parent, title, action, 720)
        self._records, self._client, rule = records, client, options.rule
        self.targets = TargetPicker(state, records, client, choices)
        self.trials = number(tr("Practice trials"), options.trials, 0, MAX_TRIALS)
        self.listening = number(tr("Listening trials"), options.listening, 0, 99)
        self.order = Choices({False: tr("Blocked"), True: tr("Random")}, options.random_order, tr("Order"))
        self.repeats = number(tr("Times in a row"), options.repeats, 1, 99)
        self.steps = tick(tr("Up at"), rule.applies)
        self.up, self.down = number(tr("Up at"), rule.up, 1, 99), number(tr("Down at"), rule.down, 0, 99)
        self.out_of = number(tr("Trials in a block"), rule.out_of, 1, 99)
        self.different = number(tr("Different items"), rule.different, 1, 20)
        self.feedback = Choices(feedback_titles(), options.feedback)
        self.self_rating = tick(tr("Rates each try first"), options.self_rating)
        self.play_model = tick(tr("Hears each model"), options.play_model)
        self.plant = tick(tr("Sees a plant grow"), options.plant)
        self.before = tick(tr("Before practice"), options.probe_before)
        self.after = tick(tr("After practice"), options.probe_after)
        listening = label(tr("of listening to pairs"))
        rule_line = (
            self.up,
            label(tr("of")),
            self.out_of,
            label(tr("on")),
            self.different,
            label(tr("items; down at")),
            self.down,
        )
        fields = {
            tr("Trials"): row(self.trials, label(tr("of practice")), 8, self.listening, listening, None, spacing=6),
            tr("Order"): row(self.order, self.repeats, label(tr("of each item in a row")), None, spacing=6),
            tr("Levels"): row(self.steps, *rule_line, None, spacing=6),
            tr("Moving picture"): self.feedback,
            tr("The client"): row(self.self_rating, self.play_model, self.plant, None),
            tr("Probe"): row(self.before, self.after, None),
        }
        self.fields.addLayout(column(self.targets, form(fields), None))

        def follow() -> None:
            self.repeats.setDisabled(self.order.value)
            for widget in (self.listening, listening):
                widget.setEnabled(any(way.value is Activity.PAIRS for _, _, way, _ in self.targets.lines))

        self.order.currentIndexChanged.connect(follow)
        self.targets.changed.connect(follow)
        follow()
        if not client.consent.recordings:
            warning = tr("There is no consent to keep recordings. Scores will be saved, but no sound.")
            self.notice.say(warning, "warning")

    @property
    def options(self) -> Options:
        return Options(
            trials=self.trials.value(),
            random_order=self.order.value,
            repeats=self.repeats.value(),
            rule=Rule(
                self.up.value(), self.down.value(), self.out_of.value(), self.steps.isChecked(), self.different.value()
            ),
            feedback=self.feedback.value,
            self_rating=self.self_rating.isChecked(),
            play_model=self.play_model.isChecked(),
            probe_before=self.before.isChecked(),
            probe_after=self.after.isChecked(),
            listening=self.listening.value(),
            plant=self.plant.isChecked(),
        )


class SessionDialog(PlanForm):
    """It opens with the last session's choices, so that Enter is usually enough."""

    def __init__(
        self, parent: QWidget, state: AppState, records: Records, client: Client, started: Callable[[Group], object]
    ) -> None:
        usual = usual_choices(records, client), usual_options(records, client)
        super().__init__(parent, state, records, client, tr("New session"), tr("Start"), *usual)
        self._started = started

    def commit(self) -> None:
        client, reserved = self._client, reserved_words(self._records.targets(self._client.id))
        plan = plan_session(
            self.targets.choices, self.options, reserved, reads=client.reads, usual=usual_trials(client)
        )
        self._started(Group([Sitting.start(self._records, client, plan)]))
