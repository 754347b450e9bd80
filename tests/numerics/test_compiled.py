import os
import subprocess
import sys

KERNEL = """
from figwright.numerics.compiled import compiled

@compiled()
def double(x):
    return 2 * x
"""


def test_the_user_is_told_of_a_compilation_and_not_of_a_load_from_the_cache(tmp_path):
    (tmp_path / "kernel.py").write_text(KERNEL)
    command = [sys.executable, "-c", "import kernel; assert kernel.double(2) == 4"]
    options = {"cwd": tmp_path, "env": {**os.environ, "XDG_CACHE_HOME": str(tmp_path)}}
    first, second = (subprocess.run(command, capture_output=True, check=True, **options) for _ in range(2))
    assert first.stderr.count(b"Compiling") == 1
    assert second.stderr == b""
