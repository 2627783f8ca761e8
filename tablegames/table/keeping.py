"""A table's saving: what is kept where, and what to say when that fails."""

from tablegames.core.errors import UnreadableError
from tablegames.core.words import counted, listed, signed
from tablegames.matches.autosave import Autosave, Saved
from tablegames.matches.match import Match

_MOST_UNSAVED = 10


class Keeping:
    def __init__(self, autosave: Autosave | None, *, saves_what_it_opens: bool = False) -> None:
        """A table without an `autosave` only shows games."""
        self.autosave, self.saves_what_it_opens = autosave, saves_what_it_opens
        self.unsaved: list[Match] = []  # so that New game loses nothing on a full disk either
        self.warning = ""  # one line beside the board, while saving fails
        self._cause = ""

    @property
    def about(self) -> str:
        """What the page of saved games says of saving."""
        if not self.autosave:
            return "This table does not save by itself."
        return self._cause or (
            "Every move is saved as it is made. To hand a game in, choose it and save it as a file."
        )

    def save(self, match: Match) -> None:
        if self.autosave:
            others = [each for each in self.unsaved if each is not match and each.moves]
            self.unsaved = [match, *others][:_MOST_UNSAVED]
            self.catch_up(match)

    def catch_up(self, at_the_table: Match) -> None:
        """Write the games that are not saved. The oldest goes first, so that the newest resumes."""
        if not self.autosave:
            return
        self.warning = self._cause = ""
        for match in self.unsaved[::-1]:
            try:
                (self.autosave.save if match is at_the_table else self.autosave.put_away)(match)
            except OSError as error:
                self.warning = "This game is not being saved. See Menu, Saved games."
                self._cause = (
                    f"The folder {self.autosave.folder} cannot be written "
                    f"({error.strerror or error}). To keep a game, choose it and save it as a file."
                )
                return
            except UnreadableError as error:
                if match is at_the_table:
                    self.warning = self._cause = str(error)
            else:
                self.unsaved = [each for each in self.unsaved if each is not match]

    def open(self, game: Saved | Match) -> Match:
        if isinstance(game, Match):
            return game
        return self.autosave.take_over(game) if self.autosave else game.match

    def has_lost(self, match: Match) -> bool:
        """Never while saving fails: no new file can be made then, so bots would wait for ever."""
        return self.autosave is not None and not self.warning and self.autosave.has_lost(match)


def match_words(match: Match) -> str:
    pairs = zip(match.names, match.state.scores(), strict=True)
    scores = ", ".join(f"{name} {signed(score)}" for name, score in pairs)
    progress = "finished" if match.is_finished else counted(len(match.moves), "move")
    return f"{progress}: {listed(match.names) if match.is_laying else scores}"


def saved_words(saved: Saved) -> str:
    return f"{saved.when:%d %b %H:%M}, {match_words(saved.match)}"
