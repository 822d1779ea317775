"""The account of what was merged, stripped, joined or counted once."""

from collections import Counter, defaultdict

_EXAMPLES = 20


class Changes:
    def __init__(self) -> None:
        self._counts: dict[str, Counter[tuple[str, str]]] = defaultdict(Counter)

    def note(self, action: str, written: str, counted_as: str = "", times: int = 1) -> None:
        if times:
            self._counts[action][" ".join(written.split())[:300], counted_as] += times

    def add(self, others: Changes) -> None:
        for action, counts in others._counts.items():
            self._counts[action].update(counts)

    def rows(self) -> list[tuple[str, str, str, int]]:
        """Each action's commonest cases, and one row for all its others."""
        rows = []
        for action, counts in sorted(self._counts.items()):
            ranked = sorted(counts.items(), key=lambda case: (-case[1], case[0]))
            rows += [(action, *case, int(times)) for case, times in ranked[:_EXAMPLES]]
            if others := ranked[_EXAMPLES:]:
                rows.append(
                    (action, f"({len(others):,} others)", "", int(sum(n for _, n in others)))
                )
        return rows
