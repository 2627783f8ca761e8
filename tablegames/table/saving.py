"""A table's saving as the players meet it: the offer to resume, and a warning if it fails."""

from collections.abc import Callable, Sequence

from tablegames.core.errors import UnreadableError
from tablegames.core.words import counted, distinct_names, listed
from tablegames.matches.autosave import Autosave, Saved
from tablegames.matches.match import LONGEST_SHOWN, Match, Seat
from tablegames.widgets.controls import Messages, box, show

_MOST_UNSAVED = 10


class Saving:
    def __init__(
        self, autosave: Autosave | None, messages: Messages, on_resume: Callable[[Match], None]
    ) -> None:
        self.autosave, self._on_resume = autosave, on_resume
        self.unsaved: list[Match] = []  # so that New game loses nothing on a full disk either
        self._offered: Saved | None = None
        self._has_warned = False
        self._words = Messages()
        self._resume = messages.button("Resume", self._take_the_offer, "tg-primary")
        dismiss = messages.button("Dismiss", self.withdraw)
        self.banner = box("tg-row tg-banner", self._words.widget, self._resume, dismiss)
        show(self.banner, False)

    def offer_to_resume(self) -> None:
        self._offered = self.autosave.game_to_resume() if self.autosave else None
        if self._offered:
            self._words.say(f"There is an unfinished game: {saved_words(self._offered)}.")
            show(self.banner, True)

    def withdraw(self) -> None:
        self._offered = None
        show(self.banner, False)

    def _take_the_offer(self) -> None:
        if self._offered and self.autosave:
            self._on_resume(self.autosave.take_over(self._offered))

    def has_lost(self, match: Match) -> bool:
        return self.autosave is not None and self.autosave.has_lost(match)

    def save(self, match: Match, *, by_a_bot: bool = False) -> None:
        """Keep the game. If that fails, say so once and let play go on."""
        # While the offer waits for a person, a bot's opening must not pass for the newest game.
        if not self.autosave or (by_a_bot and self._offered and not match.state.is_over):
            return
        others = [each for each in self.unsaved if each is not match]
        try:
            self.autosave.save(match)
        except (OSError, UnreadableError) as error:
            self._warn(error)
            self.unsaved = [match, *others][:_MOST_UNSAVED]
        else:
            self.unsaved, self._has_warned = others, False
            self.withdraw()

    def _warn(self, error: Exception) -> None:
        if not self._has_warned:
            words = str(error)
            if isinstance(error, OSError):
                words = f"This game cannot be saved here ({error.strerror or error}). "
                words += "Use Saved games to keep it as a file."
            self._words.say(words, "Play goes on.", "refusal")
            show(self._resume, False)
            show(self.banner, True)
        self._has_warned, self._offered = True, None


def game_words(seats: Sequence[Seat], moves: int, is_over: bool) -> str:
    names = listed(distinct_names([seat.name for seat in seats], LONGEST_SHOWN))
    return f"{names}, {'finished' if is_over else counted(moves, 'move')}"


def saved_words(saved: Saved) -> str:
    record = saved.record
    return f"{saved.when:%d %b %H:%M}, {game_words(record.seats, len(record.moves), saved.is_over)}"
