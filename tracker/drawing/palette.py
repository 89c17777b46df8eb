"""The colours of the two themes and of paper."""

from typing import NamedTuple


class Palette(NamedTuple):
    window: str
    panel: str
    card: str
    well: str
    line: str
    text: str
    dim: str
    accent: str
    button: str
    selected: str
    good: str
    warn: str
    bad: str
    armour: str
    structure: str
    plate: str
    edge: str
    hull: str
    tyre: str
    ruin: str
    sound: str
    dented: str
    track: str
    tile: str
    flame: str

    def tone(self, tone: str) -> str:
        return self.text if tone == "plain" else str(getattr(self, tone))

    def side(self, side: str | None) -> str:
        return {"players": self.armour, "allies": self.good, "enemies": self.bad}.get(side or "", self.dim)


DARK = Palette(
    window="#14171c", panel="#1c2027", card="#252a33", well="#101317", line="#3b4350",
    text="#e8ebf0", dim="#a3acb9", accent="#7cc0fa", button="#2b6fb3", selected="#2f587c",
    good="#6fd08c", warn="#f0b23c", bad="#ff8078", armour="#5aa9e6", structure="#f0b23c",
    plate="#232f3d", edge="#51607a", hull="#21262f", tyre="#0b0d10", ruin="#3d1e21",
    sound="#35628a", dented="#85621c", track="#101317", tile="#161c25", flame="#ff9440",
)  # fmt: skip
LIGHT = Palette(
    window="#e4e7ec", panel="#f6f7f9", card="#ffffff", well="#e9ecf1", line="#b9c0cb",
    text="#191d24", dim="#505a69", accent="#145a9e", button="#1f66ad", selected="#c9e0f7",
    good="#1a6b36", warn="#835200", bad="#b3231c", armour="#2b7cc4", structure="#cf8a0a",
    plate="#e7eff8", edge="#7c8ca3", hull="#d7dce4", tyre="#4a515c", ruin="#fbe4e2",
    sound="#94bde3", dented="#efc36a", track="#cdd4de", tile="#ffffff", flame="#e0620d",
)  # fmt: skip
PAPER = Palette(
    **dict.fromkeys(Palette._fields, "#000000")
    | dict.fromkeys(("window", "panel", "card", "well", "plate", "ruin", "sound", "tile"), "#ffffff")
    | {
        "dim": "#333333",
        "line": "#777777",
        "hull": "#eeeeee",
        "tyre": "#dddddd",
        "track": "#ffffff",
        "edge": "#444444",
        "armour": "#888888",
        "structure": "#888888",
    }
)


def blend(one: str, other: str, share: float) -> str:
    channels = zip(bytes.fromhex(one[1:]), bytes.fromhex(other[1:]), strict=True)
    return "#" + bytes(round(a + (b - a) * share) for a, b in channels).hex()
