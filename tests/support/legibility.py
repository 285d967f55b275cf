"""Whether a page can be read: where its text wraps, and what axe-core finds."""

from pathlib import Path

from harness.tools import need

AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"
COUNT_LINES = """(elements) => elements.map((element) => {
  const range = document.createRange();
  range.selectNodeContents(element);
  return range.getClientRects().length;
})"""
EVERY_RULE = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"]
# For a screen that has passed every rule, and is seen again at another size and in another language.
SIZE_AND_LANGUAGE = ["target-size", "scrollable-region-focusable", "html-lang-valid", "valid-lang"]


async def accessibility_faults(page, rules=EVERY_RULE):
    """What axe-core finds against WCAG 2.2 AA and its own best practices, one line each."""
    need(AXE.exists(), "axe-core: run `npm ci`")
    if not await page.evaluate("'axe' in window"):
        await page.evaluate(AXE.read_text(encoding="utf-8") + ";undefined")
    options = {"runOnly": rules, "iframes": False, "preload": False, "resultTypes": ["violations"]}
    violations = await page.evaluate("async (options) => (await axe.run(options)).violations", options)
    return [
        f"{each['id']}: {node['target']}: {node['failureSummary']}"
        for each in violations
        for node in each["nodes"]
    ]
