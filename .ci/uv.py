"""Runs this environment's uv on the indexes that pip is set to use, which uv does not read."""

import ast
import os
import subprocess
import sys

# By pip's setting: uv's variable, and what separates its values.
_VARIABLES = {
    "index-url": ("UV_INDEX_URL", " "),
    "extra-index-url": ("UV_EXTRA_INDEX_URL", " "),
    "find-links": ("UV_FIND_LINKS", ","),
    "constraint": ("UV_CONSTRAINT", " "),
    "trusted-host": ("UV_INSECURE_HOST", " "),
    "cert": ("SSL_CERT_FILE", " "),
    "proxy": ("ALL_PROXY", " "),
}


def pip_settings() -> dict[str, str]:
    listed = subprocess.check_output([sys.executable, "-m", "pip", "config", "list"], text=True)
    given = dict(line.split("=", 1) for line in listed.splitlines())
    variables = {"UV_INDEX_STRATEGY": "unsafe-best-match"}  # As pip: the best of all indexes.
    for section in ("global", "install", ":env:"):
        for setting, (variable, separator) in _VARIABLES.items():
            if value := given.get(f"{section}.{setting}"):
                variables[variable] = separator.join(ast.literal_eval(value).split())
    return variables


if __name__ == "__main__":
    command = [sys.executable, "-P", "-m", "uv", *sys.argv[1:]]
    own = {"VIRTUAL_ENV": sys.prefix}  # Not one that happens to be activated.
    sys.exit(subprocess.call(command, env=pip_settings() | os.environ | own))
