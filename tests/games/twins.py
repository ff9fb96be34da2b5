"""Pairs of seeded games that differ only in what they veil, apart from the point of the grid where its mist lies."""

from contextlib import suppress
from itertools import count
from random import Random

import numpy as np
from msgspec.structs import replace

from indelible.drawing.closer.redraw import redrawn
from indelible.drawing.stamps import stamped
from indelible.games import engine
from indelible.games.catalogue import GAMES
from indelible.games.closer import closer_map
from indelible.games.commands import NameMark, UndoMark
from indelible.games.core.cast import AddFigure, VeilFigure
from indelible.games.core.ink import AddInk, VeilMark
from indelible.games.core.opening import TableSet
from indelible.games.core.players import VeilNote, WriteNote
from indelible.games.core.refitting import needs_refit
from indelible.games.core.table import mark_of_key
from indelible.games.core.turns import FinishEarly, TakeBack
from indelible.games.core.veils import FOG_GRID
from indelible.games.quiet_year import rules
from indelible.games.viewpoint import scene_of
from indelible.refusal import Refusal
from indelible.session.refitting import refit_of
from indelible.world.places import places_of
from indelible.world.stroke import Box, bounds
from tests.drawing.ground.crude import box, crude
from tests.games.tables import PLAYERS, Played, ages_opening, year_opening

OPENINGS = {"ages": ages_opening, "year": year_opening}
LOOPS = ("coast", "border", "forest", "marsh", "field", "wash", "pen")
LINES = ("river", "road", "ridge", "wall", "pen", "dotted")
STAMPS = ("castle", "ship", "sun")
INKED_CHANGES = ("grows", "becomes", "ruined", "gone")
# Going closer doubles this part, which takes each point of the grid to another.
PART = Box(960, 480, 2880, 1560)


def drawing(chance, x, y, stamp=True):
    """Rough terrain, a doodle or a stamp, whose middle is at a point."""
    pen, size = chance.choice((*LOOPS, *LINES, *["stamp"] * 2 * stamp)), chance.uniform(110, 260)
    if pen == "stamp":
        return (stamped(chance.choice(STAMPS), x, y, size),)
    half = [size * chance.uniform(0.7, 1) * np.exp(1j * (turn + chance.uniform(0, 0.5))) for turn in (0, 1, 2)]
    opposite = [-at for at in half]
    corners = [*half, *opposite, half[0]] if pen in LOOPS else [half[0], half[1] / 3, opposite[1] / 3, opposite[0]]
    ink, width = chance.choice(("ink", "rust", "moss")), chance.uniform(4, 9)
    stroke = crude(pen, *((at.real, at.imag) for at in corners), seed=chance.randrange(1, 2**32), ink=ink, width=width)
    return moved_to((stroke,), x, y)


def moved_to(strokes, x, y):
    from_x, from_y = bounds(strokes).centre
    return tuple(stroke.moved((1, 0, 0, 1, x - from_x, y - from_y)) for stroke in strokes)


class Twin:
    """`chance` is the same for both twins, and `secret` decides all that is to be veiled."""

    def __init__(self, kind, seed, twin):
        self.chance, self.secret = Random(seed), Random(f"{seed} {twin}")
        self.game = Played(OPENINGS[kind](2, seed), seed)
        self.numbers = count(1)
        # The numbers of the secret Marks, veiled yet or not.
        self.secrets = set()
        self.game.do(AddInk((box("coast", 250, 200, 3550, 1950),)), NameMark("The Isle"))

    @property
    def table(self):
        return self.game.table

    @property
    def to_veil(self):
        return [mark for mark in self.table.world.marks if mark.id in self.secrets and not mark.fog]

    def words(self, secret=False):
        if not secret:
            return f"Place {next(self.numbers)}"
        return "Zq" + "".join(self.secret.choices("aeioumnw", k=self.secret.randint(4, 16)))

    def point(self, secret=False):
        """A secret lies anywhere that has the same nearest point of the grid."""
        x, y = FOG_GRID * self.chance.randint(4, 28), FOG_GRID * self.chance.randint(4, 14)
        return [at + secret * self.secret.uniform(-0.45, 0.45) * FOG_GRID for at in (x, y)]

    def go(self, steps):
        moves = [self.follow] * 10 + [self.mark, self.change, self.write, self.veil] * 2
        moves += [self.take_back, self.slip, self.figure, self.copy, self.move]
        for _ in range(steps):
            with suppress(Refusal):
                self.chance.choice(moves)()
        return self

    def dry(self, secret, **details):
        self.game.do(NameMark(self.words(secret), note=self.words(secret), **details))
        self.secrets |= {len(self.table.world.marks)} if secret else set()

    def mark(self, secret=None, **details):
        secret = self.chance.random() < 0.45 if secret is None else secret
        strokes = drawing(self.secret if secret else self.chance, *self.point(secret))
        if not secret and strokes[0].pen == "coast":
            # Left to the guess, its side would follow a secret that is still in sight, and be stored so.
            strokes = (replace(strokes[0], water=("left", "right")[strokes[0].seed % 2], open_sea=False),)
        self.game.do(AddInk(strokes))
        self.dry(secret, **details)

    def follow(self):
        game, prompt = self.game, self.game.prompt
        if self.table.world.wet or prompt.needs_mark:
            self.mark()
        elif prompt.step in ("project", "start"):
            site = self.chance.choice(self.table.world.marks).id
            game.do(rules.StartProject(site, rules.least_weeks(self.table.play), self.words(site in self.secrets)))
        elif prompt.moves:
            game.do(self.chance.choice(prompt.moves).command)
        elif prompt.step != "over":
            game.do(rules.NameResource(self.words()))

    def any_place(self):
        """One that can be changed."""
        return self.chance.choice([place for place in places_of(self.table.world.marks) if not place.latest.fog])

    def change(self):
        place, secret, inked = self.any_place(), self.chance.random() < 0.6, self.chance.random() < 0.6
        change = (self.secret if secret else self.chance).choice(
            INKED_CHANGES if inked else ("renamed", "ruined", "gone")
        )
        (self.mark if inked else self.dry)(secret, changes=place.id, change=change)

    def move(self):
        """Only an unchanged place, since a secret change would decide which drawings are copied, and so veiled."""
        place = self.any_place()
        if place.id > 1 and len(place.marks) == 1:
            self.game.do(NameMark("", place.id, change="moves", shift=(FOG_GRID, 0)))

    def copy(self):
        """Stamps a secret again, and veils the original while the copy is wet or once it is dry."""
        strokes = drawing(self.secret, *self.point(True), stamp=False)
        self.game.do(AddInk(strokes))
        self.dry(secret=True)
        original = len(self.table.world.marks)
        self.game.do(AddInk(moved_to(strokes, *self.point(True))))
        if self.chance.random() < 0.5:
            self.game.do(NameMark(self.words(secret=True)))
        self.game.do(VeilMark(original))

    def write(self):
        for key, _ in self.game.prompt.notes:
            # A Mark's own words are veiled only with it.
            secret = self.chance.random() < 0.5 and mark_of_key(key) is None
            self.game.do(WriteNote(key, self.words(secret)), *[VeilNote(key)] * secret)

    def figure(self):
        secret = self.chance.random() < 0.5
        kind = (self.secret if secret else self.chance).choice(("person", "faction"))
        self.game.do(AddFigure(self.words(secret), kind, self.words(secret)))
        self.game.do(*[VeilFigure(self.table.figures[-1].id)] * secret)

    def take_back(self):
        self.game.do(TakeBack())

    def slip(self):
        """Undoes the last Mark, and if it had ink names it afresh."""
        last = len(self.table.world.marks)
        self.game.do(UndoMark())
        secret = last in self.secrets
        self.secrets.discard(last)
        if self.table.world.wet:
            self.dry(secret)

    def veil(self, but=0):
        """Veils every secret but the last few."""
        while len(self.to_veil) > but:
            self.game.do(VeilMark(self.to_veil[0].id))
        return self

    def finish(self):
        self.game.do(*[FinishEarly()] * (not self.table.play.over))
        return self


def twins(kind, seed, steps=70):
    """Both games, each with a few secrets still to veil."""
    pair = [Twin(kind, seed, twin).go(steps) for twin in (0, 1)]
    for twin in pair:
        twin.mark(secret=True)
    return pair


def rival_realms(half_width=200):
    """An isle, a realm on it, and a later realm inside that, all in `PART`."""
    game = Played(ages_opening(2))
    game.do(AddInk((box("coast", 250, 200, 3550, 1950, seed=1),)), NameMark("The Isle"))
    game.do(AddInk((box("border", 1100, 600, 2700, 1450, seed=2),)), NameMark("Old"))
    return game.do(AddInk((box("border", 1920 - half_width, 900, 1920 + half_width, 1140, seed=3),)), NameMark("New"))


def refit(game):
    """Does what the window does after a veil."""
    return game.do(refit_of(game.table.world)) if needs_refit(game.table.world) else game


def gone_closer(table, title=""):
    events = closer_map(table, redrawn(scene_of(table), PART, "village"), PART)
    deal = GAMES["quiet-year"].deal(2, Random(1))
    return Played(engine.begin(TableSet(title, PLAYERS[:2]), deal, table, closer=events))
