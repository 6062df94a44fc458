"""What the resolvers know of English, and the form in which its words are listed and looked up."""


def plain(word: str) -> str:
    return word.lower().replace("’", "'")


def word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())
