"""From the name of a file to what answers are marked against."""

from pathlib import Path

from tracer.api.opening import open_problem
from tracer.api.tracefile import read_json
from tracer.marking.classes.file_marking import Setting
from tracer.marking.key import Key


def open_setting(path: Path) -> Setting:
    """A problem, or an exam's manifest."""
    from tracer.exam.for_marking import setting_of
    from tracer.exam.schema.manifest import is_manifest  # here, as a script would start later for them

    if path.suffix.lower() == ".json" and is_manifest(saved := read_json(path)):
        return setting_of(saved, path)
    worked = open_problem(path, with_pictures=False)  # one that has been mislaid is no reason not to mark
    return Setting.of_problem(Key(worked.problem, worked.record))
