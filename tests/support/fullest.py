"""The longest names that a class can have, and a look at one page in several sizes."""

from potion_server.protocol.pictures import PICTURES
from potion_server.words.names import MAX_NAME_LENGTH
from tests.support.clipping import clipping_faults

LONG_CLASS_NAME = "Mrs Wolstenholme-Cholmondeley's Wonderful Year 1 Woodpeckers"
_NAMES = (
    "Maximiliana Wilhelmina Featherstonehaugh-Cholmondeley Junior",
    "Ada",
    "Александра-Мирослава Константиновна Преображенская-Щербакова",
    "Mohammed",
    "W" * MAX_NAME_LENGTH,
    "Маргарита",
    "Willow",
    "Святослав",
)
# One for each picture, and no two alike.
FULL_CLASS = [
    f"{_NAMES[n % len(_NAMES)][: MAX_NAME_LENGTH - 2]}{n // len(_NAMES) or ''}" for n in range(len(PICTURES))
]
# Within the margins that the report asks for, in CSS pixels. Printouts ask for narrower ones.
PAPERS = {"A4": (703, 1032), "Letter": (725, 965)}


async def faults_at(page, sizes, on_paper=False):
    """Leaves the page at the last size."""
    faults = []
    for width, height in sizes:
        await page.set_viewport_size({"width": width, "height": height})
        await page.evaluate("new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)))")
        faults += [f"{width}x{height}: {fault}" for fault in await clipping_faults(page, on_paper)]
    return faults


async def faults_on_paper(page):
    await page.emulate_media(media="print")
    faults = await faults_at(page, PAPERS.values(), on_paper=True)
    await page.emulate_media(media="null")
    return faults
