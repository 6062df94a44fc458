import re
from pathlib import Path

import pytest

REFERENCE = (Path(__file__).parents[1] / "docs" / "reference.md").read_text("utf-8")
EXAMPLES = re.findall(r"```python\n(.*?)```", REFERENCE, re.DOTALL)


@pytest.mark.parametrize(
    ("number", "printed"), [(0, "mention-ranker"), (1, "1.0"), (2, "antecedent"), (3, "shy")]
)
def test_the_examples_in_the_reference_run(number, printed, capsys):
    exec(EXAMPLES[number], {})
    assert printed in capsys.readouterr().out
