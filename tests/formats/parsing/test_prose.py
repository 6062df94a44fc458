"""Running text becomes tokens that remember their characters."""

from hypothesis import given
from hypothesis import strategies as st

from corefviz.formats.parsing.prose import CharMention, document_from_text


def test_tokens_and_sentences():
    text = 'Title\r\n\r\nDr. Ruiz didn\'t go\nto Oslo. "Why?" he asked.  猫が来た。犬も。'
    document = document_from_text("d", text)
    assert [document.text((each[0], each[-1])) for each in document.sentences] == [
        "Title",
        "Dr. Ruiz did n't go to Oslo .",
        '" Why ? " he asked .',
        "猫 が 来 た 。",
        "犬 も 。",
    ]
    assert document.spaced[:5] == (False, True, True, True, False)


@given(st.text("ab '.\n猫😀\u0301", min_size=1, max_size=12), st.data())
def test_a_mention_keeps_exactly_its_characters(text, data):
    start = data.draw(st.integers(0, len(text) - 1))
    end = data.draw(st.integers(start + 1, len(text)))
    document = document_from_text("d", text, [CharMention("1", start, end)])
    found = [text[slice(*document.raw.char_range(span))] for span in document.mentions]
    assert found == [text[start:end].strip()] * bool(text[start:end].strip())
    assert "".join(document.words) == "".join(text.split())
