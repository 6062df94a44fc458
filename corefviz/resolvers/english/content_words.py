"""Lists of nouns and given names that tell agreement, and of common verbs and adjectives."""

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


# A verb shows where a noun phrase has ended.
BASE_VERBS = word_set("""
    accept add admit advise agree aim allow announce answer appear apply argue arrange arrive ask
    attend avoid bake bear beat begin believe belong bend bite blame blow boil borrow break
    breathe bring build burn buy call care carry catch cause change check choose claim clean climb
    close collect come complain confirm consider contain continue cook cost count cover create
    cross cry cut decide deliver deny depend describe deserve destroy develop die dig disappear
    discover discuss doubt drag draw dream drink drive drop earn eat employ end enjoy enter escape
    examine exist expect explain face fail fall fear feed feel fetch fight fill find finish fit
    fix float flow fly fold follow forget forgive gather get give go grow guess hang happen hate
    hear help hide hit hold hope hurry hurt ignore imagine improve include insist intend invite
    join jump keep kill knock know laugh lay lead lean learn leave lend let lie lift listen live
    lock look lose love make manage marry matter mean measure meet mention mind miss mix move need
    notice offer open owe pass pay pick place plan play point pour prefer prepare press pretend
    prevent produce promise protect prove provide pull push put rain raise reach read realise
    realize receive recommend refuse remain remember remind remove repair repeat replace reply
    report require rest return ride ring rise roll run save say search see seem sell send serve
    set settle shake share shine shoot shout show shut sign sing sink sit sleep slide slip smell
    smile sound speak spend spread stand start stay steal step stick stir stop strike study
    suggest support suppose survive suspect swim take talk taste teach tell tend thank think throw
    tie touch travel treat trust try turn understand use visit wait wake walk want warn wash watch
    wear weigh welcome win wish wonder work worry write
""")
IRREGULAR_PAST = word_set("""
    arose ate awoke beaten began begun bent bitten blew blown bore born borne bought bound broke
    broken brought built burnt burst came caught chose chosen clung cost crept cut dealt done
    drank drawn drew driven drove drunk dug eaten fallen fed fell felt fled flew flown flung
    forbade forbidden forgave forgiven forgot forgotten fought found froze frozen gave given gone
    got grew grown heard held hid hidden hit hung hurt kept knelt knew known laid lain lay leapt
    learnt led left lent let lit lost made meant met paid put ran rang read ridden risen rode rose
    rung said sang sank sat saw seen sent set shaken shone shook shown shut slept slid sold sought
    spent spoke spoken sprang spread spun stole stolen stood struck stuck sung sunk swam swept
    swore sworn swung taken taught thought threw thrown told took tore torn understood went wept
    woke woken won wore worn written wrote
""")
SPEECH_VERBS = word_set("""
    said says asked asks replied replies answered added adds admitted agreed called cried
    explained explains insisted murmured muttered recalled recalls remarked shouted sighed told
    whispered wrote say began continued exclaimed thought returned rejoined observed stated
""")
WEATHER_VERBS = word_set("rain rains rained raining snow snows snowed snowing")


# An adjective alone makes no noun phrase.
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
