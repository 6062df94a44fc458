import re
from collections import Counter

from corefviz.widgets.bundle import STATIC, stylesheet

_DECLARATION = re.compile(r"^(?:export )?(?:async )?(?:function|const|class|let) (\w+)", re.M)


def test_top_level_names_differ_as_the_modules_share_one_scope():
    source = stylesheet(*(path.name for path in STATIC.glob("*.js")))
    assert [
        name for name, count in Counter(_DECLARATION.findall(source)).items() if count > 1
    ] == []
