"""Edits that add, move or remove xforms and layers."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Literal, Self, TypeVar

from . import _core
from ._arguments import FilePath
from ._settings import take_over
from ._values import FlameFields, Xform

_Item = TypeVar("_Item")


def _placed(others: Iterable[_Item], at: dict[int, _Item], count: int) -> list[_Item]:
    """Some at given indices, and the others in order around them."""
    rest = iter(others)
    return [at[index] if index in at else next(rest) for index in range(count)]


@dataclass(slots=True, kw_only=True, repr=False)
class Structure(FlameFields):
    """Xaos, tracks and the objects that you hold stay with their xforms. An index counts on into the finals."""

    assets: list[FilePath] = field(default_factory=list, compare=False)

    def chains(self, layer: int = 0) -> list[list[int]]:
        """The xforms that xaos links, in the order in which they run. Most are alone in theirs."""
        return _core.chains(self.layers[layer])

    def add_xform(self, xform: Xform, layer: int = 0) -> int:
        """Appends a copy, with the xaos that keeps chains whole, and gives its index."""
        changed, index = _core.add_xform(self, layer, xform)
        self._append(changed, layer)
        return index

    def link_xform(self, index: int, side: Literal["before", "after"] = "after", layer: int = 0) -> int:
        """Adds an xform that changes nothing and always runs just before or after this one, and gives its index."""
        if side not in ("before", "after"):
            raise ValueError(f'side is {side!r}, not "before" or "after"')
        changed, added = _core.link_xform(self, layer, index, side == "before")
        self._rearrange(changed, layer, self._xforms_of(layer), {added: changed._xforms_of(layer)[added]})
        return added

    def duplicate_xforms(self, indices: Sequence[int], layer: int = 0) -> list[int]:
        """Adds a copy of each, and of the rest of its chain. Gives each one's copy."""
        changed, copies = _core.duplicate_xforms(self, layer, indices)
        self._append(changed, layer)
        return copies

    def move_xforms(self, indices: Sequence[int], before: int, layer: int = 0) -> list[int]:
        """Puts them in front of the one that is now at `before`, or last. Gives where each went."""
        changed, places = _core.move_xforms(self, layer, indices, before)
        own = self._xforms_of(layer)
        moved = {place: own[index] for index, place in zip(indices, places, strict=True)}
        self._rearrange(changed, layer, self._without(indices, layer), moved)
        return places

    def delete_xforms(self, indices: Sequence[int], layer: int = 0) -> None:
        """Removes them and mends their chains."""
        changed, _ = _core.delete_xforms(self, layer, indices)
        self._rearrange(changed, layer, self._without(indices, layer), {})

    def remove_xform(self, index: int, layer: int = 0) -> None:
        """Takes it out of the list, the xaos and the tracks, and mends no chain."""
        changed, _ = _core.remove_xform(self, layer, index)
        self._rearrange(changed, layer, self._without([index], layer), {})

    def copy_xforms(self, indices: Sequence[int], layer: int = 0) -> Self:
        """A flame of only these, with the xaos between them and their tracks and images."""
        return _core.copy_xforms(self, layer, indices)

    def paste_xforms(self, copied: Self, layer: int = 0) -> list[int]:
        """Adds the xforms and finals of that flame's first layer, and gives their indices."""
        changed, added = _core.paste_xforms(self, layer, copied)
        self._append(changed, layer)
        return added

    def duplicate_layer(self, layer: int) -> int:
        """Adds a copy with its tracks, and gives its index."""
        changed, index = _core.duplicate_layer(self, layer)
        self.layers.append(changed.layers[index])
        self._become(changed)
        return index

    def remove_layer(self, layer: int) -> None:
        """Also takes it out of the tracks. One must stay."""
        changed, _ = _core.remove_layer(self, layer)
        del self.layers[layer]
        self._become(changed)

    def show_layer(self, layer: int, shown: bool = True) -> None:
        """A hidden layer has a density of 0, and gets its own back when it is shown."""
        self._become(_core.show_layer(self, layer, shown)[0])

    def _xforms_of(self, layer: int) -> list[Xform]:
        return [*self.layers[layer].xforms, *self.layers[layer].finals]

    def _without(self, indices: Sequence[int], layer: int) -> list[Xform]:
        return [xform for index, xform in enumerate(self._xforms_of(layer)) if index not in indices]

    def _rearrange(self, changed: Self, layer: int, others: list[Xform], at: dict[int, Xform]) -> None:
        own, count = self.layers[layer], len(changed.layers[layer].xforms)
        ordered = _placed(others, at, len(changed._xforms_of(layer)))
        own.xforms[:], own.finals[:] = ordered[:count], ordered[count:]
        self._become(changed)

    def _append(self, changed: Self, layer: int) -> None:
        own, longer = self.layers[layer], changed.layers[layer]
        own.xforms.extend(longer.xforms[len(own.xforms) :])
        own.finals.extend(longer.finals[len(own.finals) :])
        self._become(changed)

    def _become(self, changed: Self) -> None:
        changed.assets = self.assets
        take_over(self, changed)
