"""The few small words that tell a name from a description, in the languages that we know.

Any other language is read by its tags, or by its capitals and the length of its words.
"""

# ruff: noqa: RUF001 (other alphabets)

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

Gender = Literal["male", "female"]
_LEAST_SHARE = 0.04
"""Of a text's words that are small words of its language."""
_MOST_OF_ONE_WORD = 0.01
"""No word counts for more, since another language may have it by chance."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


@dataclass(frozen=True)
class Language:
    """Each list is in lower case, with spaces between its words."""

    he: str = ""
    she: str = ""
    """Only those that tell the gender."""
    other_pronouns: str = ""
    definite: str = ""
    other_determiners: str = ""
    links: str = ""
    """Prepositions and the like. A name after one is not what the phrase refers to."""
    impersonal: str = ""
    """Pronouns that seldom stand for one person."""
    capitalises_nouns: bool = False
    inflects_names: bool = False

    @cached_property
    def genders(self) -> dict[str, Gender]:
        own: dict[Gender, str] = {"male": self.he, "female": self.she}
        return {word: gender for gender, words in own.items() for word in words.split()}

    @cached_property
    def pronouns(self) -> frozenset[str]:
        return _words(f"{self.he} {self.she} {self.other_pronouns}")

    @cached_property
    def articles(self) -> frozenset[str]:
        return _words(self.definite)

    @cached_property
    def determiners(self) -> frozenset[str]:
        return _words(f"{self.definite} {self.other_determiners}")

    @cached_property
    def linking_words(self) -> frozenset[str]:
        return _words(self.links) | POSSESSIVE_MARKS

    @cached_property
    def small_words(self) -> frozenset[str]:
        return self.pronouns | self.determiners | _words(self.links)


def _declined(stems: str) -> str:
    return " ".join(s + end for s in stems.split() for end in ("", "e", "em", "en", "er", "es"))


_LANGUAGES = (
    Language(
        "he him his himself",
        "she her hers herself",
        """i me my mine myself we us our ours ourselves you your yours yourself yourselves thou thee
        thy thine thyself ye it its itself they them their theirs themselves 'em this that these
        those who whom whose which there here all everyone someone anyone one""",
        "the",
        "a an this that these those my our your thy his her its their some any no every each all",
        """of in on at to for from with by about near than like as between into over under and or
        but who whom whose which where is was""",
        "it its itself we us our ours ourselves they them their theirs themselves",
    ),
    Language(
        f"er ihn ihm {_declined('sein')}",
        "",
        f"""ich mich mir du dich dir sie ihnen es wir uns euch sich man der die das dem den dessen
        deren denen {_declined("mein dein ihr unser unsr euer eur dies jen welch")}""",
        "der die das dem den des",
        "im am vom zum zur ins beim "
        + _declined("ein kein mein dein sein ihr unser euer eur dies"),
        "von in an auf zu für mit bei aus nach über und oder ist nicht",
        capitalises_nouns=True,
        inflects_names=True,
    ),
    Language(
        "il",
        "elle",
        """je j' me m' moi tu te t' toi nous vous ils elles eux lui leur leurs se s' soi on le la l'
        les y en mon ma mes ton ta tes son sa ses notre nos votre vos ce c' cela ça qui que qu'""",
        "le la l' les",
        "un une ce cet cette ces mon ma mes ton ta tes son sa ses notre votre leur",
        "de d' du des à au aux dans sur pour par avec chez et ou est",
    ),
    Language(
        "él",
        "ella",
        """yo me mí mi mis tú te ti tu tus usted ustedes nosotros nos os ellos ellas lo la los las
        le les se su sus nuestro nuestra esto eso que quien""",
        "el la los las",
        "un una este esta ese esa mi tu su sus",
        "de del a al en con por para y o es",
    ),
    Language(
        "egli lui",
        "ella lei",
        "io me mi tu te ti noi ci voi vi loro esso essa lo la li le gli ne si suo sua mio mia che",
        "il lo la l' i gli le",
        "un una uno questo questa quel quella",
        "di del della dei a al alla da in nel con su per e o è",
    ),
    Language(
        "ele dele",
        "ela dela",
        "eu me mim tu te você nós nos eles elas lhe se seu sua seus suas meu minha isso que",
        "o a os as",
        "um uma este esta esse essa seu sua meu minha",
        "de do da dos das em no na com por para e ou é",
    ),
    Language(
        "hij hem zijn",
        "haar",
        "ik me mij mijn jij je jou jouw u uw zij ze het wij we ons jullie hen hun zich die dat",
        "de het",
        "een deze die dit dat mijn zijn haar hun",
        "van in op aan te voor met bij uit en of is",
    ),
    Language(
        "он его ему него нему нём",
        "она её ее ей неё нее ней",
        """я меня мне мной ты тебя тебе мы нас нам вы вас вам оно они их им них ним себя себе свой
        своя свои своей своего мой моя это который которая которые""",
        links="в на с у к о из от для и или",
        inflects_names=True,
    ),
    Language(
        "on jeho jemu ho mu něj něho němu",
        "ona její jí ji ní",
        """já mě mi mne ty tě ti my nás nám vy vás vám oni jejich jim jich nich se si svůj své svou
        svého to který která které kteří""",
        links="v ve na s z ze do o k pro a nebo",
        inflects_names=True,
    ),
    Language(
        "on jego jemu go mu niego",
        "ona jej ją niej nią",
        "ja mnie mi ty cię ci my nas nam wy was wam oni one ich im nich się to który która które",
        links="w na z do o od dla i lub",
        inflects_names=True,
    ),
    Language(
        "他 他的",
        "她 她的",
        "我 你 您 它 我们 你们 他们 她们 它们 我們 你們 他們 她們 自己 其 这 那 這",
        links="的 和 在 是",
    ),
    Language(
        "彼", "彼女", "私 僕 俺 あなた 君 彼ら 自分 これ それ あれ", links="の と に は を が"
    ),
    Language("هو", "هي", "أنا نحن أنت هم هما ه ها هذا هذه ذلك الذي التي", links="في من على إلى و"),
    Language("הוא", "היא", "אני אנחנו אתה את הם הן זה זו", links="של על עם ב ל ו ה"),
)
UNKNOWN = Language()

POSSESSIVE_MARKS = _words("'s '")
PARTICLES = _words("de du da di del della van von der den ter la le bin ibn al el of the for upon")
"""They may stand inside a name."""
SPEAKER_PRONOUNS = _words("i me my mine myself ich mich mir mein meine je moi yo io eu ik я")
NICKNAMES = dict(
    pair.split(":")
    for pair in _words("""bill:william billy:william bob:robert bobby:robert dick:richard jack:john
    jim:james jimmy:james joe:joseph mike:michael ned:edward ted:edward tom:thomas tommy:thomas
    harry:henry betty:elizabeth bess:elizabeth kate:catherine kitty:catherine meg:margaret
    peggy:margaret molly:mary polly:mary sally:sarah fanny:frances nell:eleanor
    andy:andrew tony:anthony davy:david judy:judith""")
)
"""Those that their spelling does not give away."""
CONJUNCTIONS = _words("and & und et y e en и")

TITLES: dict[str, Gender | None] = {
    **dict.fromkeys(
        _words("""mr sir lord master mister king prince duke count uncle father brother papa herr
        herrn vater onkel graf prinz könig monsieur señor don signor lordship"""),
        "male",
    ),
    **dict.fromkeys(
        _words("""mrs ms miss lady madam ma'am dame queen princess duchess countess aunt mother
        sister mamma mama frau fräulein miß mutter tante gräfin madame mademoiselle mme mlle
        señora doña signora ladyship"""),
        "female",
    ),
    **dict.fromkeys(
        _words("""dr doctor prof professor captain capt colonel col general lieutenant sergeant
        judge justice president senator governor reverend rev st saint comrade inspector""")
    ),
}
"""Of all the languages, since a text borrows them."""


def folded(word: str) -> str:
    return word.lower().replace("’", "'")


def language_of(counts: Mapping[str, int]) -> Language:
    """From how often each folded word occurs."""
    total = sum(counts.values())
    most = max(1, _MOST_OF_ONE_WORD * total)
    hits = [sum(min(counts.get(w, 0), most) for w in each.small_words) for each in _LANGUAGES]
    is_known = max(hits) > max(1, _LEAST_SHARE * total)
    return _LANGUAGES[hits.index(max(hits))] if is_known else UNKNOWN
