"""Nouns that can stand for one another, or for a name: "Athens", "the city", "the capital"."""

from enum import IntEnum

from corefviz.resolvers.english import word_set


class Category(IntEnum):
    NONE = 0
    PERSON = 1
    PLACE = 2
    ORGANISATION = 3
    WORK = 4
    EVENT = 5
    TIME = 6
    NUMBER = 7


_NOUNS = {
    Category.PLACE: """
        area archipelago avenue bay borough capital city coast colony country county district
        empire island isle kingdom lake land mount mountain municipality nation park province
        region republic river road sea state street territory town valley village
    """,
    Category.ORGANISATION: """
        academy administration agency army association band bank board bureau church club college
        commission committee company congress corp corp. corporation council court department firm
        foundation government group inc inc. institute institution league ltd ltd. ministry
        network office organisation organization party school society team union university
    """,
    Category.WORK: """
        act album article bill book comedy drama essay film game journal law magazine movie
        newspaper novel painting paper play poem program programme project publication report
        series show site song statute story study website work
    """,
    Category.EVENT: """
        accident action approach attack battle ceremony championship claim competition conference
        decision disaster event exhibition experience fact festival idea incident issue matter move
        practice problem process question situation statement tournament tragedy war
    """,
}
CATEGORIES = {noun: category for category, nouns in _NOUNS.items() for noun in nouns.split()}
PLACE_PREPOSITIONS = word_set("in near throughout across around outside")

_SYNONYMS = """
    city town municipality capital village settlement
    country nation
    area region district territory zone
    island isle archipelago
    company firm corporation business
    organisation organization group association agency
    government administration
    film movie
    show series program programme
    book novel volume
    paper article study work research essay
    law statute act legislation bill provision
    site website
    house home building cottage mansion dwelling
    room chamber apartment
    ship boat vessel
    car vehicle
    road street
    sea ocean
    storm cyclone hurricane
    accident incident crash disaster tragedy
    method approach technique
    result finding
    issue problem question
    child kid baby boy girl
    participant subject respondent
    visitor tourist traveller traveler
"""
SYNONYM_SETS = {
    noun: number for number, line in enumerate(_SYNONYMS.splitlines()) for noun in line.split()
}
"""Near synonyms share a number, which is never 0."""
