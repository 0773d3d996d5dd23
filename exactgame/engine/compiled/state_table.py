"""A slot for each state, found by its coordinates.

States that differ only in the low bits of their coordinates share a *tile* of slots. Only tiles
are hashed, and only they keep coordinates. So a dense game stays small and in the processor's
cache, whichever way play moves, and a sparse one still works.
"""

from collections.abc import Sequence
from functools import reduce
from itertools import accumulate
from operator import add, and_, or_
from typing import Any

from exactgame.engine.compiled.code import Int, as_value, local, repeating, routine, span, when
from exactgame.engine.compiled.machine import Register, Vector
from exactgame.expressions import Formula, Op, variable
from exactgame.states import State

_TILE_BITS = 6
_MIXER = -0x61C8864680B583EB  # 2^64 over the golden ratio, as a word with a sign


class StateTable:
    def __init__(self, formula: Formula) -> None:
        self.arity = len(formula.coordinates)
        # How many low bits of each coordinate give a slot's place in its tile, and where they go.
        self._bits, moving = [0] * self.arity, _moving(formula)
        for k, place in enumerate(moving):
            self._bits[place] = (_TILE_BITS + k) // len(moving)
        self._shifts = list(accumulate(self._bits[:-1], initial=0))
        self.slots = Vector("i")  # for the search to fill; 0 at first
        self._keys = Vector("q")  # a row for each tile: its states' coordinates, less the low bits
        self._directory = Vector("i")  # by hash, a tile's number plus 1; a power of two long
        self._hashed = Register(Int)  # the tiles that the directory has
        self.vectors = self.slots, self._keys, self._directory

    def make_room(self, tiles: int) -> None:
        """`complete_directory` must run next."""
        self.slots.make_room(tiles << _TILE_BITS)
        self._keys.make_room(tiles * self.arity)
        needed = 2 * ((self.slots.length.now >> _TILE_BITS) + tiles)
        if needed > self._directory.length.now:
            self._directory.replace(bytes(4 << needed.bit_length()))
            self._hashed.now = 0

    def state_in(self, slot: int) -> State:
        start = (slot >> _TILE_BITS) * self.arity
        return tuple(self._joined(self._keys.items[start : start + self.arity], slot))

    def _joined(self, key: Sequence[Any], slot: Any) -> list[Any]:
        parts = zip(key, self._bits, self._shifts, strict=True)
        return [high << bits | slot >> shift & (1 << bits) - 1 for high, bits, shift in parts]

    # The rest writes code.

    def coordinates(self, slot: Int) -> list[Int]:
        return self._joined(self._keys.row(slot >> _TILE_BITS, self.arity), slot)

    def slot_of(self, state: Sequence[Int]) -> Int:
        """This takes room for one tile, if the state's is new."""
        key = [coordinate >> bits for coordinate, bits in zip(state, self._bits, strict=True)]
        slot: Int = self._tile(*key) << _TILE_BITS | self._place_in_tile(state)
        return slot

    def slot_near(self, slot: Int, own: Sequence[Int], state: Sequence[Int]) -> Int:
        """`slot_of(state)`, with no hashing if it shares the tile of `own`, which is in `slot`."""
        parts = zip(own, state, self._bits, strict=True)
        apart = reduce(or_, ((a ^ b) >> bits for a, b, bits in parts if a is not b), as_value(0))
        found = local(slot & -(1 << _TILE_BITS) | self._place_in_tile(state))
        with when(apart != 0):
            found.value = self.slot_of(state)
        near: Int = found.value
        return near

    def _place_in_tile(self, state: Sequence[Int]) -> Any:
        parts = zip(state, self._bits, self._shifts, strict=True)
        return reduce(or_, ((number & (1 << bits) - 1) << shift for number, bits, shift in parts))

    @routine
    def _tile(self, *key: Int) -> Any:
        place = self._place(key)
        with when(self._directory[place] == 0):
            for high in key:
                self._keys.append(high)
            self.slots.length.value += 1 << _TILE_BITS
            self._directory[place] = self._hashed.value = self._hashed.value + 1
        return self._directory[place] - 1

    def complete_directory(self) -> None:
        tiles = self.slots.length.value >> _TILE_BITS
        for tile in span(self._hashed.value, tiles):
            self._directory[self._place(self._keys.row(tile, self.arity))] = tile + 1
        self._hashed.value = tiles

    def _place(self, key: Sequence[Int]) -> Int:
        """Where the directory has the key, or else the free place for it."""
        mixed = reduce(add, (high * (pow(_MIXER, k + 1, 2**63)) for k, high in enumerate(key)))
        place, mask = local((mixed ^ mixed >> 32) * _MIXER >> 32), self._directory.length.value - 1
        with repeating() as loop:
            place.value = (place.value + 1) & mask
            loop.stop_if((entry := self._directory[place.value]) == 0)
            found = self._keys.row(entry - 1, self.arity)
            loop.stop_if(reduce(and_, (a == b for a, b in zip(found, key, strict=True))))
        found_at: Int = place.value
        return found_at


def _moving(formula: Formula) -> list[int]:
    """The places of the coordinates that play may change."""
    asked = [expr.args for expr in formula.body.expressions() if expr.op is Op.CALL]
    own = enumerate(map(variable, formula.coordinates))
    return [k for k, same in own if any(state[k] is not same for state in asked)] or [0]
