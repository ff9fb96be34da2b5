"""Deletes the drafts that a killed process left behind, since they may hold what has been veiled or deleted since."""

import os
import re
import time
from contextlib import suppress
from pathlib import Path

from indelible import claims
from indelible.files import claims_folder, data_folder, discard_draft

# Version 1.0.0 began a draft's name with a dot.
_DRAFT = re.compile(r"\.?indelible-[0-9a-f]{12}\.part")
# A draft of version 1.0.0, or of another user or computer, has no claim here. Only its age shows that it is dead.
UNCLAIMED_SECONDS = 60 * 60


def sweep_claimed() -> None:
    """Deletes the drafts of this user's dead processes, wherever they lie."""
    for claim in _drafts_in(claims_folder()):
        _sweep_claim(claim)


def sweep_folder(folder: Path) -> None:
    """Deletes the dead drafts in one folder, whoever wrote them."""
    for draft in _drafts_in(folder):
        with suppress(OSError):
            if (claim := claims_folder() / draft.name).exists():
                _sweep_claim(claim)
            elif time.time() - _last_written(draft) > UNCLAIMED_SECONDS:
                discard_draft(draft)


def sweep_at_start() -> None:
    """Deletes the claimed drafts that are dead, and any others in the data folder."""
    sweep_claimed()
    home = data_folder("")
    with suppress(OSError):
        for folder in {home, *home.glob("*"), *home.glob("unsaved/*")} - {claims_folder()}:
            sweep_folder(folder)


def _sweep_claim(claim: Path) -> None:
    with suppress(claims.StillClaimed):
        draft = claims.abandoned_draft(claim)
        if draft and draft.name == claim.name:
            discard_draft(draft)
            if os.path.lexists(draft):
                return
        claims.drop(claim)


def _drafts_in(folder: Path) -> list[Path]:
    try:
        with os.scandir(folder) as entries:
            return [Path(entry) for entry in entries if _DRAFT.fullmatch(entry.name) and not entry.is_symlink()]
    except OSError:
        return []


def _last_written(draft: Path) -> float:
    return max(path.lstat().st_mtime for path in (draft, *draft.rglob("*")))
