"""Nouns and given names that tell gender, number or animacy."""

from corefviz.resolvers.english.spelling import word_set

MALE_NOUNS = word_set("""
    mr. mr sir lord man boy gentleman father dad grandfather grandpa son grandson brother uncle
    nephew husband widower groom king prince duke monk waiter landlord master lad fellow
""")
FEMALE_NOUNS = word_set("""
    mrs. mrs ms. ms miss madam ma'am lady woman girl mother mum mom grandmother grandma granny
    daughter granddaughter sister aunt niece wife widow bride queen princess duchess nun waitress
    actress landlady mistress hostess
""")
PERSON_NOUNS = word_set("""
    actor adult agent analyst apprentice architect assistant author baby baker boss builder
    butcher buyer candidate captain carpenter chef child children citizen cleaner clerk client
    coach colleague companion conductor cook councillor cousin critic customer dancer defendant
    designer detective director diver doctor dr. driver editor employee engineer expert farmer
    founder friend gardener guard guest guide host inspector inventor judge keeper kid lawyer
    leader listener manager mayor mechanic member men minister neighbor neighbour nurse officer
    official owner painter parent partner passenger patient people person pilot player poet police
    president priest professor pupil reader referee reporter researcher resident sailor secretary
    sergeant servant singer soldier speaker stranger student supervisor supporter surgeon teacher
    teenager tenant tourist traveller treasurer vet visitor volunteer witness women worker writer
""")
ANIMAL_NOUNS = word_set("""
    animal bear bee bird cat cow creature crow dog donkey duck elephant fox frog goat goose hare
    hen horse lion monkey mouse owl parrot pig pony puppy rabbit rat sheep tiger whale wolf
""")
GROUP_NOUNS = word_set("""
    army audience band board class club committee company council couple crew crowd family firm
    government group jury pair public staff team
""")
IRREGULAR_PLURALS = word_set("men women children people police feet teeth mice geese cattle")
TIME_NOUNS = word_set("""
    monday tuesday wednesday thursday friday saturday sunday january february march april may june
    july august september october november december today tonight tomorrow yesterday morning
    afternoon evening night noon midnight dawn moment minute hour day week weekend fortnight month
    year decade century time spring summer autumn winter
""")
MALE_NAMES = word_set("""
    adam ahmed alan albert ali andrew anthony arthur ben bill bob brian carlos charles daniel
    david edward eric frank fred george harry henry hugh ian ivan jack jacob james jim joe john
    jose joseph juan kevin leo luis luke mark martin matthew michael mohammed nick oliver omar
    oscar patrick paul peter philip richard robert samuel simon stephen steve thomas tim tom
    victor walter william
""")
FEMALE_NAMES = word_set("""
    agnes alice amy ann anne barbara beth carol catherine charlotte claire dorothy edith eleanor
    elizabeth ellen emily emma esther eve frances grace hannah helen irene isabel jane janet jean
    jennifer joan judith julie karen kate louise lucy margaret mary megan miriam nancy naomi
    rachel rose ruth sally sarah sophie susan zoe
""")
