"""Opens the pickles of 0.1, in which an xform has `motions`.

Each becomes a <motion> among the xform's extras, which the flame then reads as tracks.
"""

from contextlib import suppress
from dataclasses import astuple, replace
from typing import TYPE_CHECKING, Any
from xml.sax.saxutils import quoteattr

from . import _core
from ._settings import as_text
from ._values import Variation, Xform

if TYPE_CHECKING:
    from ._flame import Flame

Fields = dict[str, Any]


class Oscillation:
    """Takes the fields of a stored motion."""


def _staged_name(variation: Variation) -> str:
    prefix = "" if variation.stage == "regular" else variation.stage + "_"
    return prefix + variation.name.removeprefix(prefix)


def _element_of(motion: Fields) -> str:
    given = {name: motion[name] for name in ("weight", "color", "color_speed", "opacity")}
    given |= {"motion_function": motion["wave"].replace("sine", "sin"), "var_color": motion["direct_color"]}
    given |= {"motion_frequency": motion["frequency"], "motion_offset": motion["offset"]}
    given |= {"coefs": astuple(motion["affine"]), "post": astuple(motion["post"])}
    names = [_staged_name(amounts) for amounts in motion["variations"]]
    for i, amounts in enumerate(motion["variations"]):
        name = names[i] + (f".{earlier}" if (earlier := names[:i].count(names[i])) else "")
        given |= {name: amounts.weight} | {f"{name}_{key}": value for key, value in amounts.parameters.items()}
    attributes = dict(motion["extras"].attributes) | given
    listed = " ".join(f"{name}={quoteattr(as_text(value))}" for name, value in attributes.items())
    return f"<motion {listed}>{''.join(motion['extras'].elements)}</motion>"


def _restore_xform(xform: Xform, state: tuple[None, Fields]) -> None:
    fields = dict(state[1])
    motions = fields.pop("motions", [])
    for name, value in fields.items():
        setattr(xform, name, value)
    for stored in motions:
        motion = vars(stored)
        xform.extras.elements.append(_element_of(motion))
        for amounts in motion["variations"]:
            if _staged_name(amounts) not in map(_staged_name, xform.variations + xform.dormant):
                xform.dormant.append(replace(amounts, weight=0, parameters={}))


Xform.__setstate__ = _restore_xform  # type: ignore[attr-defined]


def lift_motions(flame: "Flame") -> None:
    """A flame that is still being built keeps the elements, and is saved with them."""
    xforms = [xform for layer in flame.layers for xform in layer.xforms + layer.finals]
    if not any(element.startswith("<motion ") for xform in xforms for element in xform.extras.elements):
        return
    with suppress(_core.Error):
        xml, _ = _core.to_xml([flame], "flambeau")
        [(read, _, _)] = _core.parse(xml.encode(errors="surrogateescape"), "", True, [], [])
        if read is not None:
            flame.layers, flame.tracks = read.layers, read.tracks
