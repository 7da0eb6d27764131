"""The results of surveys."""

import json
import os
import warnings
from typing import Any

from . import _native
from ._call import Progress, calling
from ._values import Count, bytes_of


def read_survey(
    folder: str | os.PathLike[str],
    *more_folders: str | os.PathLike[str],
    memory: Count | None = None,
    progress: Progress = False,
) -> list[dict[str, Any]]:
    """The games in folders that ``knights survey`` has written: a dict for each line, in the order of their indices.

    ``pandas.DataFrame`` takes the list as it is, and ``pandas.json_normalize`` gives each measure a column of its own.
    A game that is in several shards or folders comes once. If games are missing, a warning names their shards.
    """
    folders = [os.path.expanduser(path) for path in (folder, *more_folders)]
    with calling(progress, bytes_of(memory), law=True) as call:
        lines, missing = _native.read_survey(folders, call)
    for sentence in missing:
        warnings.warn(sentence, stacklevel=2)
    return [json.loads(line) for line in lines]
