"""Turning a `Module` into machine code, and the memory that the code shares with Python."""

import ctypes
from array import array
from collections.abc import Callable, Iterable
from typing import Any, TypeVar

import llvmlite.binding as llvm

from exactgame.engine.compiled.code import Cell, Int, Module, Real, as_value, instruction, write

_Value = TypeVar("_Value", bound=Int | Real)

_LONG_CODE = 10_000  # lines; past this, optimising takes much longer than it saves


class MachineCode:
    def __init__(self, module: Module) -> None:
        llvm.initialize_native_target()
        llvm.initialize_native_asmprinter()
        llvm.check_jit_execution()
        text = "\n".join(module.texts)
        effort = 1 if text.count("\n") < _LONG_CODE else 0
        target = llvm.Target.from_triple(llvm.get_process_triple()).create_target_machine(
            features=llvm.get_host_cpu_features().flatten(), opt=effort, jit=True
        )
        parsed = llvm.parse_assembly(text)
        parsed.verify()
        # More passes take longer than they save.
        passes = llvm.create_new_module_pass_manager()
        passes.add_sroa_pass()
        passes.add_simplify_cfg_pass()
        passes.run(parsed, llvm.create_pass_builder(target, llvm.create_pipeline_tuning_options()))
        self._loaded = llvm.create_mcjit_compiler(parsed, target)
        self._loaded.finalize_object()

    def function(self, name: str) -> Callable[[], int]:
        """It can be called only while this object lives."""
        return ctypes.CFUNCTYPE(ctypes.c_int64)(self._loaded.get_function_address(name))


class Register(Cell[_Value]):
    """A number that lasts between calls: `value` to the compiled code, and `now` to Python."""

    def __init__(self, kind: type[_Value]) -> None:
        self._memory: Any = array("q" if kind is Int else "d", [0])
        super().__init__(kind, f"inttoptr (i64 {self._memory.buffer_info()[0]} to ptr)")

    @property
    def now(self) -> Any:
        return self._memory[0]

    @now.setter
    def now(self, number: float) -> None:
        self._memory[0] = number


class Vector:
    """A list of numbers, by a type code of `array`. Only Python can give it more room."""

    def __init__(self, code: str, first: Iterable[Any] = ()) -> None:
        self.items: Any = array(code, first)
        self.length, self._address = Register(Int), Register(Int)
        self.length.now = len(self.items)
        self._llvm = {"i": "i32", "q": "i64", "d": "double"}[code]
        self.make_room(0)

    def make_room(self, more: int) -> None:
        """Room that was never used holds zeros."""
        if (lacking := self.length.now + more - len(self.items)) > 0:
            self.items.frombytes(bytes(lacking * self.items.itemsize))
        self._address.now = self.items.buffer_info()[0]

    def replace(self, items: Any) -> None:
        self.items = array(self.items.typecode, items)
        self.length.now = len(self.items)
        self.make_room(0)

    # The rest writes code.

    def __getitem__(self, index: Int | int) -> Any:
        loaded = instruction(f"load {self._llvm}, ptr {self._pointer(index)}")
        if self._llvm == "i32":
            return Int.by(f"sext i32 {loaded} to i64")
        return Real(loaded) if self._llvm == "double" else Int(loaded)

    def __setitem__(self, index: Int | int, item: Any) -> None:
        name = as_value(item).name
        if self._llvm == "i32":
            name = instruction(f"trunc i64 {name} to i32")
        write(f"store {self._llvm} {name}, ptr {self._pointer(index)}")

    def row(self, number: Int | int, width: int) -> tuple[Any, ...]:
        """For a vector that holds rows of one width, end to end."""
        start = number * width
        return tuple(self[start + k] for k in range(width))

    def set_row(self, number: Int | int, row: tuple[Any, ...]) -> None:
        start = number * len(row)
        for k, item in enumerate(row):
            self[start + k] = item

    def append(self, item: Any) -> None:
        self[end := self.length.value] = item
        self.length.value = end + 1

    def last(self) -> Any:
        return self[self.length.value - 1]

    def drop_last(self) -> None:
        self.length.value -= 1

    def _pointer(self, index: Int | int) -> str:
        start = instruction(f"inttoptr {self._address.value} to ptr")
        return instruction(f"getelementptr {self._llvm}, ptr {start}, {as_value(index)}")
