"""A game's own data: a mapping here, and a list of properties in the library."""

from typing import Any, Mapping

from . import _c
from ._values import to_array, to_name

Data = Mapping[str, bool | float | str]


def _to_property(key: str, value: bool | float | str) -> Any:
    if isinstance(value, str):
        return _c.hb_property(to_name(key), _c.HB_PROPERTY_TEXT, text=to_name(value))
    kind = _c.HB_PROPERTY_BOOL if isinstance(value, bool) else _c.HB_PROPERTY_NUMBER
    return _c.hb_property(to_name(key), kind, value)


def to_data(data: Data) -> Any:
    properties = [_to_property(*item) for item in data.items()]
    return _c.hb_data(to_array(_c.hb_property, properties), len(properties))


def _from_property(item: Any) -> bool | float | str:
    if item.type == _c.HB_PROPERTY_TEXT:
        return str(item.text.decode())
    if item.type == _c.HB_PROPERTY_BOOL:
        return bool(item.number)
    return int(item.number) if item.number.is_integer() else float(item.number)


def from_data(data: Any) -> Data:
    return {item.key.decode(): _from_property(item) for item in data.properties[: data.count]}
