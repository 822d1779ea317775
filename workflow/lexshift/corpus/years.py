"""A range of years."""

Years = tuple[int, int]  # the first and the last, both included


def label(years: Years, dash: str = "-") -> str:
    return f"{years[0]}{dash}{years[1]}" if years[0] != years[1] else str(years[0])
