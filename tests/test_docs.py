"""The manual's examples and lists, held against the product."""

import json
import re
from pathlib import Path
from typing import get_args

import tracker
from tracker.files.ruleset_file import parse_ruleset
from tracker.model.actions import Scripted
from tracker.model.options import Options

ROOT = Path(__file__).parent.parent
FORMATS = (ROOT / "docs" / "formats.md").read_text("utf-8")


def examples(language):
    return re.findall(rf"```{language}\n(.*?)```", FORMATS, re.DOTALL)


def test_the_example_script_ends_in_the_example_state(tmp_path):
    design, script, state = examples("json")
    (tmp_path / "buggy.json").write_text(design)
    (tmp_path / "script.json").write_text(script)
    assert tracker.play_script(tmp_path / "script.json") == json.loads(state)


def test_the_example_ruleset_can_be_played():
    (example,) = re.findall(
        r"```json\n(.*?)```", (ROOT / "docs" / "rulesets.md").read_text("utf-8"), re.DOTALL
    )
    assert parse_ruleset(json.loads(example)).condition["ablaze"].rounds == 3


def test_the_python_example_runs(monkeypatch, capsys):
    monkeypatch.chdir(ROOT)
    exec(*examples("python"))
    assert re.fullmatch(r"\d+% through, \d+% to explode\n", capsys.readouterr().out)


def test_every_action_field_and_option_is_in_the_manual():
    words = {
        word for kind in get_args(Scripted) for word in (kind.__struct_config__.tag, *kind.__struct_fields__)
    }
    assert [word for word in words if f"`{word}`" not in FORMATS] == []
    rules = (ROOT / "docs" / "rules.md").read_text("utf-8")
    assert [option for option in Options.__struct_fields__ if f"`{option}`" not in rules] == []


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings}


def test_every_link_leads_somewhere():
    for page in (ROOT / "README.md", *ROOT.glob("docs/*.md")):
        for name, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
            target = page.parent / name if name else page
            assert target.exists(), (page.name, name)
            assert not anchor or anchor in anchors(target), (page.name, name, anchor)
