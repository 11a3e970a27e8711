"""What the records are made of, and those that are no part of a flame."""

import math
from dataclasses import dataclass, field, fields
from typing import Any, Literal, NamedTuple

Precision = Literal["auto", "single", "double"]
Steer = Literal["auto", "on", "off"]


@dataclass(slots=True)
class Record:
    """Has slots, so that a misspelt field is an error."""

    def __reduce__(self) -> tuple[Any, ...]:
        # A default record, and then its fields by name: one that a later release adds keeps its default.
        return type(self), (), (None, {each.name: getattr(self, each.name) for each in fields(self)})


class Color(NamedTuple):
    """Channels run from 0 to 1. Any sequence of three or four numbers is taken for one."""

    r: float = 0
    g: float = 0
    b: float = 0
    a: float = 1


@dataclass(slots=True, kw_only=True)
class BreedOptions(Record):
    """Limits on breeding. An empty `method` or `variations`, and a `most_xforms` or `symmetry` of 0, set none.

    family: That of a random flame. Empty leaves it to chance.
    kept: What a mutation leaves as it is: "palette", "camera", and xforms such as "xforms.2".
    """

    method: str = ""
    variations: list[str] = field(default_factory=list)
    excluded: list[str] = field(default_factory=list)
    most_xforms: int = 0
    symmetry: int = 0
    tries: int = 30
    strength: float = 0.3
    family: str = ""
    kept: list[str] = field(default_factory=list)


@dataclass(slots=True, kw_only=True)
class ParameterInfo(Record):
    """A parameter of a variation."""

    name: str = ""
    default_value: float = 0
    minimum: float = -math.inf
    maximum: float = math.inf
    integer: bool = False


@dataclass(slots=True, kw_only=True)
class ResourceInfo(Record):
    """A text that a variation reads. One whose name ends in `_filename` names a file of the flame."""

    name: str = ""
    default_text: str = ""


@dataclass(slots=True, kw_only=True)
class VariationInfo(Record):
    """A variation that can be rendered."""

    name: str = ""
    description: str = ""
    parameters: list[ParameterInfo] = field(default_factory=list)
    family: str = ""
    resources: list[ResourceInfo] = field(default_factory=list)


@dataclass(slots=True, kw_only=True)
class DeviceInfo(Record):
    """`id` is what `device=` takes. Where it is not available, `description` says why."""

    id: str = ""
    description: str = ""
    available: bool = True
