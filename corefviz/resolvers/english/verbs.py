"""Common verbs, by which a noun phrase is seen to have ended."""

from corefviz.resolvers.english import word_set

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
