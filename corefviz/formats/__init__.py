"""From files to aligned documents, and back.

Each part imports only from those before it: `parsing/`, `filetypes/`, `registry.py`, `files/`,
`python_objects.py`, `alignment/`, `roles.py`.
"""
