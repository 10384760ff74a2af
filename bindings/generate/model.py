"""What the emitters all ask of the description."""

import os.path
from collections.abc import Iterator

from describe import Json

INTEGERS = {"int", "int32_t", "uint32_t", "uint8_t", "uint16_t", "int64_t", "uint64_t", "size_t"}


class Library:
    """The declarations of some headers, by name and in order."""

    def __init__(self, headers: list[Json]) -> None:
        self.declarations = [each for header in headers for each in header["declarations"]]
        self.named = {each["name"]: each for each in self.declarations if each.get("name")}

    def all(self, kind: str) -> list[Json]:
        return [each for each in self.declarations if each["kind"] == kind]

    def kind_of(self, type_: Json) -> str:
        """The kind of declaration that a named type has, or "" for any other type."""
        kind: str = self.named.get(type_.get("name", ""), {}).get("kind", "")
        return kind

    def constants(self) -> Iterator[tuple[str, int]]:
        for each in self.declarations:
            for constant in each.get("values", [each]):
                if "value" in constant:
                    yield constant["name"], constant["value"]

    def words(self, enum: str) -> dict[str, int]:
        """An enum's values by what tells their names apart: HB_BEGIN is "begin"."""
        values = self.named[enum]["values"]
        prefix = os.path.commonprefix([value["name"] for value in values]).rpartition("_")[0]
        return {value["name"][len(prefix) + 1:].lower(): value["value"] for value in values}


def core_of(headers: list[Json]) -> Library:
    return Library([header for header in headers if not header["art"]])


def is_reserved(field: Json) -> bool:
    return bool(field["name"].startswith("reserved"))


def with_counts(struct: Json) -> Iterator[tuple[Json, Json | None]]:
    """Each field, with the one after it if that counts its array. Counts are not given again."""
    fields = [field for field in struct["fields"] if not is_reserved(field)]
    count: Json | None = None
    for field, after in zip(fields, [*fields[1:], None]):
        if field is count:
            continue
        is_array = field["type"].get("pointer", {"name": "char"}).get("name") != "char"
        count = after if is_array and after and after["name"].endswith("count") else None
        yield field, count
