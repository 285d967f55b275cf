"""Finds text and pictures that a page cuts off, or lets spill out of the box that is drawn round them."""

from pathlib import Path

FINDER = Path(__file__).with_suffix(".js").read_text(encoding="utf-8")


async def clipping_faults(page, on_paper=False):
    """One line for each. A typed name, which pages put in `<bdi>`, may end in an ellipsis after 6 em.

    What scrolls is not cut, except on paper. What is in the middle of an animation is passed over.
    """
    return await page.evaluate(f"(onPaper) => {{ {FINDER}; return clippingFaults(onPaper); }}", on_paper)
