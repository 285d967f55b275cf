"""A short form of the fuzzing of the browser's codec."""

from harness.chromium import launch_chromium
from harness.results import misses
from tests.trials.fuzz import codec_trial

CARELESS_CODEC = (
    "export class MsgpackError extends Error {}; export const decode = () => 1, encode = () => [1];"
)


async def test_the_codec_refuses_a_spoilt_frame_or_reads_it_as_python_does(server):
    async with launch_chromium() as browser:
        assert not misses(await codec_trial(browser, await browser.new_page(), server, frames=1000))

        page = await browser.new_page()
        await page.route(
            "**/msgpack.js", lambda route: route.fulfill(body=CARELESS_CODEC, content_type="text/javascript")
        )
        assert "crashes, hangs" in str(misses(await codec_trial(browser, page, server, frames=250)))
