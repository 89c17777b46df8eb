"""What a GM's own game costs: a long list, and many pictures."""

from statistics import median

from msgspec.structs import replace
from PySide6.QtGui import QColor, QImage

from tests.benchmarks.campaigns import fought
from tests.benchmarks.start_up import started
from tests.benchmarks.window import PRESSES, hit_and_undo, p95, seated, timed
from tracker.drawing.pictures import encoded
from tracker.files.samples import sample_designs


def importing(folder):
    def once(count, run):
        lines = (f"Truck {n}\t{50 + n % 90} kph\t1 pilot, 2 psgr\t6\t24" for n in range(count))
        with seated(folder / f"list-{count}-{run}.sqlite") as gm:
            gm.press("Ctrl+2")
            before = len(gm.context.campaign.designs.all())
            gm.app.clipboard().setText("\n".join(("Vehicle\tSpeed\tCrew\tArmor\tStructure", *lines)))
            time = timed(gm, lambda: (gm.press("Ctrl+V"), gm.click("Import")))
            assert len(gm.context.campaign.designs.all()) == before + count
        return time

    runs = [(once(1000, run), once(100, run)) for run in range(3)]
    yield "Pasting and importing 1,000 vehicles (100)", *map(median, zip(*runs, strict=True)), "ms"


def pictures(folder):
    plain, rich = fought(folder, 200), folder / "pictures.sqlite"
    rich.write_bytes(plain.read_bytes())
    with seated(rich) as gm, gm.context.campaign.database.transaction(writes=True):
        for number in range(300):
            image = QImage(512, 384, QImage.Format.Format_RGB32)
            for x in range(0, 512, 2):
                for y in range(number % 7, 384, 7):
                    image.setPixelColor(x, y, QColor(number % 256, x % 256, (x * y + number) % 256))
            picture = gm.context.campaign.pictures.add(encoded(image))
            gm.context.campaign.designs.add(
                replace(sample_designs()["mule"], name=f"Van {number}", picture=picture)
            )
    starts = [(started(rich)[0], started(plain)[0]) for _ in range(9)]
    yield (
        "Start with 300 designs that have pictures (with none)",
        *map(median, zip(*starts, strict=True)),
        "ms",
    )
    times = {rich: [], plain: []}
    for path in (rich, plain) * 3:
        with seated(path) as gm:
            times[path] += [hit_and_undo(gm)[0] for _ in range(PRESSES // 3)]
    yield "An attack then, p95 (likewise)", p95(times[rich]), p95(times[plain]), "ms"
