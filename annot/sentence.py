"""A sentence with its target, the same in a file and in a campaign."""

from typing import NamedTuple


class Sentence(NamedTuple):
    """`before + form + after` is the whole text, unchanged."""

    n: int  # 0 until it is stored.
    id: str
    target: str  # The whole name, such as `stand.n.v`.
    lemma: str
    pos: str  # "" where the file gave none.
    before: str
    form: str
    after: str
    own: str = ""  # The lemma as the campaign's language writes it, once it is stored.
    withdrawn: bool = False
    second: str = ""  # The "an" of "fangen … an", which starts at `after[second_at]`.
    second_at: int = 0
    source: str = ""
    previous: str = ""
    next: str = ""
    extra: tuple[tuple[str, str], ...] = ()  # The organiser's own columns, as (name, value).

    @property
    def parts(self) -> tuple[str, ...]:
        """The text in three or five parts, of which the second and the fourth are the target."""
        if not self.second:
            return self.before, self.form, self.after
        between, rest = self.after[: self.second_at], self.after[self.second_at + len(self.second) :]
        return self.before, self.form, between, self.second, rest
