"""The methods that are loaded: the built-in ones, those of installed packages, and those of plug-in files.

Outside code is loaded at start-up and by `load_plugin` only. Looking a name up never loads any.
"""

import importlib.util
import re
import sys
import warnings
from collections.abc import Callable, Mapping
from functools import cache
from importlib import import_module
from importlib.metadata import entry_points
from pathlib import Path
from typing import Any, Concatenate, ParamSpec

from tracer.authoring.declaration import Method, Work
from tracer.authoring.values import Catalogue
from tracer.core.errors import InputError, InputWarning, MethodError, quoted, said_already, suggestion

P = ParamSpec("P")

ENTRY_POINT = "tracer.methods"
_PACKAGE = "tracer.methods"

_methods: dict[str, Method] = {}
_has_started = False


def methods() -> Mapping[str, Method]:
    """All of them: the built-in ones in their order, and then the others."""
    others = added()
    return {name: find_method(name) for name in _built_in()} | others


def added() -> dict[str, Method]:
    """Those that aren't built in."""
    global _has_started
    if not _has_started:
        _has_started = True  # first, because loading a method comes back here
        for entry_point in entry_points(group=ENTRY_POINT):
            import_module(entry_point.module)
    return {name: method for name, method in _methods.items() if not is_built_in(method)}


def displaced() -> frozenset[str]:
    """The names of the built-in methods that have given way to others."""
    return frozenset(added().keys() & _built_in().keys())


@cache
def _built_in() -> Mapping[str, str]:
    """Each one's module, which is imported only when it is needed."""
    return {module.replace("_", "-"): f"{_PACKAGE}.{module}" for module in import_module(_PACKAGE).BUILT_IN}


def find_method(name: str) -> Method:
    if name not in added() and name in _built_in():
        import_module(_built_in()[name])
    if name not in _methods:
        how = "If it is your own, load its file first, as in: tracer --plugin FILE.py COMMAND …"
        raise InputError(f"there is no method {quoted(name)}. {suggestion(name, methods())} {how}")
    return _methods[name]


def view_of(method: Method) -> Any:
    """The class `View` in the `view.py` of a method that is a folder, if it has one."""
    home = method.work.__module__
    has_one = hasattr(sys.modules.get(home), "__path__") and importlib.util.find_spec(f"{home}.view")
    return import_module(f"{home}.view").View if has_one else None


def shared_view(module: str) -> Any:
    return import_module(f"{_PACKAGE}.shared.{module}").View


def _decorator(
    make: Callable[Concatenate[str, Work, P], Method],
) -> Callable[Concatenate[str, P], Callable[[Work], Method]]:
    """Gives `method` the keywords of `Method`, for type checkers too."""

    def method(name: str, /, *arguments: P.args, **declared: P.kwargs) -> Callable[[Work], Method]:
        """Declare a function of (sheet, data, options) as a method, which every command can then use."""

        def declare(work: Work) -> Method:
            summary: Any = {"summary": (work.__doc__ or name).strip().split("\n")[0].removesuffix(".")}
            return _register(make(name, work, *arguments, **(summary | declared)))

        return declare

    return method


method = _decorator(Method)


def _register(new: Method) -> Method:
    """A file, or a notebook's cell, that is run again replaces its own method. Any may replace a built-in one."""
    if not re.fullmatch(r"[a-z][a-z0-9]*(-[a-z0-9]+)*", new.name) or new.name == "exam":
        raise MethodError(
            f'"{new.name}" can\'t name a method. Use small letters, digits and hyphens, as in "my-method".'
        )
    old = (_methods if is_built_in(new) else methods()).get(new.name)
    if old and is_built_in(old) and not is_built_in(new):
        warnings.warn(f'your own "{new.name}" replaces the built-in method of that name.', InputWarning, stacklevel=3)
    elif old and old.work.__module__ != new.work.__module__ and _file(old) != _file(new):
        raise MethodError(f'there is a method "{new.name}" already, in {_file(old)}. Choose another name.')
    Catalogue(new.listed_values)
    _methods[new.name] = new
    return new


def is_built_in(method: Method) -> bool:
    return method.work.__module__.startswith(f"{_PACKAGE}.")


def _file(method: Method) -> Path:
    return Path(getattr(sys.modules.get(method.work.__module__), "__file__", None) or "").resolve()


def load_plugin(path: Path) -> None:
    """Run a file that declares methods. Whatever it raises is its author's to see."""
    if path.suffix != ".py" or not path.is_file():
        raise InputError("there is no such Python file. Name the .py file that declares your method.", str(path))
    before = dict(methods())
    name = f"tracer_plugin_{len(sys.modules)}_{re.sub(r'[^A-Za-z0-9]', '_', path.stem)}"
    spec = importlib.util.spec_from_file_location(name, path.resolve())
    assert spec is not None and spec.loader is not None, "a .py file has a loader"
    sys.modules[name] = module = importlib.util.module_from_spec(spec)
    sys.path.append(str(path.resolve().parent))  # for modules beside it
    spec.loader.exec_module(module)
    has_declared = any(before.get(name) is not method for name, method in _methods.items())
    if not has_declared and path.resolve() not in outside().values():
        raise InputError("this file declares no method. Put @tracer.method(…) above its function.", str(path))


def outside() -> dict[str, Path]:
    """The file of each method that isn't built in, for `load_again`."""
    return {name: _file(method) for name, method in added().items()}


def load_again(files: Mapping[str, Path]) -> None:
    """In a new process, load the methods that its parent has."""
    for name, path in files.items():
        if name not in added() and path.is_file():
            with said_already():
                load_plugin(path)
