"""The results, as Markdown."""

from bench.load.messages import TABLE_SIZE
from bench.load.meter import SLOW_COMMIT_MS, percentile
from bench.load.scenarios import RACES

NAMES = {"potion": "Potion Rush", "socketio": "python-socketio relay", "raw": "raw uvloop relay"}
BESIDE = {
    "pages": "every teacher's page open",
    "full": "newcomers at a full server",
    "teacher": "reports and uploads",
}
VERDICT_MS, DEAL_MS, KB_A_TABLET, GROWTH, START_S, RECONNECT_S = 50, 20, 60, 1.25, 1.5, 20
CPU_RATIO, YEAR_MB = 0.7, 60
TARGET_HEADS = ["measure", "target", "measured", ""]
# Past these, a latency may not be the server's doing.
GENERATOR_SHARE, GENERATOR_LAG_MS, OTHERS_SHARE = 0.7, 5, 0.1

METHOD = """\
- Shout to verdict runs from writing the shout to reading its verdict. It includes the probes to the
  three rivals, who answer at once, and the commit.
- Answer to verdict is the same for a task. It includes choosing the next one, and the commit. A child
  answers every 6 seconds in the warm-up and takes 3 over a cork, and 85% of answers are right.
- After a year, one class holds all of a simulated year of the ten minutes. The others have copies of what a
  server reads of it: children, desks, verdicts, the list of rounds and the class's summaries.
- PostgreSQL has its default settings, and shares the load's core. Its CPU is not in the server's.
- A deal's lateness runs from when the table's schedule had it due to when each tablet read it, commit
  included. Due times come from replaying the stored round. The room's clock is matched to the tablets'
  by the quickest view of the run, so lateness is understated by that one view's trip.
- CPU is that of all the server's threads and child processes. Memory is the growth of their resident
  size since idle.
- The relays send payloads sampled from Potion Rush's run, already encoded, at its rates. They ping a
  whole table at once. Sizes are of payloads, without WebSocket's or Socket.IO's wrapping.
- All tablets share one address, as behind a school's router, so the limit on sockets that have yet to
  join applies."""


def markdown(runs, hardware, year_bytes=None):
    parts = [hardware]
    for scenario in dict.fromkeys(run.scenario for run in runs):
        own = [run for run in runs if run.scenario == scenario]
        parts += [f"## In {scenario.title}", *_sections(own)]
    if year_bytes:
        row = _at_most("one class's year, on disk", YEAR_MB, year_bytes / 1e6, "MB")
        parts += ["## On disk", _table(TARGET_HEADS, [row])]
    return "\n\n".join([*parts, "## How it is measured", METHOD])


def _sections(runs):
    windows = []
    for run in runs:
        windows.append((NAMES[run.server], run.play))
        windows += [(f"with {BESIDE[name]}", window) for name, window in run.beside.items()]
    sections = {
        "Targets": _table(TARGET_HEADS, _targets(runs)),
        "Servers": _servers(windows),
        "Meanwhile": "\n".join(_notes(runs, windows)),
        "Frames a second (and their mean bytes)": _frames(runs),
        "The load": _load(windows),
    }
    return [f"### {title}\n\n{body}" for title, body in sections.items() if body]


def _table(heads, rows):
    rows = list(rows)
    lines = [heads, ["---"] * len(heads), *rows] if rows else []
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def _at_most(measure, limit, measured, unit=""):
    shown = f"{measured:,.{1 if unit in ('ms', 'KB', 'MB') else 2}f} {unit}".strip()
    return [measure, f"at most {limit} {unit}".strip(), shown, "met" if measured <= limit else "**missed**"]


def _targets(runs):
    """Of one scenario."""
    ours = [run for run in runs if run.server == "potion"]
    if not ours:
        return
    peers = {run.play.tablets: run.play for run in runs if run.server == "socketio"}
    for play in (run.play for run in ours if run.play.tablets in peers and run.scenario == RACES):
        ratio = play.server_share / peers[play.tablets].server_share
        yield _at_most(f"CPU over python-socketio's at {play.tablets:,} (the aim is 0.5)", CPU_RATIO, ratio)
    least, most = ours[0].play, ours[-1]
    load = f"{most.play.tablets:,} tablets"
    cases = {load: most.play, **{f"with {BESIDE[name]}": window for name, window in most.beside.items()}}
    for case, window in cases.items():
        for move, verdict_ms in sorted(window.tally.verdict_ms.items(), reverse=True):
            yield _at_most(f"{move} to verdict, p99, {case}", VERDICT_MS, percentile(verdict_ms, 99), "ms")
        if deal_ms := window.tally.deal_ms:
            yield _at_most(f"a deal's lateness, p99, {case}", DEAL_MS, percentile(deal_ms, 99), "ms")
    yield _at_most(f"memory for each of {load}", KB_A_TABLET, most.play.bytes_a_tablet / 1000, "KB")
    if len(ours) > 1:
        growth = most.play.cpu_us_a_tablet / least.cpu_us_a_tablet
        yield _at_most(f"CPU for each of {load}, over that at {least.tablets:,}", GROWTH, growth)
    for folder, seconds in most.start_s.items():
        yield _at_most(f"from the command to a ready server, {folder}", START_S, seconds, "s")
    if back := most.reconnection:
        yield _at_most(f"all {load} reconnecting at once", RECONNECT_S, back.seconds, "s")


def _spread(values):
    if not values:
        return ""
    return " / ".join(f"{percentile(values, percent):,.1f}" for percent in (50, 99, 100))


def _servers(windows):
    heads = ["server", "tablets", "CPU", "CPU µs a tablet a second", "KB a tablet"]
    heads += [f"{measure} ms, p50 / p99 / max" for measure in ("shout", "answer", "deal's lateness")]
    heads += [f"commits over {SLOW_COMMIT_MS} ms"]
    rows = (
        [
            name,
            f"{window.tablets:,}",
            f"{window.server_share:.1%}"
            + (f", and PostgreSQL {window.database_share:.1%}" if window.database_share else ""),
            f"{window.cpu_us_a_tablet:,.0f}",
            f"{window.bytes_a_tablet / 1000:,.1f}",
            *(_spread(window.tally.verdict_ms.get(move)) for move in ("shout", "answer")),
            _spread(window.tally.deal_ms),
            f"{window.slow_commits:,} of {window.commits:,}" if window.commits else "",
        ]
        for name, window in windows
    )
    return _table(heads, rows)


def _counted(mishaps):
    return ", ".join(f"{name} × {count:,}" for name, count in mishaps.most_common())


def _notes(runs, windows):
    for name, window in windows:
        if notes := list(filter(None, [window.note, _counted(window.tally.mishaps)])):
            yield f"- {window.tablets:,} tablets, {name}: {'; '.join(notes)}."
    for back in filter(None, (run.reconnection for run in runs)):
        outcome = f"{back.absent:,} never came back" if back.absent else "all came back"
        yield f"- Reconnecting: {outcome}; {_counted(back.mishaps) or 'no retries'}."


def _frames(runs):
    def cell(window, payloads):
        if not payloads:
            return "0"
        return f"{len(payloads) / window.seconds:,.1f} ({sum(map(len, payloads)) / len(payloads):,.0f})"

    rows = []
    for way, side in (("out", "down"), ("in", "up")):
        frames = [(run.play, getattr(run.play.tally, side)) for run in runs]
        for kind in sorted({kind for _, by_kind in frames for kind in by_kind}):
            rows.append([f"{way}: {kind}", *(cell(play, by_kind.get(kind)) for play, by_kind in frames)])
        totals = (
            cell(play, [each for sent in by_kind.values() for each in sent]) for play, by_kind in frames
        )
        rows.append([f"**{way}: all**", *totals])
    return _table(["frame", *(f"{NAMES[run.server]}, {run.play.tablets:,}" for run in runs)], rows)


def _load(windows):
    heads = [
        "server",
        "tablets",
        "seconds",
        "a deal every",
        "a brew every",
        "an answer every",
        "verdicts timed",
    ]
    heads += ["generator's CPU", "its loop lag ms, p50 / p99 / max", "other processes' CPU", ""]
    return _table(heads, (_load_row(name, window) for name, window in windows))


def _load_row(name, window):
    tally = window.tally
    doubts = {
        "**generator busy**": window.generator_share + window.database_share > GENERATOR_SHARE,
        "**generator lagged**": percentile(window.generator_lag_ms, 99) > GENERATOR_LAG_MS,
        "**cores shared**": window.others_share > OTHERS_SHARE,
    }
    return [
        name,
        f"{window.tablets:,}",
        f"{window.seconds:.0f}",
        *(
            f"{window.tablets * window.seconds / times:.2f} s" if times else ""
            for times in (len(tally.deal_ms), tally.brews * TABLE_SIZE, len(tally.up.get("answer", ())))
        ),
        f"{sum(map(len, tally.verdict_ms.values())):,}",
        f"{window.generator_share:.0%}",
        _spread(window.generator_lag_ms),
        f"{window.others_share:.0%}",
        ", ".join(doubt for doubt, holds in doubts.items() if holds) or "sound",
    ]
