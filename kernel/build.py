"""Compiles the search to WebAssembly, and stamps the result with a digest of its sources."""

import subprocess
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory

FOLDER = Path(__file__).parent
BUILT = FOLDER.parent / "corefviz" / "ensemble" / "search.wasm"
TARGET = "wasm32-unknown-unknown"


def stamp() -> bytes:
    """A custom section, which a runtime skips."""
    sources = [FOLDER / "Cargo.toml", *sorted(FOLDER.glob("src/*.rs"))]
    digest = sha256("".join(path.read_text("utf-8") for path in sources).encode()).digest()
    section = b"\x07sources" + digest
    return bytes([0, len(section)]) + section


def build() -> None:
    with TemporaryDirectory() as output:
        options = ["--release", "--target", TARGET, "--target-dir", output]
        for command in (["fmt"], ["clippy", *options, "--", "-Dwarnings"], ["build", *options]):
            subprocess.run(["cargo", *command], cwd=FOLDER, check=True)
        BUILT.write_bytes(Path(output, TARGET, "release", "search.wasm").read_bytes() + stamp())


if __name__ == "__main__":
    build()
