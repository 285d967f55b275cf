"""The engine's public names, one a line, and whether a program can still use each as it did.

A line is `rules.OPEN_POTIONS`, `state.Round.running` or `flow.join(state, player, bot=)`, where `=` marks a
parameter that may be left out. A method's line has no `self`.
"""

import ast
import inspect
import pkgutil
from importlib import import_module
from pathlib import Path
from random import Random

import potion_engine
from potion_engine.rules import Rules

FIXTURE = Path(__file__).with_name("engine_names.txt")
GAMES = ("fast", "slow")


def public_names():
    for found in pkgutil.iter_modules(potion_engine.__path__):
        module = import_module(f"potion_engine.{found.name}")
        for name, is_callable in _defined_in(module):
            thing, path = getattr(module, name), f"{found.name}.{name}"
            yield f"{path}({', '.join(_parameters(thing))})" if is_callable else path
            if is_callable and inspect.isclass(thing):
                yield from (f"{path}.{member}" for member in _members(thing))


def breaks(lines):
    """Says what is wrong with each line that no longer holds."""
    released = {}
    for line in lines:
        path, bracket, listed = line.removesuffix(")").partition("(")
        released[path] = listed.replace(",", " ").split() if bracket else None
    for path in released:
        try:
            _use(path, released)
        except (AttributeError, ImportError, TypeError) as error:
            yield f"{path}: {error}"


def _defined_in(module):
    """Read from the source, since a constant does not say whether it was imported."""
    for node in ast.parse(inspect.getsource(module)).body:
        match node:
            case ast.FunctionDef(name=name) | ast.ClassDef(name=name) if name[0] != "_":
                yield name, True
            case ast.Assign(targets=[target]) | ast.AnnAssign(target=target):
                names = (each.id for each in ast.walk(target) if isinstance(each, ast.Name))
                yield from ((name, False) for name in names if name[0] != "_")


def _members(cls):
    instance = _sample(cls, _parameters(cls))
    inherited = {name for base in cls.__mro__ if base.__module__ == "builtins" for name in vars(base)}
    for name in dir(instance):
        if name[0] != "_" and (name not in inherited or name in vars(cls)):
            is_method = inspect.isroutine(getattr(cls, name, None)) and callable(getattr(cls, name))
            yield f"{name}({', '.join(_parameters(getattr(instance, name)))})" if is_method else name


def _parameters(function):
    listed = []
    for each in inspect.signature(function).parameters.values():
        if each.kind is each.KEYWORD_ONLY and "*" not in listed:
            listed.append("*")
        if each.kind not in (each.VAR_POSITIONAL, each.VAR_KEYWORD):
            listed.append(each.name if each.default is each.empty else f"{each.name}=")
    return listed


def _arguments(parameters, game=GAMES[0]):
    """A different number for each, but a real value where a constructor may look into it."""
    real = {"rules": Rules(game=game), "game": game, "strength": "gentle", "rng": Random(0)}
    names = (each.removesuffix("=") for each in parameters if each != "*")
    return {name: real.get(name, number) for number, name in enumerate(names, start=101)}


def _sample(cls, parameters):
    return cls(**_arguments(parameters))


def _calls(parameters, arguments):
    """With all the arguments and with the fewest, turning from position to name at each point."""
    by_position = parameters.index("*") if "*" in parameters else len(parameters)
    for given in (list(arguments), [name for name in arguments if name in parameters]):
        for turn in range(len(given) + 1):
            if given[:turn] == list(arguments)[: min(turn, by_position)]:
                yield [arguments[name] for name in given[:turn]], {n: arguments[n] for n in given[turn:]}


def _use(path, released):
    module, name, *members = path.split(".")
    thing, parameters = getattr(import_module(f"potion_engine.{module}"), name), released[path]
    for member in members:
        # A property would trip over the sample's numbers, so it is enough that the class has it.
        if parameters is None and hasattr(thing, member):
            return
        thing = getattr(_sample(thing, released[f"{module}.{name}"]), member)
    if parameters is None:
        return
    if inspect.isclass(thing):
        fields = [each for each in _arguments(parameters) if f"{path}.{each}" in released]
        _construct(thing, parameters, fields)
    else:
        for positional, named in _calls(parameters, _arguments(parameters)):
            inspect.signature(thing).bind(*positional, **named)


def _construct(cls, parameters, fields):
    """A signature of `*args, **kwargs` binds anything, so a class is really made, and its fields read back.

    A field that belongs to one game need only be kept in that game.
    """
    lost = set(fields)
    for game in GAMES:
        arguments, kept = _arguments(parameters, game), set(fields)
        for positional, named in _calls(parameters, arguments):
            made = cls(*positional, **named)
            given = {*list(arguments)[: len(positional)], *named}
            kept -= {name for name in kept & given if getattr(made, name) != arguments[name]}
        lost -= kept
    if lost:
        raise TypeError(f"does not keep {', '.join(sorted(lost))}")
