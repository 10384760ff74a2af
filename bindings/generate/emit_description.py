"""The description itself, a declaration to a line, for those who bind another language."""

import json

from describe import Json


def emit(headers: list[Json]) -> dict[str, str]:
    def header_text(header: Json) -> str:
        opening = json.dumps({**header, "declarations": []}).removesuffix("]}")
        return opening + "\n" + ",\n".join(map(json.dumps, header["declarations"])) + "]}"

    return {"bindings/api.json": "[" + ",\n".join(map(header_text, headers)) + "]\n"}
