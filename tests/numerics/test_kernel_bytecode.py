"""Python may turn a tuple into a list, which a kernel would then allocate on every turn."""

import dis
import inspect

from helpers import ROOT


def lists_in(function):
    instructions = list(dis.get_instructions(function))
    built = sum(each.opname == "BUILD_LIST" for each in instructions)
    return built - sum(each.argrepr == "INTRINSIC_LIST_TO_TUPLE" for each in instructions)


def test_a_loop_over_an_unpacked_tuple_is_such_a_case():
    def in_the_loop(some, one):
        for _ in (*some, one):
            pass

    def before_the_loop(some, one):
        both = (*some, one)
        for _ in both:
            pass

    assert (lists_in(in_the_loop), lists_in(before_the_loop)) == (1, 0)


def test_no_kernel_builds_a_list():
    checked = 0
    for path in (ROOT / "workflow" / "lexshift").rglob("*.py"):
        source = path.read_text()
        lines = source.splitlines()
        for code in filter(inspect.iscode, compile(source, path, "exec").co_consts):
            if "@kernel" in lines[code.co_firstlineno - 1 : code.co_firstlineno + 1]:
                assert lists_in(code) == 0, (path, code.co_name)
                checked += 1
    assert checked > 20
