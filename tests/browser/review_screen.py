"""Working the Review tab."""

from tests.app.reviewing import true_answer
from tests.browser.label_screen import question, type_keys


def keys_for(answer):
    offered = answer.question.offered
    if answer.kind != "links":
        return ["x"]
    if len(answer.confirmed) in (0, len(offered)):
        return ["y" if len(answer.confirmed) == len(offered) else "n"]
    return [*(str(offered.index(span) + 1) for span in answer.confirmed), "Enter"]


def answer_by(page, key):
    answer = true_answer(key, question(page))
    type_keys(page, *keys_for(answer))
    return answer
