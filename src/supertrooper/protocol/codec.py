"""Messages to and from plain documents, and documents to and from msgpack or JSON.

Reading is strict: cattrs would turn "3", 3.7 and True into 3, 3 and 1, so every type has a hook that takes only itself.
"""

import json
import threading
from collections.abc import Callable, Mapping
from types import NoneType
from typing import Any, Final, NoReturn, Union, cast, get_args, get_origin

import attrs
import cattrs
import msgpack
from cattrs.fns import identity
from cattrs.gen import make_dict_structure_fn, make_dict_unstructure_fn

from supertrooper.errors import InputError
from supertrooper.model import Result
from supertrooper.protocol.errors import ProtocolError
from supertrooper.protocol.messages import FROM_CLIENT, FROM_SERVER

Document = dict[str, Any]
_Hook = Callable[[Any, Any], Any]

_SAFE: Final = 2**53
TYPE_NAMES: Final = {cls: name for name, cls in (FROM_CLIENT | FROM_SERVER).items()}

_converter: Final = cattrs.Converter(omit_if_default=True)


class _Packers(threading.local):
    """One for each thread: making a Packer costs more than a small message does."""

    def __init__(self) -> None:
        self.packer = msgpack.Packer()


_packers: Final = _Packers()


class _Mismatch(Exception):
    """A value is not what its field holds. It says what was wanted, and never quotes the value."""


def _int(value: Any, _: Any) -> int:
    if type(value) is not int or not -_SAFE < value < _SAFE:
        raise _Mismatch("a whole number below 2^53")
    return value


def _float(value: Any, _: Any) -> float:
    if type(value) not in (int, float) or not -_SAFE < value < _SAFE:
        raise _Mismatch("a number below 2^53")
    return cast(float, value)


def _bool(value: Any, _: Any) -> bool:
    if type(value) is not bool:
        raise _Mismatch("true or false")
    return value


def _str(value: Any, _: Any) -> str:
    if type(value) is not str:
        raise _Mismatch("a string")
    if not value.isascii():
        try:
            value.encode()
        except UnicodeEncodeError:  # JSON can spell half of a surrogate pair
            raise _Mismatch("valid Unicode") from None
    return value


def _tuple(cls: Any) -> _Hook:
    kinds = get_args(cls)
    any_length = kinds[-1] is ...
    hooks = [(_converter.get_structure_hook(kind), kind) for kind in kinds if kind is not ...]

    def read(value: Any, _: Any) -> tuple[Any, ...]:
        if type(value) not in (list, tuple):
            raise _Mismatch("an array")
        if any_length:
            hook, kind = hooks[0]
            return tuple([hook(each, kind) for each in value])
        if len(value) != len(hooks):
            raise _Mismatch(f"an array of {len(hooks)}")
        return tuple([hook(each, kind) for (hook, kind), each in zip(hooks, value, strict=True)])

    return read


def _dict(cls: Any) -> _Hook:
    kind = get_args(cls)[1]
    hook = _converter.get_structure_hook(kind)

    def read(value: Any, _: Any) -> Document:
        if type(value) is not dict:
            raise _Mismatch("a map")
        return {_str(key, str): hook(each, kind) for key, each in value.items()}

    return read


def _record(cls: Any) -> _Hook:
    hook = make_dict_structure_fn(cls, _converter)

    def read(value: Any, _: Any) -> Any:
        if type(value) is not dict:
            raise _Mismatch("a map")
        return hook(value, cls)

    return read


def _is_generic(origin: object) -> Callable[[Any], bool]:
    return lambda cls: get_origin(cls) is origin


def _is_plain(cls: Any) -> bool:
    """Whether its values are written as they are. cattrs would make a call for each `int | None`, and copy tuples."""
    if get_origin(cls) in (tuple, Union):
        return all(each is ... or _is_plain(each) for each in get_args(cls))
    return cls in (int, float, bool, str, NoneType)


_converter.register_unstructure_hook_func(_is_plain, identity)
_result_without_defaults: Final = make_dict_unstructure_fn(Result, _converter, _cattrs_omit_if_default=True)


def _result(result: Result) -> Document:
    """With more than two seats it always has its places, so that no client need work them out."""
    document = _result_without_defaults(result)
    return document | {"places": result.places} if len(result.places) > 2 else document


_converter.register_unstructure_hook(Result, _result)
_converter.register_structure_hook(int, _int)
_converter.register_structure_hook(float, _float)
_converter.register_structure_hook(bool, _bool)
_converter.register_structure_hook(str, _str)
_converter.register_structure_hook_factory(_is_generic(tuple), _tuple)
_converter.register_structure_hook_factory(_is_generic(dict), _dict)
_converter.register_structure_hook_factory(attrs.has, _record)


def structure[T](plain: Any, cls: type[T]) -> T:
    """The value of this class that a document stands for. Unknown fields are ignored."""
    try:
        return _converter.structure(plain, cls)
    except (cattrs.BaseValidationError, _Mismatch) as error:
        raise _explain(error, [TYPE_NAMES.get(cls, "value")]) from None


def _explain(error: BaseException, path: list[str]) -> ProtocolError:
    """The first fault among those that cattrs found."""
    while isinstance(error, cattrs.BaseValidationError):
        error = error.exceptions[0]
        notes = getattr(error, "__notes__", ())
        path += [note.name for note in notes if isinstance(note, cattrs.AttributeValidationNote)]
    if isinstance(error, InputError):
        return ProtocolError("bad_value", str(error))
    cause = "is missing" if isinstance(error, KeyError) else f"must be {error}"
    return ProtocolError("bad_message", f"{'.'.join(path)} {cause}")


def unstructure(value: Any) -> Any:
    """A value as maps, arrays and scalars, without the fields that are at their defaults."""
    return _converter.unstructure(value)


def unstructurer(cls: Any) -> Callable[[Any], Any]:
    """`unstructure` for one type, found ahead of time."""
    return _converter.get_unstructure_hook(cls)


def to_document(message: object) -> Document:
    """A message as the map that is sent."""
    return {"type": TYPE_NAMES[type(message)], **_converter.unstructure(message)}


def from_document(document: Document, known: Mapping[str, type]) -> Any:
    """The message that a map stands for, or None if its type is not among `known`."""
    cls = known.get(document["type"])
    return None if cls is None else structure(document, cls)


def pack(plain: object) -> bytes:
    """A document, or any other plain data, as msgpack."""
    packed: bytes = _packers.packer.pack(plain)
    return packed


def unpack(payload: bytes | str) -> Document:
    """The document in a frame."""
    try:
        return _typed(msgpack.unpackb(payload, max_bin_len=0, max_ext_len=0))
    except ValueError, TypeError, msgpack.UnpackException:
        raise ProtocolError("bad_frame", "a frame must be one msgpack map, with no binary or extension") from None


def pack_json(document: Document) -> bytes:
    """A document as JSON, in UTF-8."""
    return json.dumps(document, ensure_ascii=False, separators=(",", ":")).encode()


def unpack_json(payload: bytes | str) -> Document:
    """The document in a WebSocket message."""
    try:
        return _typed(json.loads(payload, parse_constant=_no_constant))
    except ValueError, RecursionError:
        raise ProtocolError("bad_frame", "a message must be one JSON object") from None


def _no_constant(name: str) -> NoReturn:
    raise ValueError(name)


def _typed(document: Any) -> Document:
    if type(document) is not dict or type(document.get("type")) is not str:
        raise ProtocolError("bad_frame", 'a message must be a map with a string "type"')
    return document
