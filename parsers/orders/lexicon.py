"""The everyday words that may surround an order.

A word that is in none of these sets makes the bot ask, so a gap here costs a question and no more.
Capitals stand for what `words.Mark` marks.
"""


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


# Short forms, and what they stand for.
_SHORT_FORMS = (
    "cant=can not, cannot=can not, wont=will not, aint=am not, im=i am, ill=i will, ive=i have, "
    "imma=i will, ima=i will, gonna=going to, wanna=want to, gimme=give me, lemme=let me, "
    "pls=please, plz=please, plox=please, thx=thanks, ty=thanks, tonite=tonight, 2nite=tonight, "
    "tn=tonight, tonights=tonight s, tmrw=tomorrow, tmr=tomorrow, tomorow=tomorrow, "
    "tommorow=tomorrow, tommorrow=tomorrow, nvm=never mind, nevermind=never mind, u=you, w=with, "
    "ur=your, r=are, hes=he s, shes=she s, thats=that s, its=it s, whos=who s, bc=because, "
    "cuz=because, coz=because, cos=because, tho=though, prob=probably, probs=probably, "
    "prolly=probably, noone=nobody, whats=what s, whens=when s"
)
SPELT_OUT = dict(pair.split("=") for pair in _SHORT_FORMS.split(", ")) | {
    f"{verb}nt": f"{verb} not" for verb in _set("do does did is are was would should could have")
}

# Small classes of word.
SUBJECTS = _set("i we you they he she who")
PRONOUNS = _set("him her them em")
SELF = _set("myself self")
NO = _set("no nope nah")
INTERJECTIONS = _set("thanks thank cheers sorry lol lmao haha ugh oh ah meh hi hey hello yo dear")
PREPOSITIONS = _set("with from in at on as like by of via using over")

# What may stand anywhere in a sure order, before its verb, before its name, and after.
FILLER = _set(
    "please thanks thank you tonight today now then again instead ok okay k kk alright right well "
    "fine yeah yea yes yep sure so just lol lmao haha um uh er hmm hm oh ah ugh eh meh cheers ta "
    "kindly sorry mate boss mod host bot modbot sir dear hi hey hello yo anyway anyways "
    "regardless for this the evening night nite and also too final finally answer definitely "
    "obviously officially actually us meant x xx xd d p time round phase NOW much very &"
)
LEADING = FILLER | _set(
    "i we am are is s will shall would like love want wish going to go ahead let lets us me my "
    "our a an one do doing use using submit submitting send sending put putting make making get "
    "give giving be have has decided decide chosen hereby still it that here need must got gotta "
    "try trying attempt cast casting perform performing carry carrying out place placing set "
    "confirm confirming new real actual official change changing changed switch switching move "
    "moving update updated correction edit factional faction day with of on as in at spend "
    "spending run running take taking keep keeping stay staying stick sticking sticks see know "
    "about upon agreed agree intend elect opt request requesting throw throwing toss drop slap "
    "pay paying last only first second 1 2 really totally gladly simply quickly own usual humbly "
    "formally all good better but rather thoughts thought yolo screw fuck heck hell whatever "
    "honestly tbh welp aight"
)
LINKING = LEADING | _set(
    "goes onto over towards toward against into up down be whether if outside behind between "
    "player user person dude guy name named called mr ms mrs miss poor old ol friend buddy little "
    "house home door place places position positions both two these : - being gets where there"
)
TRAILING = FILLER | _set(
    "to with in at on as of out up down off away dead around over he she they i we it let from by "
    "via using like before until till all through myself himself herself first next once "
    "specifically only here there that who whose cause because more my our a an C every each"
)

# What may follow a preposition after the name ("with my gun"), or a possessive ("Bob's door").
MEANS = _set(
    "my our me us the his her their suspicion doing acting using going leaving morning dawn all "
    "usual"
)
BELONGINGS = _set(
    "house home door doorstep place room alignment role faction visitors tonight head way window "
    "card action actions ability night cabin porch body grave drink please ass butt life back"
)

# All that a clause may hold which only repeats an order, names a time, or sets a player aside.
REPEATING = LEADING | _set(
    "same repeat before ditto previous person player one thing guy yesterday last s"
)
SAYING_WHEN = LEADING | _set("LATER tomorrow next following after but mean meant")
SETTING_ASIDE = _set(
    "not never instead of rather than from off forget about leave except spare over by via was "
    "performed carried done out and or"
)

# For telling a player called Will or Hope from the everyday word.
BEFORE_A_NAME = _set(": - & , on onto to at of for with and or is s the it make NOW tonight up")
AFTER_A_NAME = _set(
    "is s or and with because gets to for out up please tonight today instead again thanks"
)
AFTER_A_VERB = _set(
    "your this that the it everything all be not to go do have send get let try think probably "
    "most likely just also definitely there my things everyone so for decide make keep use"
)
ALSO_NAMES = _set("will hope may mark bill grace faith joy chance sky rose april june ash pat sue")
_WITHDRAWING = _set("idle idling holster abstain cancel withdraw retract scratch undo stay stop")
EVERYDAY_WORDS = (
    _WITHDRAWING
    | (
        (LEADING | LINKING | TRAILING | SUBJECTS | PRONOUNS | SELF | AFTER_A_VERB | ALSO_NAMES)
        - {"old"}
    )
    | _set(
        "no not never nobody nothing none anyone anybody someone somebody whoever what "
        "when why how "
        "which but or than was were been had did does can could should might maybe his "
        "their some any "
        "other others same most many few such each quite said says say tell told wait "
        "hold pass skip "
        "town scum mafia game post posts vote votes read reads list top bottom mind idea luck help "
        "well wall call half hall hole home fell feel full bit bad big mean man win while later"
    )
)
