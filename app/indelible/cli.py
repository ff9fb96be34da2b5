"""Arguments in, exit status out. Each command imports what it needs and no more, since imports are most of a start."""

import atexit
import errno
import gc
import io
import json
import os
import sys
import traceback
from argparse import ArgumentParser, Namespace, RawDescriptionHelpFormatter
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module
from pathlib import Path

from indelible import __version__
from indelible.files import cause, log_folder
from indelible.refusal import Refusal, require
from indelible.ui.shell.preflight import explain_import_error

COMMANDS = ("export", "check", "deck", "sample")
DONE, REFUSED, INTERRUPTED = 0, 1, 130


def tune_process() -> None:
    """Settings for the whole process, which must be made before the rest of the app is imported."""
    # Our arrays are small, and starting a pool of threads for them only slows the start.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Modules and sessions are many objects that are there to stay, so frequent garbage collections find nothing.
    gc.set_threshold(500_000)
    # Python's final collection takes a tenth of an export, and frees nothing that exiting does not.
    atexit.register(gc.freeze)


def main(argv: Sequence[str] | None = None) -> int:
    tune_process()
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    words = sys.argv[1:] if argv is None else argv
    try:
        status = _run(words)
        # argparse leaves its help in the buffer, where a failed write would surface as Python shuts down.
        _say("", end="")
    except Refusal as refusal:
        return _complain(str(refusal), words)
    except KeyboardInterrupt:
        return INTERRUPTED
    except MemoryError:
        return _complain("There is not enough memory for that.", words)
    except ImportError as error:
        return _complain(str(explain_import_error(error)), words)
    except Exception as error:
        return _complain(f"Indelible has a fault ({type(error).__name__}: {error}).{_logged()}", words)
    return status


def _run(words: Sequence[str]) -> int:
    parser = _command_parser() if words and words[0] in COMMANDS else _window_parser()
    try:
        call = parser.parse_args(words)
    except SystemExit as stop:
        return int(stop.code or DONE)
    return int(call.run(call) or DONE)


def _window_parser() -> ArgumentParser:
    parser = ArgumentParser(
        "indelible",
        usage="indelible [FILE]\n       indelible {export,check,deck,sample} ...",
        description="Play Three Ages (TWWY) and The Quiet Year on a shared map.",
        epilog="commands, which need no display (each has its own --help):\n"
        "  export FILE OUT         write a session's map or story in another format\n"
        "  check FILE              say whether a session is whole\n"
        "  deck check FILE         read a deck, and say what was found\n"
        "  sample OUT --game GAME  play an example game into a new session",
        formatter_class=RawDescriptionHelpFormatter,
    )
    parser.add_argument("file", metavar="FILE", nargs="?", type=Path, help="a session to open in the window")
    parser.add_argument("--version", action="version", version=f"indelible {__version__}")
    parser.set_defaults(run=_window)
    return parser


def _command_parser() -> ArgumentParser:
    from indelible.games.catalogue import GAMES

    parser = ArgumentParser("indelible")
    commands = parser.add_subparsers(required=True)

    export = commands.add_parser("export", description="Write a session's map or story in another format.")
    export.add_argument("file", metavar="FILE", type=Path, help="a session")
    export.add_argument("out", metavar="OUT", help="its suffix picks the format; end it in / for a wiki folder")
    size = export.add_mutually_exclusive_group()
    size.add_argument("--width", metavar="PIXELS", type=int, help="of a picture (default: 3840 for a PNG)")
    size.add_argument("--paper", metavar="SIZE", help="A4 to A0, Letter or Tabloid")
    export.add_argument("--no-names", dest="names", action="store_false", help="leave the names off the map")
    export.add_argument("--turn", metavar="T", type=int, help="the map as turn T ended; 0 is the beginning map")
    export.add_argument("--layer", metavar="NAME", action="append", help="show only this layer; can be repeated")
    export.add_argument("--fade", action="store_true", help="fade earlier Ages and seasons like old ink")
    ghosts = export.add_mutually_exclusive_group()
    ghosts.add_argument("--full-ink", action="store_true", help="show ghosts at full strength")
    ghosts.add_argument("--no-ghosts", dest="ghosts", action="store_false", help="leave out ghosts and trails")
    export.add_argument(
        "--season", choices=("spring", "summer", "autumn", "winter"), help="show a picture in this season"
    )
    export.add_argument("--style", choices=("painted", "ink"), help="in place of the style that the table chose")
    export.add_argument("--no-afterword", dest="afterword", action="store_false", help="the game as it ended")
    export.add_argument("--area", metavar=("LEFT", "TOP", "WIDTH", "HEIGHT"), nargs=4, type=int, help="part of the map")
    export.add_argument("--transparent", action="store_true", help="leave out the paper")
    export.add_argument("--title", action="store_true", help="add the map's title")
    export.add_argument("--frame", action="store_true", help="add a frame and a compass")
    export.add_argument("--legend", action="store_true", help="add a legend")
    export.set_defaults(run=_export)

    check = commands.add_parser("check", description="Say whether a session is whole, and what it holds.")
    check.add_argument("file", metavar="FILE", type=Path, help="a session")
    check.set_defaults(run=_check)

    decks = commands.add_parser("deck").add_subparsers(required=True, metavar="check")
    deck = decks.add_parser("check", description="Read a deck as Import does, and say what was found.")
    deck.add_argument("file", metavar="FILE", type=Path, help="a deck: one file, or a folder of them")
    deck.add_argument("--json", action="store_true", help="print the cards and the problems as JSON")
    deck.set_defaults(run=_check_deck)

    sample = commands.add_parser("sample", description="Play an example game into a new session.")
    sample.add_argument("out", metavar="OUT", help="the session to write, which must not exist yet")
    sample.add_argument("--game", required=True, choices=tuple(GAMES))
    sample.add_argument(
        "--map", choices=("world", "village", "city", "stars"), help="the kind of map (default: the game's usual one)"
    )
    sample.add_argument("--players", metavar="N", type=int, default=4, help="1 to 6 (default: 4)")
    sample.add_argument("--seed", metavar="S", type=int, default=1, help="the same seed gives the same game")
    sample.add_argument("--turns", metavar="T", type=int, help="stop after T turns, and leave the game open")
    sample.add_argument("--strokes", metavar="K", type=int, help="spread about K pen strokes over the map")
    sample.set_defaults(run=_sample)
    return parser


def _window(call: Namespace) -> int:
    require(call.file is None or os.path.lexists(call.file), f"There is no file or command called {call.file}.")
    _import_before_qt(
        "indelible.session.session", "indelible.sample.play", "indelible.export.dispatch", "PIL.ImageOps", "subprocess"
    )
    from indelible.ui.shell.app import run

    return run(call.file)


def _import_before_qt(*others: str) -> None:
    """Once PySide is loaded, it reads the source of every new module, so those that do not need it go first."""
    for module in "indelible.drawing.labels.layout", *others:
        import_module(module)


def _export(call: Namespace) -> None:
    from indelible.export.dispatch import export_file, format_of
    from indelible.export.options import PAPER_SIZES, Options
    from indelible.games.viewpoint import Viewpoint, area_of, viewpoint_of
    from indelible.session.storage.reading import read_table

    if format_of(call.out) != ".json":
        _import_before_qt()
    table = read_table(call.file)
    look = Viewpoint(fade=call.fade, full_ink=call.full_ink, season=call.season, style=call.style, ghosts=call.ghosts)
    options = Options(
        width=call.width,
        names=call.names,
        view=viewpoint_of(table, call.turn, call.layer, look),
        area=call.area and area_of(table, *call.area),
        paper_size=next((size for size in PAPER_SIZES if size.lower() == str(call.paper).lower()), call.paper),
        transparent=call.transparent,
        title=call.title,
        frame=call.frame,
        legend=call.legend,
        afterword=call.afterword,
    )
    for remark in export_file(table, call.file, call.out, options):
        _warn(remark)


def _check(call: Namespace) -> None:
    from indelible.session.storage.reading import check

    _say(check(call.file))


def _check_deck(call: Namespace) -> None:
    from indelible.cards.reading import as_json, as_text, read_deck

    reading = read_deck(call.file)
    errors = [problem.message for problem in reading.problems if problem.level == "error"]
    if call.json:
        # Escaped to ASCII, so that it is the same JSON on any terminal.
        _say(json.dumps(as_json(reading), indent=2))
    elif reading.deck or len(reading.problems) > 1:
        _say(as_text(reading))
    if reading.failed:
        raise Refusal(errors[0] + (f" That is the first of {len(errors):,} errors." if errors[1:] else ""))


def _sample(call: Namespace) -> None:
    require(not os.path.lexists(call.out), f"{call.out} already exists, and a sample never overwrites a file.")
    require(not call.out.endswith(("/", os.sep)), f"{call.out} is a folder's name, and a sample is one file.")
    from indelible.sample.play import sample_events
    from indelible.session.storage.writing import write_session

    events = sample_events(call.game, call.players, call.seed, call.turns, call.strokes, call.map)
    write_session(events, Path(call.out))


def _say(text: str, end: str = "\n") -> None:
    try:
        print(text, end=end, flush=True)
    except OSError as error:
        # Python flushes once more on its way out: https://docs.python.org/3/library/signal.html#note-on-sigpipe
        with suppress(OSError):
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        # Windows reports a closed pipe as an invalid argument.
        why = "broken pipe" if sys.platform == "win32" and error.errno == errno.EINVAL else cause(error)
        raise Refusal(f"Could not write to standard output: {why}.") from error


def _printable(message: str) -> str:
    """A file's name or contents can be in the message, and must not be able to drive the terminal."""
    return "".join(" " if c < " " or "\x7f" <= c <= "\x9f" else c for c in message)


def _warn(message: str) -> None:
    if sys.stderr:
        with suppress(OSError):
            print(f"indelible: {_printable(message)}", file=sys.stderr, flush=True)


def _complain(message: str, words: Sequence[str]) -> int:
    _warn(message)
    if not (words and words[0] in COMMANDS):
        from indelible.ui.shell.alert import alert_if_unseen

        alert_if_unseen(_printable(message))
    return REFUSED


def _logged() -> str:
    """Keeps the present traceback for a bug report, and says where."""
    path = log_folder() / "last-fault.txt"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(traceback.format_exc(), encoding="utf-8", errors="backslashreplace")
    except OSError:
        return ""
    return f" The details are in {path}."
