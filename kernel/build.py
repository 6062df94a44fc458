"""Lints the kernels and compiles them to WebAssembly, with a pinned Rust from conda-forge."""

import os
import shutil
import subprocess
import sys
from argparse import ArgumentParser
from pathlib import Path
from tempfile import TemporaryDirectory

RUST = "1.96.0"
TARGET = "wasm32-unknown-unknown"
FOLDER = Path(__file__).resolve().parent
TOOLCHAIN = FOLDER / ".rust" / RUST
COMMITTED = ("corefviz/ensemble/search.wasm", "corefviz/resolvers/trees.wasm")


def run(*command: str | Path) -> None:
    """Without the caller's own settings for Rust, which would change the bytes."""
    env = {k: v for k, v in os.environ.items() if not k.startswith(("CARGO", "RUST"))}
    env["PATH"] = f"{TOOLCHAIN / 'bin'}{os.pathsep}{env['PATH']}"
    env["CARGO_HOME"] = str(TOOLCHAIN / "cargo")
    if status := subprocess.call(command, cwd=FOLDER, env=env):
        sys.exit(status)


def install_rust() -> None:
    if not shutil.which("micromamba"):
        sys.exit(f"building the kernels needs micromamba, which installs Rust {RUST}")
    options = ["--quiet", "--yes", "--override-channels", "--channel", "conda-forge"]
    run("micromamba", "create", *options, "-p", TOOLCHAIN, f"rust={RUST}", f"rust-std-{TARGET}")


def build(only_checks: bool) -> None:
    with TemporaryDirectory() as output:
        options = ["--workspace", "--locked", "--release", "--target", TARGET]
        run("cargo", "fmt", "--all", *["--check"] * only_checks)
        run("cargo", "clippy", *options, "--target-dir", output, "--", "-Dwarnings")
        run("cargo", "build", *options, "--target-dir", output)
        for name in COMMITTED:
            committed = FOLDER.parent / name
            built = Path(output, TARGET, "release", committed.name).read_bytes()
            if not only_checks:
                committed.write_bytes(built)
            elif built != committed.read_bytes():
                sys.exit(f"{name} is not what its sources give; run `make kernel`")


if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="compare, and change no file")
    only_checks = parser.parse_args().check
    if not (TOOLCHAIN / "lib" / "rustlib" / TARGET).is_dir():
        install_rust()
    build(only_checks)
