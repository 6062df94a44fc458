"""A script in the person's chair. The labelling benchmarks use it too."""

from corefviz.model import entity_numbers, in_reading_order


class ScriptedOracle:
    def __init__(self, key, points_out=True):
        """If it `points_out`, a no comes with the nearest true antecedent, where there is one."""
        self.entities = {document.label: entity_numbers(document.entities) for document in key}
        self.points_out = points_out

    def choose(self, question):
        entity = self.entities[question.document]
        spans = in_reading_order(entity)
        earlier = spans[: spans.index(question.mention)][::-1] if self.points_out else ()
        # In a neighbourhood the nearest comes first, whether or not it is on offer.
        looked_at = (*question.offered[:1], *earlier, *question.offered)
        return next((span for span in looked_at if entity[span] == entity[question.mention]), None)

    def answer(self, session, count, tab="script"):
        """Up to `count` questions, retraining whenever the tab would. Returns those asked."""
        asked = []
        while len(asked) < count and not session.is_finished:
            if session.needs_training:
                session.retrain()
            if question := session.question:
                assert session.answer(tab, question.answered(self.choose(question))) is True
                asked.append(question)
        return asked
