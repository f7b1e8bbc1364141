from dataclasses import replace

import pytest

from articulens.assessment.words import DISTORTED
from articulens.audio.files import read_audio
from articulens.clinic.model import Screening
from articulens.clinic.pictures import Pictures
from articulens.clinic.screened import Screened, consonants, inventory_rows, summary_lines
from articulens.clinic.screener import Screener, likely_errors
from articulens.clinic.skill import VOCALIC_NAMES, Skill
from articulens.clinic.transfer import export_client, import_client
from articulens.demo import DEMO
from articulens.inversion.speaker import Speaker
from articulens.language.base import Position
from articulens.language.slots import slots
from articulens.packs.catalogue import open_pack
from articulens.takes.attempts import Attempt
from articulens.takes.tracks import Aim, take_track
from articulens.tally import Tally
from cgmr_core.phones import SILENCE
from tests.app.clinic.cases import add_client, contents, put, sound


def screened(records, client, say=lambda slot: None):
    """A whole screening, in which `say` gives the error for a sound, if any."""
    screener = Screener.start(records, client)
    while screener.word:
        for slot in slots(screener.naming.meant):
            if said := say(slot):
                screener.mark(slot.place, said)
        screener.confirm()
    screener.finish()
    return Screened.of(records, screener.screening)


def of_words(records, client, *words):
    put(records, screening := Screening(client.id, words))
    return Screener(records, screening.id)


def test_it_has_each_consonant_by_position_the_clusters_and_vocalic_r_in_nameable_pictures(records):
    found = screened(records, add_client(records))
    # English lacks most of these, and no picture names the others.
    lacking = {"DH": "start end", "ZH": "start end", "HH": "middle end", "NG": "start", "R": "end"}
    lacking |= {"W": "middle end", "Y": "middle end"}
    wanted = {(each, place) for each in consonants() for place in Position if place not in lacking.get(each, "")}
    assert set(found.by_position) == wanted and set(found.vocalic) == set(VOCALIC_NAMES)
    assert {"".join(meant) for meant, _ in found.clusters} >= {"ST", "SP", "SN", "SL", "BR", "FR", "GR", "KL", "PL"}
    assert 45 <= len(found.words) <= 60 and all(Pictures().of_word(each.spelling, to_name=True) for each in found.words)
    assert found.consonants_correct.percent == 100 and not (found.patterns or found.proposals() or found.missing)


def test_percentage_and_inventory_by_hand(records):
    screener = of_words(records, add_client(records), "cookie", "star", "sun", "fish")
    for marks in ({0: "T", 2: "T"}, {0: SILENCE}, {0: DISTORTED}):
        for place, said in marks.items():
            screener.mark(place, said)
        screener.confirm()
    screener.confirm(skipped=True)
    found = Screened.of(records, screener.screening)
    assert found.consonants_correct == Tally(3, 0, 7)
    assert (found.inventory, found.missing) == (["T", "N", "R"], ["K", "S"])
    assert list(inventory_rows(found)) == [("k", "t", "t", ""), ("s", "~", "", ""), ("n", "", "", "✓")]
    assert "Clusters in error: st → ∅t." in list(summary_lines(found))


def test_a_proposed_target_counts_only_its_own_chances(records):
    screener = of_words(records, add_client(records), "ring", "red", "frog", "drum", "nest")
    for marks in ({0: "W"}, {}, {1: "W"}, {}, {2: "TH"}):
        for place, said in marks.items():
            screener.mark(place, said)
        screener.confirm()
    found = {each.skill: (each.errors, each.chances) for each in Screened.of(records, screener.screening).proposals()}
    assert found == {Skill("R", Position.START): (1, 2), Skill.cluster("S", None): (1, 1)}


def test_patterns_become_targets_and_explain_their_own_errors(records):
    def say(slot):
        if slot.vocalic:
            return DISTORTED
        return {"K": "T", "G": "D", "TH": "F"}.get(slot.phone)

    found = screened(records, add_client(records), say)
    proposed = {each.skill: each.error for each in found.proposals()}
    assert [each.name for each in found.patterns] == ["fronting"]
    assert proposed == {Skill.pattern("fronting", "KG"): "", Skill("TH", Position.START): "F", Skill.vocalic(""): ""}


@pytest.mark.parametrize(
    ("name", "say"),
    [
        ("cluster_reduction", lambda slot: SILENCE * (slot.part == "onset" and slot.place > slot.group.start)),
        ("weak_syllable_deletion", lambda slot: SILENCE * (slot.is_weak and slot.syllable.start == 0)),
        ("deaffrication", lambda slot: {"CH": "SH", "JH": "ZH"}.get(slot.phone)),
        ("gliding", lambda slot: "W" * (slot.phone == "R" and slot.part == "onset" and slot.is_single)),
    ],
)
def test_the_rarer_patterns_have_enough_chances_in_it(records, name, say):
    assert [each.name for each in screened(records, add_client(records), say).patterns] == [name]


def test_two_screenings_are_compared_on_the_words_that_both_have(records):
    client = add_client(records)
    before = screened(records, client, lambda slot: {"K": "T", "G": "D"}.get(slot.phone))
    screener = Screener.start(records, client)
    for _ in range(3):
        screener.confirm()
    text = "\n".join(summary_lines(Screened.of(records, screener.screening), before))
    assert "both have (3)" in text and "from 3/6 (50%) to 6/6 (100%)" in text and "Newly said: k ɡ." in text
    assert "no standardised test" in text


def test_a_pattern_that_is_fading_is_compared_over_the_same_chances(records):
    client = add_client(records)
    before = screened(records, client, lambda slot: {"K": "T", "G": "D"}.get(slot.phone))
    now = screened(records, client, lambda slot: "T" * (slot.phone == "K" and slot.position is Position.START))
    velars = sum(label in ("K", "G") for word in now.words for label in word.meant)
    assert f"Fronting: from {velars}/{velars} to 4/{velars}." in list(summary_lines(now, before))


def test_a_proposal_counts_only_once_confirmed_and_never_overrules_the_clinician(records):
    client, tea = add_client(records), read_audio(DEMO / "practice/4-key-said-as-tea.opus")
    screener = of_words(records, client, "key", "cup")
    screener.keep(sound())
    screener.keep(tea)
    screener.mark(1, "IH")
    assert screener.propose(Attempt(Aim("key"), take_track(tea, "key", Speaker(open_pack()))))
    assert (screener.naming.proposed, screener.naming.said) == (("T", "IY"), ("T", "IH"))
    assert not Screened.of(records, screener.screening).words
    resumed = Screener(records, screener.screening.id)
    assert resumed.naming == screener.naming and len(resumed.audio) == len(tea)
    resumed.confirm()
    assert Screened.of(records, screener.screening).words[0].said == ("T", "IH") and resumed.word == "cup"
    assert len(list(records.folder.rglob("*.flac"))) == 1


def test_without_consent_a_word_can_be_heard_again_but_is_not_kept(records):
    screener = Screener.start(records, add_client(records, consent=False))
    screener.keep(sound())
    assert screener.audio is not None and not list(records.folder.rglob("*.flac"))


def test_screenings_travel_with_their_client(computer, tmp_path):
    records = computer("here")
    screener = Screener.start(records, client := add_client(records))
    screener.keep(sound())
    screener.confirm()
    put(records, replace(screener.screening, finished=True))
    export_client(records, client, tmp_path / "client", passphrase="a few words")
    before, there = contents(records), computer("there")
    import_client(there, tmp_path / "client", passphrase="a few words")
    assert contents(there) == before


def test_the_keys_offer_childrens_usual_errors():
    assert likely_errors("K")[0] == "T" and {"T", "TH"} <= set(likely_errors("S")) and "W" in likely_errors("L")
