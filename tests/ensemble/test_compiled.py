"""What a user is told when compiled code cannot go on."""

import subprocess
import sys

import pytest

from corefviz.compiled import Compiled
from corefviz.model import CorefError

SEARCH, TREES = "ensemble/search.wasm", "resolvers/trees.wasm"
TOO_MUCH = "^this would need more than 2 GB of memory; ask for less$"

UNDER_A_LIMIT = """
import resource, psutil
from corefviz.compiled import Compiled, load

load("resolvers/trees.wasm")
resource.setrlimit(resource.RLIMIT_AS, [psutil.Process().memory_info().vms + 2**29] * 2)
instances = [Compiled("resolvers/trees.wasm", "ask for less") for _ in range(8)]
place = instances[0].call("reserve", 4)
instances[0].write(b"kept", place)
print(instances[0].read(instances[0].call("reserve", 2**26), 4))
instances[1].call("reserve", 2**30)
"""

ON_ANOTHER_PROCESSOR = """
import platform, sys
platform.machine = lambda: "ppc64le"
from corefviz.cli.main import main

for method in ("auto", "paper"):
    sys.argv[1:] = ["merge", "a.txt", "b.txt", "--method", method, "-o", f"{method}.jsonl"]
    main()
"""


def python(code, folder):
    return subprocess.run([sys.executable, "-c", code], cwd=folder, capture_output=True, text=True)


@pytest.mark.parametrize(
    ("path", "call", "told"),
    [
        (TREES, ("reserve", 2**31 - 2**16), TOO_MUCH),
        (SEARCH, ("reserve", 2**29), TOO_MUCH),
        (SEARCH, ("start", 8, 0), r"a fault in corefviz: panicked at src/input\.rs:\d+"),
        (SEARCH, ("kinds", 2**30), "a fault in corefviz: .*out of bounds memory access"),
    ],
)
def test_a_trap_is_told_for_what_it_is(path, call, told):
    with pytest.raises(CorefError, match=told):
        Compiled(path, "ask for less").call(*call)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the limit")
def test_memory_takes_address_space_only_as_it_grows(tmp_path):
    done = python(UNDER_A_LIMIT, tmp_path)
    assert done.stdout == "b'kept'\n"
    assert "CorefError: the system gave no more memory" in done.stderr


def test_on_a_processor_that_wasmtime_lacks_only_what_needs_it_is_refused(tmp_path):
    for name in ("a.txt", "b.txt"):
        (tmp_path / name).write_text("[Ann|1] said that [she|1] left.")
    done = python(ON_ANOTHER_PROCESSOR, tmp_path)
    assert "wasmtime does not run here" in done.stderr
    assert "ppc64le" in done.stderr
    assert "Traceback" not in done.stderr
    assert [path.name for path in tmp_path.glob("*.jsonl")] == ["auto.jsonl"]
