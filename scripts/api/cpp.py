"""The descriptions that src/base/description.hpp explains."""

import json
import textwrap
from collections.abc import Iterator

from api.model import NOTICE, Model, translated

# The Python extension shows their fields as attributes, which have docstrings.
DOCUMENTED = {"BodyDef", "MoveFlags", "MoveResult", "Runner", "RunnerInput"}


def lines(model: Model) -> Iterator[str]:
    yield f"// {NOTICE} Include base/description.hpp in its place."
    yield "#pragma once\n\n// clang-format off\nnamespace solid2d::detail {\n"
    for name, enum in model.api.enums.items():
        yield f"SOLID2D_ENUM({name}, {', '.join(json.dumps(value.name) for value in enum.members)});"
    for name in ["Vec2", "WallJump", *model.options, *model.records]:
        members = model.api.structs[name].members
        yield f"\ntemplate <> struct Description<{name}> {{"
        yield f"    SOLID2D_STRUCT({name}, {json.dumps(name in model.options)});"
        for member in members:
            doc = textwrap.fill(translated(member.doc, "None"), 110) if name in DOCUMENTED else ""
            yield f"    SOLID2D_FIELD({member.name}, {json.dumps(doc, ensure_ascii=False)});"
        yield f"    using Fields = FieldList<{', '.join(member.name + '_field' for member in members)}>;\n}};"
    yield "\n} // namespace solid2d::detail"
