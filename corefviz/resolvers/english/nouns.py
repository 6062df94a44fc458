"""Nouns and given names that tell gender, number or animacy."""

from corefviz.resolvers.english import word_set

MALE_NOUNS = word_set("""
    bachelor baron boy boyfriend brother chap dad daddy don duke earl emperor father fellow
    gentleman grandfather grandpa grandson groom guy herr husband king lad landlord lord man master
    monk monsieur mr mr. nephew papa pope prince signor sir son squire uncle waiter widower
""")
FEMALE_NOUNS = word_set("""
    actress aunt baroness bride countess dame daughter duchess empress girl girlfriend governess
    granddaughter grandma grandmother granny heroine hostess lady landlady lass ma'am madam madame
    mademoiselle maid maiden mama mamma miss mistress mom mommy mother mrs mrs. ms ms. mum niece
    nun princess queen sister spinster waitress widow wife woman
""")
PERSON_NOUNS = word_set("""
    actor administrator adult agent ambassador analyst appellant apprentice architect assistant
    athlete attorney author baby baker bishop boss builder butcher buyer candidate captain
    carpenter chancellor chef chief child children citizen cleaner clerk client coach colleague
    colonel commander commissioner companion composer conductor consultant cook councillor counsel
    cousin critic curator customer dancer defendant deputy designer detective director diver doctor
    dr. driver editor employee enemy engineer executive expert fan farmer founder friend gardener
    general governor graduate guard guest guide hero host human individual infant inhabitant
    inspector inventor judge justice keeper kid lawyer leader lieutenant listener lover major
    manager mayor mechanic member men minister native neighbor neighbour nurse officer official
    opponent orphan owner painter parent participant partner passenger patient peasant people
    person philosopher photographer pilot plaintiff player poet police president priest producer
    professor pupil reader referee refugee relative reporter representative researcher resident
    respondent reverend sailor scholar secretary senator sergeant servant singer slave soldier
    speaker spokesperson stranger student supervisor supporter surgeon teacher teenager tenant
    tourist traveller treasurer user vet victim visitor volunteer witness women worker writer youth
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
    adam ahmed alan albert alexander alfred ali andrew andy anthony arthur ben benjamin bill bob
    brian carlos charles chris christopher dan daniel dave david dick donald edmund edward edwin
    eric francis frank fred gary george gordon greg hans harry henry herbert howard hugh ian isaac
    ivan jack jacob james jason jeff jeremy jim joe john jonathan jose joseph josh juan karl ken
    kevin larry leo lewis louis luis luke mark martin matt matthew michael mike mohammed muhammad
    nathan neil nicholas nick oliver omar oscar patrick paul peter philip pierre ralph ray richard
    robert roger ronald ryan sam samuel scott sean simon stephen steve steven ted thomas tim tom
    tony victor walter will william
""")
FEMALE_NAMES = word_set("""
    agnes alice amanda amelia amy angela ann anna anne annie barbara beth betty carol caroline
    catherine charlotte christine claire clara deborah diana dorothy edith eleanor eliza elizabeth
    ellen emily emma esther eve fanny florence frances grace hannah harriet helen irene isabel
    isabella jane janet jean jennifer jenny jessica joan judith julia julie karen kate katherine
    kitty laura linda lisa louisa louise lucy lydia maggie margaret maria marie martha mary megan
    melissa michelle miriam molly nancy naomi patricia polly rachel rebecca rose ruth sally sandra
    sara sarah sophia sophie stephanie susan zoe
""")
