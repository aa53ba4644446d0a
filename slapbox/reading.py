"""Reads the files that people write, and turns each fault into one line that names it."""

import json
import re
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, TypeVar

import msgspec
from msgspec import inspect

T = TypeVar("T")

MAX_DEPTH = 16
TOO_DEEP = f"it is nested more than {MAX_DEPTH} deep"


class BadInput(Exception):
    """Something the user can put right. The message says what and how."""


def printable(text: str) -> str:
    """The text with control characters spelt out, so that no screen or terminal obeys them."""
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def quoted(value: object) -> str:
    text = printable(json.dumps(value, default=str, ensure_ascii=False))
    return text if len(text) <= 40 else text[:37] + "..."


def read_text(path: Path, limit: int) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
        if len(data) > limit:
            raise BadInput(f"it is larger than the limit of {limit // 1024} KB")
        return data.decode("utf-8-sig")
    except OSError as error:
        raise BadInput(f"cannot read it: {error.strerror}") from None
    except UnicodeDecodeError:
        raise BadInput("it is not UTF-8 text: save it as UTF-8") from None


def parse(text: str, parser: Callable[[str], Any], language: str) -> dict[str, Any]:
    try:
        data = parser(text)
    except RecursionError:
        raise BadInput(TOO_DEEP) from None
    except ValueError as error:
        raise BadInput(f"it is not valid {language}: {_point_out(str(error), text)}") from None
    if not isinstance(data, dict):
        raise BadInput(f"it holds {quoted(data)}, not keys and values")
    level: list[Any] = [data]
    for _ in range(MAX_DEPTH):
        inside = (item.values() if isinstance(item, dict) else item for item in level)
        level = [item for items in inside for item in items if isinstance(item, dict | list)]
    if level:
        raise BadInput(TOO_DEEP)
    return data


def convert(data: object, kind: type[T], where: str = "") -> T:
    """Check parsed data against a struct. Keys and choices may be in any case."""
    shape = inspect.type_info(kind)
    tidied = _tidy(data, shape, where)
    try:
        return msgspec.convert(tidied, kind)
    except msgspec.ValidationError as error:
        raise BadInput(_explain(str(error), tidied, shape, where)) from None


def tidy_key(key: str) -> str:
    return key.strip().lower().replace("-", "_").replace(" ", "_")


def tidy_keys(data: dict[str, Any], names: Iterable[str], where: str) -> dict[str, Any]:
    known, tidied = list(names), {}
    for key, value in data.items():
        name = tidy_key(key)
        if name not in known:
            raise BadInput(f"{_join(where, quoted(key)[1:-1])} is unknown: {_suggest(name, known)}")
        if name in tidied:
            raise BadInput(f"{_join(where, name)} is given twice: keep one")
        tidied[name] = value
    return tidied


def _point_out(complaint: str, text: str) -> str:
    """Add the line that a parser complains of, since that names the key."""
    found, lines = re.search(r"line (\d+)", complaint), text.strip("\n").split("\n")
    line = (text.split("\n")[int(found[1]) - 1] if found else lines[-1]).strip()
    complaint = printable(complaint[:120]) + (f": {printable(line)}" if 0 < len(line) <= 80 else "")
    if re.search("[\u2018\u2019\u201c\u201d]", line):
        return f"{complaint} (use straight quotes, not curly ones)"
    if re.search(r"=\s*(True|False|TRUE|FALSE)", line):
        return f"{complaint} (write true or false in lower case)"
    if re.search(r"=[\s\[]*(?!true|false)[^\W\d]", line):
        return f"{complaint} (put words in double quotes)"
    return complaint


def _join(where: str, key: str) -> str:
    return f"{where}.{key}" if where else key


def _suggest(name: str, known: list[str]) -> str:
    from difflib import get_close_matches

    close = get_close_matches(name, known, n=1)
    return f"did you mean {close[0]}?" if close else f"use {', '.join(known)}"


def _tidy(data: Any, shape: inspect.Type, where: str) -> Any:
    match shape, data:
        case inspect.Metadata(type=inner), _:
            return _tidy(data, inner, where)
        case inspect.StructType(fields=fields), dict():
            shapes = {field.name: field.type for field in fields}
            given = tidy_keys(data, shapes, where)
            return {key: _tidy(item, shapes[key], _join(where, key)) for key, item in given.items()}
        case inspect.VarTupleType(item_type=inner), list():
            return [_tidy(item, inner, where) for item in data]
        case inspect.LiteralType(), str():
            return re.sub("[ _]", "-", data.strip().lower())
    return data


def _explain(message: str, data: Any, shape: inspect.Type, where: str) -> str:
    """Follow msgspec's path to the bad value, and say what belongs there."""
    fault, _, path = message.rpartition(" - at `$") if " - at `$" in message else (message, "", "")
    for key, index in re.findall(r"\.(\w+)|\[(\d+)\]", path):
        shape = shape.type if isinstance(shape, inspect.Metadata) else shape
        if isinstance(shape, inspect.StructType):
            shape = next(field.type for field in shape.fields if field.name == key)
            data, where = data[key], _join(where, key)
        elif isinstance(shape, inspect.CollectionType):
            shape, data = shape.item_type, data[int(index)]
    if missing := re.search("missing required field `(.*)`", fault):
        return f"{_join(where, missing[1])} is missing"
    if isinstance(shape, inspect.StructType) and isinstance(data, dict):
        return _join(where, fault)  # from the struct's own check, which starts with the key
    wanted = _wanted(shape)
    if isinstance(data, str) and re.search("Expected `(int|bool)`", fault):
        wanted += ", without quotes"
    return f"{where} {'has' if path.endswith(']`') else 'is'} {quoted(data)}: use {wanted}"


def _wanted(shape: inspect.Type) -> str:
    match shape:
        case inspect.Metadata(extra_json_schema={"description": description}):
            return str(description)
        case inspect.LiteralType(values=values):
            return "one of " + ", ".join(map(str, values))
        case inspect.BoolType():
            return "true or false"
        case inspect.IntType(ge=int(low), le=int(high)):
            return f"a whole number from {low} to {high}"
        case inspect.IntType():
            return "a whole number"
        case inspect.StrType():
            return "text in quotes"
        case inspect.CollectionType():
            return "a list in [square brackets]"
    return "a table of keys and values"
