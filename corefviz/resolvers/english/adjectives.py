"""Common adjectives, which alone make no noun phrase."""

from corefviz.resolvers.english import word_set

ADJECTIVES = word_set("""
    able afraid alive angry asleep awake bad best better big bigger black blue brave bright brief
    broad brown busy calm certain cheap chief clear clever cold common cool dark dead dear deep
    different difficult dry due dull early easy empty entire excellent fair false fast final fine
    first flat fond former fourth free fresh full gentle glad good great green grey happy hard
    heavy high higher honest hot huge hungry ill important kind large larger largest last late
    latest likely little local lonely long longer loud lovely low lower lucky main narrow new next
    nice odd old older oldest only ordinary original other own pale perfect plain pleasant polite
    poor pretty private proud public quick quiet rare ready real red regular rich right rough sad
    safe same second sharp short sick silent simple slow small smaller smooth soft sorry special
    steep strange strong sudden sure sweet tall thick thin third tight tiny true ugly usual warm
    weak wet white whole wide wild wise wooden worse worst worth wrong yellow young younger
    youngest
""")
ADJECTIVE_ENDINGS = ("ous", "ful", "less", "ible", "ical")
