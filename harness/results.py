"""How every trial reports: a Markdown table, and an exit status that says whether its targets were met."""

from typing import NamedTuple

FAULTS_SHOWN = 20


class Row(NamedTuple):
    measure: str
    result: object
    target: str = ""
    met: bool = True


def none_of(measure, faults):
    """A row that is met by an empty list. What went wrong is kept for the report."""
    return Row(measure, Faults(faults), "0", not faults)


def at_least(measure, count, least):
    """Guards against a trial that passes because it did nothing."""
    return Row(measure, count, f"at least {least}", count >= least)


class Faults(list):
    def __str__(self):
        return str(len(self))


def misses(rows):
    lines = []
    for row in rows:
        if not row.met:
            lines.append(f"Missed: {row.measure}: {row.result}, against {row.target}")
            if isinstance(row.result, Faults):
                lines += [f"  {fault}" for fault in row.result[:FAULTS_SHOWN]]
    return lines


def print_table(headings, rows):
    for cells in (headings, ["---"] * len(headings), *rows):
        print(f"| {' | '.join(map(str, cells))} |")
    print(flush=True)


def report(rows):
    print_table(("measure", "result", "target"), [row[:3] for row in rows])
    if missed := misses(rows):
        raise SystemExit("\n".join(missed))


def percentile(values, share):
    return sorted(values)[min(len(values) - 1, int(len(values) * share))]
