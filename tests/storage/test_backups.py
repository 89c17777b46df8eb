import shutil
from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path

from tests.ambush import ambush
from tests.rig import BEGIN, refusal
from tracker.campaign.campaign import Campaign
from tracker.model.actions import NextRound
from tracker.storage.backups import Backup, back_up, backups_of, folder_of, outdated, restore


def round_in(path):
    with closing(Campaign(path)) as campaign:
        return campaign.latest_open().state.round


def test_restoring_first_sets_the_current_file_aside(campaign):
    combat = campaign.new_combat("x", BEGIN, running=True)
    back_up(campaign.path, "combat")
    combat.do(NextRound())
    campaign.close()
    aside = restore(campaign.path, backups_of(campaign.path)[0].path)
    assert (round_in(campaign.path), round_in(aside)) == (1, 2)


def test_a_backup_that_fails_its_check_is_not_kept(campaign):
    ambush(campaign)
    campaign.close()
    data = campaign.path.read_bytes()
    campaign.path.write_bytes(data[:-4096] + b"\xff" * 4096)
    assert "damaged" in refusal(back_up, campaign.path, "start")
    assert list(folder_of(campaign.path).iterdir()) == []


def test_a_bad_backup_is_not_restored(campaign, tmp_path):
    before = campaign.path.read_bytes()
    bad = Path(shutil.copy(campaign.path, tmp_path / "bad.sqlite"))
    bad.write_bytes(before[:5000])
    assert "damaged" in refusal(restore, campaign.path, bad)
    assert campaign.path.read_bytes() == before


def test_an_emptied_file_with_backups_is_damaged_and_not_new(campaign):
    back_up(campaign.path, "start")
    campaign.close()
    campaign.path.write_bytes(b"")
    assert "damaged" in refusal(Campaign, campaign.path)


def test_backups_thin_with_age():
    now = datetime(2030, 6, 30, 23, tzinfo=UTC)
    made = [
        Backup(now - timedelta(hours=6 * n), "migration" if n == 777 else "start", Path(str(n)))
        for n in range(4 * 365)
    ]
    kept = set(made) - set(outdated(made, now))
    ages = [(now - each.made).days for each in kept]
    assert {*made[:5], made[777]} <= kept
    assert set(range(14)) <= set(ages)
    assert 10 <= sum(14 <= age < 91 for age in ages) <= 13
    assert 9 <= sum(age >= 91 for age in ages) <= 11


def test_a_restart_makes_a_backup_only_if_something_changed(campaign):
    counts = []
    for change in (list, list, campaign.add_samples):
        change()
        back_up(campaign.path, "start")
        counts.append(len(backups_of(campaign.path)))
    assert counts == [1, 1, 2]


def test_a_backup_made_after_the_clock_went_back_is_still_the_newest(campaign):
    combat = campaign.new_combat("x", BEGIN, running=True)
    folder_of(campaign.path).mkdir()
    for second in range(5):
        later = datetime.now(UTC) + timedelta(hours=1, seconds=second)
        shutil.copy(campaign.path, folder_of(campaign.path) / f"{later:%Y%m%d-%H%M%S-%f}-combat.sqlite")
    for number in (2, 3):
        combat.do(NextRound())
        back_up(campaign.path, "combat")
        assert round_in(backups_of(campaign.path)[0].path) == number
