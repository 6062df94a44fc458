"""Compiles the kernels to WebAssembly, and stamps each with a digest of its sources."""

import subprocess
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory

FOLDER = Path(__file__).parent
BUILT = {
    FOLDER: FOLDER.parent / "corefviz" / "ensemble" / "search.wasm",
    FOLDER / "trees": FOLDER.parent / "corefviz" / "resolvers" / "trees.wasm",
}
TARGET = "wasm32-unknown-unknown"


def stamp(crate: Path) -> bytes:
    """A custom section, which a runtime skips."""
    sources = [crate / "Cargo.toml", *sorted(crate.glob("src/*.rs"))]
    digest = sha256("".join(path.read_text("utf-8") for path in sources).encode()).digest()
    section = b"\x07sources" + digest
    return bytes([0, len(section)]) + section


def build(crate: Path, built: Path) -> None:
    with TemporaryDirectory() as output:
        options = ["--release", "--target", TARGET, "--target-dir", output]
        for command in (["fmt"], ["clippy", *options, "--", "-Dwarnings"], ["build", *options]):
            subprocess.run(["cargo", *command], cwd=crate, check=True)
        built.write_bytes(Path(output, TARGET, "release", built.name).read_bytes() + stamp(crate))


if __name__ == "__main__":
    for crate, built in BUILT.items():
        build(crate, built)
