from corefviz.model import make_partition


def accepted(suggestion, entities):
    """The entities after it."""
    moving = set(suggestion.spans)
    target = suggestion.pair[0] if suggestion.kind == "join" else suggestion.into
    rests = [[span for span in entity if span not in moving] for entity in (*entities, ())]
    home = next((rest for rest in rests if target in rest), rests[-1])
    home += moving
    return make_partition(rests)
