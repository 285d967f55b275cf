"""Spoilt frames for the browser's msgpack codec, in Chromium. What it reads, Python must read the same."""

import msgpack

from tests.trials.mangling import mangled_frame

FRAMES_PER_BATCH = 250
# Its own error is a refusal, and any other is a fault. Hex is the cheapest way in and out of the page.
ROUND_TRIP = """async (frames) => {
  const { decode, encode, MsgpackError } = await import("/static/shared/msgpack.js");
  return frames.split(",").map((hex) => {
    const bytes = new Uint8Array(hex.length / 2).map((_, n) => parseInt(hex.substr(2 * n, 2), 16));
    let value;
    try {
      value = decode(bytes);
    } catch (error) {
      return error instanceof MsgpackError ? "refused" : `threw ${error}`;
    }
    return Array.from(encode(value), (byte) => byte.toString(16).padStart(2, "0")).join("");
  }).join("\\n");
}"""


async def renderer_pids(browser):
    session = await browser.new_browser_cdp_session()
    processes = (await session.send("SystemInfo.getProcessInfo"))["processInfo"]
    await session.detach()
    return [process["id"] for process in processes if process["type"] == "renderer"]


async def real_messages(client):
    room = await client.staged_room("7/2 9/2", "4 3 5 4")
    tablet = await room.tablet(name="Аня")
    await room.start(tablet, cards=3)
    await tablet.shout(7, "4 3")
    await tablet.send("book")
    await tablet.next("wardrobe")
    await tablet.close()
    return list({message["type"]: message for message in tablet.received}.values())


async def fuzz_codec(page, messages, tally, rng, count):
    for _ in range(count // FRAMES_PER_BATCH):
        frames = [mangled_frame(rng.choice(messages), rng) for _ in range(FRAMES_PER_BATCH)]
        async with tally.attempt("a batch"):
            answers = await page.evaluate(ROUND_TRIP, ",".join(frame.hex() for frame in frames))
            for frame, answer in zip(frames, answers.split("\n"), strict=True):
                tally.refused += answer == "refused"
                tally.taken += answer != "refused"
                if answer != "refused" and not _reads_the_same(frame, answer):
                    tally.faults.append(f"{frame.hex():.400} gave {answer:.400}")
        # Chromium lets garbage pile up past the cap, which is meant for what one frame can cause.
        await page.request_gc()
        if len(tally.faults) > 10:
            return


def _reads_the_same(frame, answer):
    try:
        return _comparable(msgpack.unpackb(frame)) == _comparable(msgpack.unpackb(bytes.fromhex(answer)))
    except ValueError:
        return False


def _comparable(value):
    if isinstance(value, dict):
        return {key: _comparable(each) for key, each in value.items()}
    if isinstance(value, list):
        return [_comparable(each) for each in value]
    return ("NaN",) if value != value else value
