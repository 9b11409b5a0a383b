"""Whether a stated percentage was given, or follows from figures that were."""

from itertools import permutations

from remit.prose.facts.figures import GivenFigures
from remit.prose.sources import Sources
from remit.prose.text import Message
from remit.prose.values import Stated

_FIGURES_OF_SPEECH = (0, 100)
_MOST_FIGURES = 12


def is_supported(stated: Stated, message: Message, sources: Sources) -> bool:
    """It may be given as a fraction, be rounded, or be a share, a change or a remainder."""
    percent, step = stated.value, message.step
    if percent in _FIGURES_OF_SPEECH or sources.has_number(round(percent * 100), step):
        return True
    if sources.has_text(f"{percent / 100:g}".removeprefix("0"), step):
        return True
    recent = [GivenFigures(source) for source in sources.before(step)]
    given = [each / 100 for figures in recent for each in figures.percentages][:_MOST_FIGURES]
    said = [each.value for each in message.stated if each.kind in ("amount", "number")]
    few = [each / 100 for figures in recent[:2] if len(figures.money) <= _MOST_FIGURES // 2 for each in figures.money]
    shares = [100 * part / whole for part, whole in permutations([*said[:_MOST_FIGURES], *few], 2) if whole]
    candidates = [*given, *shares, *(abs(100 - each) for each in (*given, *shares))]
    candidates += (abs(one + sign * other) for one, other in permutations(given, 2) for sign in (1, -1))
    decimals = len(stated.text.rstrip("%").replace(",", ".").partition(".")[2])
    return any(abs(each - percent) <= 0.5 / 10**decimals for each in candidates)
