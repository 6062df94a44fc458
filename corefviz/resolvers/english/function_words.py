"""Closed word classes."""

from corefviz.resolvers.english import word_set

DEMONSTRATIVES = word_set("this that these those")
DETERMINERS = word_set("""
    the a an this that these those some any no every each either neither another all both several
    many few much enough such half
""")
NUMERALS = word_set("""
    one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen
    sixteen seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety
    hundred thousand million billion dozen £ $ €
""")
PREPOSITIONS = word_set("""
    aboard about above across after against along among around as at before behind below beneath
    beside between beyond by despite down during except for from in inside into like near of off
    on onto out outside over past per round since than through throughout till to toward towards
    under until up upon via with within without
""")
CONJUNCTIONS = word_set("""
    and or but nor so yet because although though while whereas if unless whether when whenever
    where wherever why how what whatever who whom whose which that
""")
MODALS = word_set("can cannot could may might must shall should will would ca wo 'll 'd n't")
COPULAS = word_set("am is are was were be been being 'm 're become becomes became")
AUXILIARIES = word_set("have has had having 've do does did")
FINITE_HELPERS = MODALS | COPULAS | AUXILIARIES
ADVERBS = word_set("""
    afterwards again ago ahead almost alone aloud already also altogether always anyway anywhere
    apart ashore aside away downstairs earlier else elsewhere even ever everywhere far forever
    forward further hello here hi however indeed indoors instead just later least less maybe
    meanwhile more most never not now nowhere often oh once otherwise outdoors overnight perhaps
    please quite rather seldom somehow sometimes somewhat somewhere soon still straight then there
    therefore thus together too twice underneath upstairs very well yes
""")
TITLES = word_set("""
    mr. mrs. ms. dr. prof. mr mrs ms dr miss sir lady lord professor doctor captain judge
    inspector sergeant aunt uncle madame monsieur president senator colonel
""")
SENTENCE_ENDS = word_set(". ? !")
QUOTATION_MARKS = word_set("\" “ ” `` ''")
POSSESSIVE_MARKS = word_set("'s '")
NAME_PARTICLES = word_set("van von de da del di bin al")
CLAUSE_PREPOSITIONS = word_set("after as before since than till until")
GREETINGS = word_set("dear hi hello")
ADDRESSES = word_set(
    "sir madam ma'am dear papa mamma mother father miss lad boy child fellow friend"
)
