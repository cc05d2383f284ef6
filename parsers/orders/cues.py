"""The English that shows what a clause is doing.

Patterns are matched against lower-case words with single spaces, where contractions are spelt out
and capitals stand for what `words.Mark` marks. Word sets say what may surround a sure order: a
word that is in none of them makes the bot ask, so a gap here costs a question and no more.
"""

import re


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


def _any(*choices: str) -> re.Pattern[str]:
    return re.compile(rf"(?<!\S)(?:{'|'.join(choices)})(?!\S)")


_SHORT_FORMS = (
    "cant=can not, cannot=can not, wont=will not, aint=am not, im=i am, ill=i will, ive=i have, "
    "imma=i will, ima=i will, gonna=going to, wanna=want to, gimme=give me, lemme=let me, "
    "pls=please, plz=please, plox=please, thx=thanks, ty=thanks, tonite=tonight, 2nite=tonight, "
    "tn=tonight, tonights=tonight s, tmrw=tomorrow, tmr=tomorrow, tomorow=tomorrow, "
    "tommorow=tomorrow, tommorrow=tomorrow, nvm=never mind, nevermind=never mind, u=you, w=with, "
    "ur=your, r=are, hes=he s, shes=she s, thats=that s, its=it s, whos=who s, "
    "bc=because, cuz=because, "
    "coz=because, cos=because, tho=though, prob=probably, probs=probably, prolly=probably, "
    "noone=nobody, whats=what s, whens=when s"
)
SPELT_OUT = dict(pair.split("=") for pair in _SHORT_FORMS.split(", ")) | {
    f"{verb}nt": f"{verb} not" for verb in _set("do does did is are was would should could have")
}
SUBJECTS = _set("i we you they he she who")
PRONOUNS = _set("him her them em")
SELF = _set("myself self")
FILLER = _set(
    "please thanks thank you tonight today now then again instead ok okay k kk alright right well "
    "fine yeah yea yes yep sure so just lol lmao haha um uh er hmm hm oh ah ugh eh meh cheers ta "
    "kindly sorry mate boss mod host bot modbot sir dear hi hey hello yo anyway anyways regardless "
    "for this the evening night nite and also too final finally answer definitely obviously "
    "officially actually us meant x xx xd d p time round phase NOW much very &"
)
LEADING = FILLER | _set(
    "i we am are is s will shall would like love want wish going to go ahead let lets us me my our "
    "a an one do doing use using submit submitting send sending put putting make making get give "
    "giving be have has decided decide chosen hereby still it that here need must got gotta try "
    "trying attempt cast casting perform performing carry carrying out place placing set confirm "
    "confirming new real actual official change changing changed switch switching move moving "
    "update updated correction edit factional faction day with of on as in at spend spending run "
    "running take taking keep keeping stay staying stick sticking sticks see know about "
    "upon agreed "
    "agree intend elect opt request requesting throw throwing toss drop slap pay paying last only "
    "first second 1 2 really totally gladly simply quickly own usual humbly formally all "
    "good better but rather thoughts thought yolo screw fuck heck hell whatever honestly "
    "tbh welp aight"
)
LINKING = LEADING | _set(
    "goes onto over towards toward against into up down be whether if outside behind between "
    "player user person dude guy name named called mr ms mrs miss poor old ol friend buddy little "
    "house home door place places position positions both two these : - being gets where there"
)
TRAILING = FILLER | _set(
    "to with in at on as of out up down off away dead around over he she they i we it let "
    "from by via using like before until till all through myself himself herself first next once "
    "specifically only here there that who whose cause because more my our a an C every each"
)
PREPOSITIONS = _set("with from in at on as like by of via using over")
MEANS = _set(
    "my our me us the his her their suspicion doing acting using going leaving morning "
    "dawn all usual"
)
BELONGINGS = _set(
    "house home door doorstep place room alignment role faction visitors tonight head way window "
    "card action actions ability night cabin porch house body grave drink please ass butt life back"
)
BEFORE_A_NAME = _set(": - & , on onto to at of for with and or is s the it make NOW tonight up")
AFTER_A_VERB = _set(
    "your this that the it everything all be not to go do have send get let try think probably "
    "most likely just also definitely there my things everyone so for decide make keep use"
)
ALSO_NAMES = _set("will hope may mark bill grace faith joy chance sky rose april june ash pat sue")
EVERYDAY_WORDS = (
    (LEADING | LINKING | TRAILING | SUBJECTS | PRONOUNS | SELF | AFTER_A_VERB | ALSO_NAMES)
    - {"old"}
) | _set(
    "no not never nobody nothing none anyone anybody someone somebody whoever what when why how "
    "which but or than was were been had did does can could should might maybe his their some any "
    "other others same most many few such each quite said says say tell told wait hold pass skip "
    "town scum mafia game post posts vote votes read reads list top bottom mind idea luck help "
    "well wall call half hall hole home fell feel full bit bad big mean man win while later"
)


AFTER_A_NAME = _set(
    "is s or and with because gets to for out up please tonight today instead again thanks"
)

IDIOM = re.compile(
    r"^\S+ (?:check(?:ing)? (?:on|up)|cover(?:ing)? for)\b|^: (?:dead|alive|safe)|"
    r"^double (?:check|V)|^\S+ check(?:ing)? (?:in|back|with)\b|^\S+ (?:stop|stopping) by\b"
    r"|^(?:to|will) follow (?:\W|$)|^in order to|^\S+ follow up|^(?:my|a|the|quick) question"
    r"|^\S+ (?:watch|look) out for|^\S+ shoot ,"
    r"|^\S+ question [:,]|^\S+ role pm|^\S+ lock(?:ing|ed)? (?:it|that|this) in"
    r"|^\S+ (?:swap|switch)\w* (?:it|that|my|to)\b|^(?:am|is|are|s|be|was|stay) (?:dead|alive|busy)"
)

NEGATION = _any("not|never|no|nobody|nothing|none|neither|nor|without|refuse|avoid|against")
HEDGE = _any(
    "maybe|perhaps|possibly|probably|likely|might|may|could|should|leaning|lean|tempted|tempting",
    "thinking|think|guess|suppose|considering|consider|wondering|wonder|debating|tentative(?:ly)?",
    "kinda|kind of|sort of|one day|either(?! way)|hoping|planning|plan|eventually|"
    "someday|sometime|at some point",
    "would(?! (?:really |very much )?(?:like|love|you|rather))|i wish i|ideally|soon|later|idk",
)
DECIDED = re.compile(r"\bi (?:think|guess|suppose|reckon) (?=(?:i|we) (?:will|am|are)\b)")
"""A hedge in form only."""
WAVERING = _any(
    "idk|dunno|unsure|undecided|torn|on the fence|back and forth|not (?:\\w+ )?(?:sure|"
    "certain|sold)",
    "(?:do|can) not (?:know|decide|choose|pick)$|(?:do|can) not (?:decide|know (?:who|which|yet))",
    "have not (?:\\w+ )?(?:decided|made up)|your (?:call|choice|pick)|up to you|thoughts$",
    "what (?:do|would) you|you (?:pick|choose|decide)|which ?ever|who ?ever|either (?:one|of)",
    "one of (?:them|those|these|the two)|coin|still (?:thinking|deciding|debating|discussing)",
    "let me (?:think|double|check|ask|confirm|reread|sleep|talk|get back)|sleep on it|or not",
    "need (?:to think|more time)|waiting (?:on|for|to)|having second thoughts|"
    "not (?:today|tonight)|today is not|mull\\w*|or maybe|or should",
)
NOT_MEANT = _any(
    "just (?:a|an) (?:thought|idea|suggestion)|(?:one|an|another) option|syntax|like (?:this|so)$",
    "(?:right|correct|the) format(?! is)|^is what|that was (?:my|not me)|was not me|bad idea",
    "hypothetical(?:ly)?|in theory|theoretically|(?:for|an|as) example|example$|imagine|pretend",
    "(?:lets|let s) say|suppose|draft|thinking (?:out loud|aloud)|musing|brainstorm\\w*|sarcas\\w+",
    "not (?:\\w+ )?(?:final|official|binding|locked|submitting|serious|for real)|"
    "just (?:asking|curious)",
    "not (?:an|my|a real|our|the) (?:\\w+ )?(?:order|action|submission)|rules question|as if$",
    "do not (?:count|lock|submit|process|put|enter|record|act|take)|hold off|yeah right|i wish$",
    "not yet$|(?:order|action|name|anything|down|in|it|that|this) yet|pencil|just testing|& s$",
    "wrong (?:chat|window|person|game|thread|pm)|other game|pros?|cons?|option \\w|plan [ab]",
)
PUT_OFF = _any(
    "(?:will|to) (?:\\w+ )?(?:send(?! N)|submit|decide|confirm|reply|let you know|get back|"
    "come back|tell you)",
    "(?:back|action|order|more|decide|reply) (?:later|soon|tomorrow)|to (?:follow|come)$|in a bit",
    "give me (?:a|an|some|until|till)|you will hear|stay tuned|stand by|not ready|tbd|brb",
    "no (?:\\w+ )?yet|let you know|get back to you|rethinking",
)
RETRACTION = _any(
    "never mind|(?:scratch|scrap|strike|forget|ignore|disregard|cancel|belay|"
    "undo) (?:that|it|this)",
    "(?:ignore|disregard) (?:the above|me|my|what|all)|take (?:it|that) back|kidding|"
    "joking|jk$|sike",
    "psych|^(?:i )?(?:have )?changed? my mind$|(?:not|never) (?:\\w+ )?(?:doing|"
    "do) (?:that|it|this)|bad idea|lol no$",
    "^(?:(?:actually|wait|hmm+|oh|ah|ugh|ok|but|lol|um|er|eh|yeah) )*(?:no+|nope|nah)"
    "(?: (?:wait|actually|sorry|no|do not))*$",
    "^(?:actually |wait |no |but )*(?:do not|better not|lets not|let s not|maybe not|rather not)$",
    "chicken(?:ed|ing)? out|can not (?:do|go through with) it|talked myself out|thought better",
)
CORRECTION = _any(
    "you know what|having (?:re)?read|^new(?: \\w+)? :",
    "^(?:\\w+ )?actually|actually$|^(?:oh |no |ok |but )?wait|hold on|hang on|instead|rather|edit",
    "second thought|correction|i meant?|oops|whoops|typo|make (?:it|that)|better yet|^hm+$|ebwop",
    "(?:change|switch|move|swap|updat|chang|mov)(?:e|ed|ing)? (?:\\w+ ){0,3}(?:to|of plans?)",
    "final answer|overrid\\w+|replac\\w+|autocorrect|on reflection|come to think|then again|^\\*",
)
CANCELLING = _any(
    "cancel\\w*|withdraw\\w*|retract\\w*|rescind\\w*|revok\\w+|scrap\\w*|scratch|undo|remove|abort",
    "call(?:ing)? off|take back|tak(?:e|ing) (?:my|the) \\w+ off|^stop(?= \\w+ing N)|"
    "taking back|forget|disregard|ignore|void|clear|delete|"
    "drop (?:my|the)",
    "un(?:submit|target|block|jail|protect|watch|kill|shoot|swap|heal|track|check|do)",
)
_IDLE = (
    "pass(?:ing)?|skip(?:ping)?|idle|idling|holster(?:ing|ed)?|abstain(?:ing)?|forgo(?:ing)?|"
    "(?:hold|holding) (?:my |our )?(?:fire|shot|action|bullet)|sit(?:ting)? (?:\\w+ ){0,2}out|"
    "stay(?:ing)? (?:home|in|put)|(?:do|doing) nothing|stand(?:ing)? down|night off|"
    "(?:save|saving|keep|keeping) (?:my|the) (?:vest|shot|bullet|gun|charge|ability|power)"
)
IDLING = _any(_IDLE)
NOBODY = _any("nobody|no one|none|nothing|anyone|anybody|anything")
CONDITION = _any(
    "if|unless|provided|providing|assuming|(?:as|so) long as|depend(?:s|ing)|on condition|in case",
    "only (?:when|once|after)|^(?:when|once|should)|in the event|otherwise|except|whenever|pending",
)
HARMLESS_CONDITION = _any(
    "if (?:at all )?possible|if (?:i|we) (?:still )?(?:can|may)$|if you (?:would|will|"
    "could|can|please)(?: be so kind)?",
    "unless (?:that|it) (?:s|is) (?:not allowed|illegal|against)|if (?:that|it|"
    "this) (?:s|is) (?:ok|okay|alright|fine|allowed|cool|all right|not too late)",
    "if (?:it|that) (?:s|is) not too late|if (?:there|i) (?:s|is|have) (?:still )?time",
    "if you do not mind|unless (?:you hear|i (?:say|change|send|tell))|just in case$|even if",
    "in case (?:i|he|she|they|it|N|the|scum|mafia)|if (?:i am|we are) wrong|if (?:so|anything)",
)
BACKUP = _any(
    "back ?up|fall ?back|(?:second|2nd) (?:choice|pick|option)|failing that|alternate|alt",
    "^(?:or )?else|^otherwise|^if not$|^if not N$",
    "^if (?:that|it|this) (?:s|is) (?:not (?:possible|allowed|valid|legal)|invalid|illegal)",
)
IF_GONE = re.compile(
    r"^(?:or |and |but )?(?:if|should|in case) (?:N|he|she|they)(?: (?:s|is|are|gets?|be))?"
    r"(?: already| somehow| been| has been)? (?:dead|dies?|gone|lynched|eliminated|"
    r"modkilled|unavailable|"
    r"not (?:available|alive|valid))\b"
)
OTHER_TIME = _any(
    "^(?:my )?(?:old|previous(?:ly)?|original(?:ly)?|next|first (?:instinct|thought|"
    "idea))(?: \\w+)?$",
    "LATER|tomorrow|yesterday|(?:next|last|previous|following|another|other|future|later) "
    "(?:night|nights|game|time|phase|cycle|week)|night after|(?:second|third) night|post ?game",
)
THIS_TIME = _any("NOW|tonight|today|now|overnight|this (?:night|evening|time|phase)")
REPEAT = _any(
    "same (?:\\w+ ){0,2}(?:as|again)|same (?:target|person|player|action|order|one|thing|guy)",
    "^same|repeat|as before|as last (?:night|time)|ditto",
)
REPEATING = LEADING | _set(
    "same repeat before ditto previous person player one thing guy yesterday last s"
)
EVERY_NIGHT = _any("(?:every|each) night|standing order|from now on|until (?:further notice|i say)")
PAST = _any(
    "was|were|had|did|almost|nearly|used to|would have|should have|wanted|earlier|originally"
)
REPORTED = _any(
    "said|says|saying|told|tells|telling|asked|asks|wants|suggest\\w*|thinks|claims|likes|wrote",
    "pmed|messaged|posted|advice|recommends|insists|reckons|according|prefers|expects?|"
    "bet|predict\\w*",
)
OPINION = _any("is|s|would|seems|feels|sounds|looks|was|might|could|makes|means|gets|will|has|can")
DESCRIPTION = _any(
    "who|whom|that|but|except|than|besides|other|after|near|like|what|above|below|before|"
    "next|say|back|lynch|\\w{3,}(?:ing|ed)"
)
REJECTING = re.compile(
    r"(?:^| )(?:not|never|instead of|rather than|from|off(?: of)?|forget(?: about)?|leave|except|"
    r"spare|no longer|in place of|anyone but|replacing|was)(?: on| the)? $"
)
SETTING_ASIDE = _set(
    "not never instead of rather than from off forget about leave except spare over by via was "
    "performed carried done out and or"
)
PERFORMING = re.compile(r"(?:^| )(?:by|via|performer|killer|carrier|player|sender|name) (?:: )?$")
ASKING = re.compile(
    r"^(?:(?:so|and|but|also|hey|ok|btw|just|or) )*(?:(?:what|why|how|when|where|which|who)"
    r" (?:s|is|are|am|do|does|did|can|would|will|should|if|happens|about|many|long|time)|"
    r"(?:do|does|did|can|could|should|would|will|may|am|is|are|shall) (?:i|we|it|there))\b"
)
POLITE = re.compile(
    r"^(?:(?:so|and|hey|hi|ok|please|mod) )*(?:(?:can|could|would|will) you(?: please)?|"
    r"(?:can|could|may) (?:i|we) (?:please |get |have )+|(?:can|could|may) (?:i|"
    r"we)(?=.* please$)|(?<=please )(?:can|could|may) (?:i|we))"
)
MAY_I = re.compile(
    r"^(?:\w+ )?(?:(?:can|could|may|should|shall) (?:i|we)|(?:how|what) about|is it)"
)
CHATTER = _any(
    "gg|v & la|vla|replace|replacement|prod|extension|flavou?r|link|vote|votes|voting|unvote|lynch",
    "hilarious|funny|rude|toxic|birthday|congrats|modkill|(?:post|the) count|spam\\w*|"
    "thread|meta|iso|rules?|claim\\w*",
)
PLACE_IN_LIST = re.compile(
    r"\b(?:(?:number|option|no|choice) (?P<number>\d|one|two|three)|(?P<top>top|first)"
    r"|(?P<bottom>bottom|last one|latter))\b"
)
NO = _set("no nope nah")
PAUSING = _any(
    "^(?:\\w+ )?actually$|^(?:oh |no |ok |but )?wait$|hold on|hang on|second thought|^hm+$|^edit",
    "^correction|^oops|^whoops|on reflection|come to think|then again|^ebwop|change of plans?",
)
BUT = _any("^(?:but|though|although|however|except|or)")
DISOWNING = _any(
    "(?:they|he|she|N|everyone|people) (?:said|says?|keeps? saying|wants?|thinks?)$|"
    "i bet|i predict",
    "calling it|my (?:guess|prediction|bet)|i (?:reckon|expect|assume|imagine)$|"
    "said (?:nobody|no one)",
    "^so (?:badly|bad|much|hard)|guaranteed|mark my words|in my dreams|in the thread|not$",
)
POINTING_BACK = _any("^(?:but )?(?:that|this|it) (?:s|is|one)|^(?:i mean|for|not until|starting)")
REASON = _any("^(?:because|since|to|for|even|so (?:that|he|she|they|it|nobody))(?! N$)")
CONCLUDING = _any("^so|please|then$|final answer")
OWNING_UP = _any(
    "that (?:s|is) who (?:i|we) (?:am|are|will|will be) (?:V|VING|G)$|(?:i|we) will V there$",
    "(?:that|this|it|^) ?(?:s|is) (?:my|our) (?:night |NOW )?(?:V|G)(?: G)?(?: for)?(?: tonight)?$",
)
OWNING = _any("have|got|need|only|but|know|one")
GO_AHEAD = _any("^(?:so |please |lets |let s )?(?:do it|send it|make it so|make it happen)$")
INTENDING = re.compile(
    r"(?:(?:and|but|so|ok|tonight|NOW|then) )*(?:i|we) "
    r"(?:will|shall|(?:am|are) (?:\w+ing|VING|V|on)|hereby|V |would like to|want to|[a-z]+(?= N))"
    r"(?!.* (?:i|we|you|he|she|they|that|if|scum|mafia|town|someone|"
    r"about) .*N)(?!.*N (?:is|will|can) )"
)
ATTITUDE = _any(
    "(?:re)?read\\w*|think\\w*|talk\\w*|chat\\w*|ask\\w*|tell\\w*|discuss\\w*|wait\\w*|"
    "hop(?:e|ing)",
    "worr\\w+|afraid|scared|glad|sorry|sad|happy|sure|convinced|suspicious|annoyed|mad|angry|tired",
    "hate|love|trust\\w*|suspect\\w*|doubt\\w*|feel\\w*|miss|blame|agree\\w*|forg[eo]t|"
    "refuse|closely",
    "good|great|nice|bad|thanks(?! ?$)|got|seeing",
    "busy|away|surprised|expecting|meeting|playing|messag\\w+|dead|die|dying|already|too|"
    "done|posts?",
)
ALLOTTING = re.compile(
    r"(?:(?:[a-z]+|F|G|R) ){0,4}(?:V|VING|G|R)(?: [a-z]+){0,3} (?:for|on|over|to|at|with|:|"
    r"VING) N(?: (?:and|&) N)?"
    r"(?: (?:tonight|please|NOW|thanks))*"
)
OPENING_PHRASE = _any(
    "^(?:(?:and|but|so|ok) )*(?:after|with|as|for|in|on|against|despite|given|sadly)"
)
IF_ALLOWED = re.compile(
    r"^if (?:\w+ ){1,3}(?:too late|ok|okay|alright|possible|allowed|time) (?=\w)"
)
INTERJECTIONS = _set("thanks thank cheers sorry lol lmao haha ugh oh ah meh hi hey hello yo dear")
OUT_OF_ORDER = _any(
    "(?:to|onto|at) N .*N|N (?:\\w+ )*(?:with|using|via|through|by|from|get|gets) .*N"
)
INTRODUCING = _any("i am|we are|as")
STAYING_ON = _any("i (?:am|will be) on (?:him|her)(?: tonight)?$")
PREFERRING = _any(
    "better|worse|prefer|rather|safer|smarter|scummier|more sense|go (?:with|for)|too$|"
    "as well|also",
    "^or|is the one|(?:has|have|got) to be|it is$|do (?:him|her|N)|the real|new",
)
OUTDOING = _any("better|worse|prefer|rather|scummier|is the one|(?:has|have|got) to be")
DEMURRING = re.compile(
    r"(?:\w+ ){0,2}(?:no|not|nah|nope|never)(?! (?:rush|pressure|regrets?|offen[cs]e|sorry|reason|"
    r"real|hard|worries|ask|judge|mercy|doubt|question|idea|problem|biggie|need|N)\b)(?: \w+){0,2}"
)
SHOWING_TRUST = _any("trust\\w*|town\\w*|like|love|innocent|clear\\w*|confirmed|friend")
OWN_DOUBT = _any("(?:i|we) (?:\\w+ )?(?:should|could|might|may|would)(?! (?:be wrong|have|regret))")
EARLIER_ORDER = _any("previous|earlier|last|old|first|prior|other|before|original")
FIRST_PERSON = _any("i|we|my|our|me|us|please|so")
TAG_QUESTION = re.compile(
    r"^(?:(?:would|will|could|can) you(?: please)?|if you .*|please|ok|okay|k)$"
)
AFTERTHOUGHT = _any(
    "^(?:but |and |that s |that is |this is )?(?:only|unless|provided|assuming|as long)"
)
FINDING_OUT = _any("(?:see|know|me|out|check|learn|sorry|apologies|investigate|lmk) if")
SAYING_WHEN = LEADING | _set("LATER tomorrow next following after but mean meant")
