"""The rows of the Markdown table."""

from statistics import median


def row(measure, ours, baseline="", raw="", result=""):
    print(f"| {measure} | {ours} | {baseline} | {raw} | {result} |", flush=True)


def heading():
    row("Measure", "Hearthkeeper", "Baseline", "Raw sqlite3", "Result")
    row(*["---"] * 5)


def ratio_row(measure, unit, ours, baseline, raw=None, note=""):
    def shown(value):
        if value is None:
            return ""
        return f"{value:.0f} MB" if unit == "MB" else f"{value:.2f} {unit}"

    result = f"{ours / baseline:.2f}×"
    if note:
        result += f"; {note}"
    row(measure, shown(ours), shown(baseline), shown(raw), result)


def median_row(measure, *times, note=""):
    """`times` holds a list of milliseconds for each column."""
    ratio_row(measure, "ms", *map(median, times), note=note)
